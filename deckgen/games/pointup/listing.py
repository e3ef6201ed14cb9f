"""Point Up's row in the table of decks."""

from typing import TYPE_CHECKING

from deckgen.games.listing import Deck, Listing
from deckgen.games.pointup.cards import LEVELS, PUZZLE_DECKS, PuzzleDeck

if TYPE_CHECKING:
    from deckgen.games.pointup.game import PointUp


def _deck(deck: PuzzleDeck) -> Deck:
    sizes = "mixed sizes" if deck.mixed else "one size"
    return Deck(deck.name, deck.cards, f"Point Up, {deck.cells} circles of {sizes}")


def _load() -> "PointUp":
    from deckgen.games.pointup.game import POINT_UP

    return POINT_UP


POINT_UP = Listing(
    "point-up",
    "Point Up",
    tuple(map(_deck, PUZZLE_DECKS.values())),
    tuple(LEVELS),
    shuffled=True,
    backs={"none": "#0f9fb0", "two": "#ff8a2a", "colour": "#ffffff"},
    load=_load,
    credit=("point-up", ("Katrin Abfalter", "Schmidt Spiele")),
)
