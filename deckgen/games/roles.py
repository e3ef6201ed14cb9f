"""A palette's roles: its own, and those that the games' backs add."""

from deckgen.core.colours import SLOTS
from deckgen.core.errors import blame, choose, unknown
from deckgen.core.reading import plain_key
from deckgen.games.table import BACKS, BACKS_BY_GAME
from deckgen.palette.completion import complete
from deckgen.palette.model import Palette
from deckgen.palette.native import to_toml

BACK_NAMES = ("ground", "dark", *BACKS)
ROLES = (*SLOTS, "background", "ink", *(f"back-{name}" for name in BACK_NAMES))


def read_role(text: str) -> str:
    return choose("slot", plain_key(text), ROLES)


def with_known_roles(palette: Palette) -> Palette:
    """The palette, once it is sure that each of its roles belongs to a game."""
    for role in palette.colours:
        if role not in ROLES:
            with blame(place=palette.places.get(role, "")):
                raise unknown("key under [backs]", role.removeprefix("back-"), BACK_NAMES)
    return palette


def palette_file(palette: Palette) -> bytes:
    return to_toml(palette, complete(palette, BACKS_BY_GAME)).encode()
