"""Writes a palette file to edit."""

from pathlib import Path

from deckgen.core.notes import Notes
from deckgen.core.writing import expanded, write_new_file
from deckgen.games.roles import palette_file, with_known_roles
from deckgen.palette.load import load_palette
from deckgen.palette.native import DEFAULT


def new_palette(name: str, source: str | None, notes: Notes) -> Path:
    palette = with_known_roles(load_palette(DEFAULT if source is None else source, notes))
    path = expanded(name if name.lower().endswith(".toml") else f"{name}.toml")
    write_new_file(path, palette_file(palette))
    return path
