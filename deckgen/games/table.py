"""The table of decks: the one place, outside their own folders, that names the games."""

from typing import TYPE_CHECKING, Any

from deckgen.games.listing import Deck
from deckgen.games.pointup import listing as pointup
from deckgen.games.tipstop import listing as tipstop

if TYPE_CHECKING:
    from deckgen.games.game import Game

GAMES = (pointup.POINT_UP, tipstop.TIP, tipstop.STOP)
DEFAULT_DECK = GAMES[0].name

DECKS = {deck.name: deck for game in GAMES for deck in game.decks}
DIFFICULTIES = tuple(dict.fromkeys(level for game in GAMES for level in game.difficulties))
CREDITS = dict(game.credit for game in GAMES)
BACKS_BY_GAME = [game.backs for game in GAMES]
BACKS = {role: colour for backs in BACKS_BY_GAME for role, colour in backs.items()}

_BOXES = {game.name: game for game in GAMES if len(game.decks) > 1}
_GAME_OF = {deck.name: game for game in GAMES for deck in game.decks}

# Names that stand for several decks.
BUNDLES = {name: tuple(deck.name for deck in game.decks) for name, game in _BOXES.items()}
BUNDLES["all"] = tuple(DECKS)


def members(name: str) -> tuple[str, ...]:
    return BUNDLES.get(name, (name,))


def catalogue() -> list[Deck]:
    """All that `--deck` takes: the decks, and then the bundles."""
    summaries = {name: f"{game.title}, the whole box" for name, game in _BOXES.items()}
    bundles = (
        Deck(name, sum(DECKS[deck].cards for deck in decks), summaries.get(name, "Every game"))
        for name, decks in BUNDLES.items()
    )
    return [*DECKS.values(), *bundles]


def game_of(deck: str) -> "Game[Any]":
    return _GAME_OF[deck].load()


def is_shuffled(deck: str) -> bool:
    return _GAME_OF[deck].shuffled


def title_of(game: str) -> str:
    return next(listing.title for listing in GAMES if listing.name == game)
