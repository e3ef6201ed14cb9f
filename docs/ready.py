"""Rebuilds the ready-made PDFs in output/ready/."""

import tempfile
from itertools import product
from pathlib import Path

import deckgen

FOLDER = Path(__file__).resolve().parents[1] / "output" / "ready"
GAMES = {"point-up": "point-up", "tip-and-stop": "tip,stop"}
PRINTS = (("en", "a4"), ("en", "letter"), ("de", "a4"), ("hu", "a4"))


def build_all(folder):
    """Only the PDFs are kept, since each has its record inside."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for (name, deck), (lang, paper) in product(GAMES.items(), PRINTS):
            built = deckgen.build(
                deckgen.Options(deck=deck, lang=lang, paper=paper, output=scratch)
            )
            (folder / f"{name}-{lang}-{paper}.pdf").write_bytes(built.pdf.read_bytes())


if __name__ == "__main__":
    build_all(FOLDER)
