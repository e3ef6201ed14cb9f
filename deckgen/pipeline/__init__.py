"""Turns options into decks and handouts. `build.py` shows the whole way."""
