"""What the table of decks knows of a game before the game is loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from deckgen.games.game import Game


class Deck(NamedTuple):
    name: str
    cards: int
    summary: str


class Listing(NamedTuple):
    """`load` imports the game's art, which `--help` and `solve` do without.

    `backs` has the roles that the game's backs add to a palette. Each has the colour that serves
    a record that names none, and that a colour derived from a palette stays close to if it can.
    """

    name: str
    title: str
    decks: tuple[Deck, ...]
    difficulties: tuple[str, ...]
    shuffled: bool  # Whether the seed and the arrangement change its cards.
    backs: Mapping[str, str]
    load: Callable[[], "Game[Any]"]
    credit: tuple[str, Sequence[str]]  # Its table in the texts, and the names that it must keep.
