"""The record of a deck: all that a reprint needs to match it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.core.reading import MEGABYTE
from deckgen.core.shapes import Shape
from deckgen.games.deal import Deal
from deckgen.games.game import AnyCard
from deckgen.palette.model import Palette

NEWEST_FORMAT = 2
LARGEST_FILE = 64 * MEGABYTE


class Mention(NamedTuple):
    """A user's file that went into the cards."""

    name: str
    sha256: str


class Record(NamedTuple):
    """Without `card`, each game has its own shape. Release 1.0 saved no `printing`."""

    deal: Deal
    cards: Sequence[AnyCard]
    palette: Palette
    style: str
    finish: str
    card: Shape | None = None
    printing: Mapping[str, str] = {}
    code: str = ""
    files: Mapping[str, Sequence[Mention]] = {}
    ids: bool = True
