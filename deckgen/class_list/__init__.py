"""Reads class lists. Only worksheets use them."""
