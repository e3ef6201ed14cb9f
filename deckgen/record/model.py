"""The record of a deck: all that a reprint needs to match it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.core.reading import MEGABYTE
from deckgen.games.deal import Deal
from deckgen.games.table import Card
from deckgen.options.table import Options, stored_in
from deckgen.palette.model import Palette

NEWEST_FORMAT = 2
LARGEST_FILE = 64 * MEGABYTE
# The options that are stored under their own names. The others are stored as the palette.
LOOK_OPTIONS = [
    name
    for name in stored_in("look")
    if name not in ("palette", "colour", "colour_name", "symbols")
]


class FileRef(NamedTuple):
    """A user's file that went into the cards."""

    name: str
    sha256: str


class Record(NamedTuple):
    """A saved deck. `options` holds its look and, since release 1.1, how it was printed."""

    deal: Deal
    code: str
    cards: Sequence[Card]
    palette: Palette
    options: Options
    files: Mapping[str, Sequence[FileRef]]
