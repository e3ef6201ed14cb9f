"""The record of a deck: all that a reprint needs to match it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckgen.core.shapes import Shape
from deckgen.games.game import AnyCard
from deckgen.palette.model import Palette

FORMAT = 1


@dataclass(frozen=True)
class Deal:
    """The options that, with the seed, dealt the cards."""

    decks: Sequence[str]
    count: int | None
    difficulty: str


@dataclass(frozen=True)
class Record:
    """Without `card`, each game has its own shape. Release 1.0 saved no `deal` or `printing`."""

    seed: str
    cards: Sequence[AnyCard]
    palette: Palette
    style: str
    finish: str
    card: Shape | None = None
    deal: Deal | None = None
    printing: Mapping[str, str] = field(default_factory=dict)
