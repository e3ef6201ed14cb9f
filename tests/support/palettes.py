"""Reads palettes, and keeps the notes beside each."""

from typing import NamedTuple

from deckgen.core.notes import Notes
from deckgen.palette import load
from deckgen.palette.model import Palette


class Loaded(NamedTuple):
    palette: Palette
    notes: list[str]


def load_palette(source):
    notes = Notes()
    return Loaded(load.load_palette(source, notes), list(notes))


def read_palette(data, name=""):
    notes = Notes()
    return Loaded(load.read_palette(data, name, notes), list(notes))
