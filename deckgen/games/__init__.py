"""The games, what they share, and the table of decks."""
