"""The terms of a deal. They stand apart from `Game`, since dealing imports no drawing code."""

from typing import NamedTuple

from deckgen.core.shapes import SQUARE, Shape


class Terms(NamedTuple):
    """The same terms deal the same cards. `shape` matters only off the grid."""

    seed: str
    difficulty: str = "normal"
    arrangement: str = "grid"
    shape: Shape = SQUARE
