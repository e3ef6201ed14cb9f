"""Colours, type and words as one value, which is handed down to all that draws."""
