"""Tip and Stop: their number decks, solver, art and rules."""
