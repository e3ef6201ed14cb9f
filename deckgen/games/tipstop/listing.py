"""Tip's and Stop's rows in the table of decks."""

from functools import partial
from typing import TYPE_CHECKING

from deckgen.games.listing import Deck, Listing
from deckgen.games.tipstop.decks import COPIES, HIGHEST

if TYPE_CHECKING:
    from deckgen.games.tipstop.game import NumberGame


def _load(name: str) -> "NumberGame":
    from deckgen.games.tipstop.game import GAMES

    return GAMES[name]


def _listing(name: str, back: str) -> Listing:
    title, highest = name.title(), HIGHEST[name]
    deck = Deck(name, COPIES * highest, f"{title}, numbers 1 to {highest}, with tokens")
    return Listing(
        name,
        title,
        (deck,),
        ("easy", "normal"),
        False,
        {name: back},
        partial(_load, name),
        ("numbers", ()),
    )


TIP = _listing("tip", "#0f9fb0")
STOP = _listing("stop", "#e8412f")
