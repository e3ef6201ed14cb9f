"""The table of games and decks: the one place, outside their own folders, that names them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.errors import choose, error_context, unknown_name
from deckgen.core.i18n import N_, _
from deckgen.core.reading import normalise_key
from deckgen.games.deal import Deal, make_code
from deckgen.games.game import DeckInfo, Game
from deckgen.games.pointup.cards import TASKS as TASKS
from deckgen.games.pointup.cards import PuzzleCard
from deckgen.games.pointup.game import PointUp
from deckgen.games.tipstop.cards import NumberCard
from deckgen.games.tipstop.game import NumberGame
from deckgen.palette.completion import complete
from deckgen.palette.model import Palette
from deckgen.palette.native import to_toml

Card = PuzzleCard | NumberCard
GAMES: tuple[Game[Any], ...] = (PointUp(), NumberGame("tip"), NumberGame("stop"))
DEFAULT_DECK = GAMES[0].name

DECKS = {deck.name: deck for game in GAMES for deck in game.decks}
GAME_OF = {deck.name: game for game in GAMES for deck in game.decks}
DIFFICULTIES = tuple(dict.fromkeys(level for game in GAMES for level in game.difficulties))
CREDITS = dict(game.credit for game in GAMES)
BACKS = {role: colour for game in GAMES for role, colour in game.backs.items()}
BACK_TITLES = {f"back-{role}": game.back_title(role) for game in GAMES for role in game.backs}

_BOXES = {game.name: game for game in GAMES if len(game.decks) > 1}
# Names that stand for several decks.
BUNDLES = {
    name: tuple(deck.name for deck in game.decks if deck.bundled) for name, game in _BOXES.items()
}
BUNDLES["all"] = tuple(deck.name for deck in DECKS.values() if deck.bundled)
# What the ready-made PDFs call them. Stop's cards play Tip too.
SHELF_NAMES = {"starter": "9-equal", "tip-and-stop": "stop"}

BACK_NAMES = ("ground", "dark", *BACKS, "majority")
ROLES = (*SLOTS, "background", "ink", *(f"back-{name}" for name in BACK_NAMES))


def members(name: str) -> tuple[str, ...]:
    return BUNDLES.get(name, (name,))


def catalogue() -> list[DeckInfo]:
    """List all that `--deck` takes: the decks, and then the bundles."""
    summaries = {name: f"{game.title}, the whole box" for name, game in _BOXES.items()}
    bundles = (
        DeckInfo(name, sum(DECKS[deck].cards for deck in decks), summaries.get(name, "Every game"))
        for name, decks in BUNDLES.items()
    )
    return [*DECKS.values(), *bundles]


def deck_counts(names: Sequence[str], count: int | None) -> dict[str, int]:
    """Return how many cards each deck gets."""
    counts: dict[str, int] = {}
    for name in names:
        for deck, share in _split_count(members(name), count).items():
            counts[deck] = max(counts.get(deck, 0), share)
    return {deck: counts[deck] for deck in DECKS if counts.get(deck)}


def _split_count(decks: Sequence[str], count: int | None) -> dict[str, int]:
    """Split `count` in the decks' default proportions. The largest remainders are rounded up."""
    defaults = {deck: DECKS[deck].cards for deck in decks}
    if count is None:
        return defaults
    total = sum(defaults.values())
    shares = {deck: size * count // total for deck, size in defaults.items()}
    by_remainder = sorted(decks, key=lambda deck: -(defaults[deck] * count % total))
    for deck in by_remainder[: count - sum(shares.values())]:
        shares[deck] += 1
    return shares


def shuffled_game(deal: Deal) -> Game[Any] | None:
    """Return the deal's first game whose cards depend on the seed and the arrangement."""
    games = (GAME_OF[deck] for deck in deck_counts(deal.decks, deal.count))
    return next((game for game in games if game.shuffled), None)


def normalise(deal: Deal) -> Deal:
    """Drop the choices that change no card, so that no code, file name or caption names them."""
    if not (game := shuffled_game(deal)):
        return replace(deal, arrangement=Deal.arrangement, shape=None)
    return deal if deal.scattered and deal.shape != game.shape else replace(deal, shape=None)


def deal_code(deal: Deal) -> str:
    """Return a few characters that tell these cards from others with the same ids.

    The default cards have none. What goes into it is printed on released cards, and must stay.
    """
    labels = [
        f"{name} {getattr(deal, name)}"
        for name in ("seed", "difficulty", "arrangement")
        if getattr(deal, name) != getattr(Deal, name)
    ]
    if deal.shape:
        labels.append(str(deal.shape))
    # A later set avoids the patterns of those before it, so their size counts.
    counts = deck_counts(deal.decks, deal.count)
    resized = any(GAME_OF[deck].shuffled and counts[deck] != DECKS[deck].cards for deck in counts)
    if resized and deal.sets != Deal.sets:
        labels.append(str(counts))
    return make_code(labels) if labels and shuffled_game(deal) else ""


def read_role(text: str) -> str:
    return choose(N_("slot"), normalise_key(text), ROLES)


def validate_roles(palette: Palette) -> Palette:
    """Check that each of the palette's roles belongs to a game, and return the palette."""
    for role in palette.colours:
        if role not in ROLES:
            with error_context(place=palette.places.get(role, "")):
                kind = _("key under {table}", table="[backs]")
                raise unknown_name(kind, role.removeprefix("back-"), BACK_NAMES)
    return palette


def complete_palette(
    palette: Palette, light: bool = True, translate: Callable[[str], str] = str
) -> Palette:
    """Derive every colour and name that the palette leaves out."""
    completed = complete(palette, [game.backs for game in GAMES], light, translate)
    for game in GAMES:
        completed = game.refine_palette(completed, palette)
    return completed


def palette_file(palette: Palette) -> bytes:
    return to_toml(palette, complete_palette(palette)).encode()
