"""Paths as data, and the pens that write them. It knows no card."""
