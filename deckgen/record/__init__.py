"""The record of a deck: its model, reading, writing, and the archive of earlier ones."""
