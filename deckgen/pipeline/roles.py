"""A palette's roles: its own, and those that the games' backs add."""

from deckgen.core.colours import SLOTS
from deckgen.core.errors import blame, choose, unknown
from deckgen.core.reading import plain_key
from deckgen.games.table import BACKS
from deckgen.palette.model import SourcedPalette

_BACKS = ("ground", *BACKS)
ROLES = (*SLOTS, "background", "ink", *(f"back-{name}" for name in _BACKS))


def read_role(text: str) -> str:
    return choose("slot", plain_key(text), ROLES)


def completed(sourced: SourcedPalette) -> SourcedPalette:
    """The palette with a colour for every game's roles, and for no others."""
    palette = sourced.palette
    for role in palette.colours:
        if role not in ROLES:
            with blame(place=sourced.places.get(role, "")):
                raise unknown("key under [backs]", role.removeprefix("back-"), _BACKS)
    stock = {f"back-{name}": colour for name, colour in BACKS.items()}
    unsaid = {role: colour for role, colour in stock.items() if role not in palette.colours}
    return sourced._replace(palette=palette.recoloured(unsaid))
