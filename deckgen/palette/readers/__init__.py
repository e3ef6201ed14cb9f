"""One small reader for each of the formats that other tools write. `table.py` lists them.

A reader yields swatches, whose colours are still text to be evaluated, and notes for the user.
"""
