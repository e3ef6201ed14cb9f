"""Paths as data, type, and the pens that write them. It knows no card."""
