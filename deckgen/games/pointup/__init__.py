"""Point Up: its cards, dealing, audit, art and rules."""
