"""A palette: a colour for every role, and what players call the five slots."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.reading import composed
from deckgen.palette.process import on_screen
from deckgen.palette.tones import channels

LONGEST_NAME = 20


@dataclass(frozen=True)
class Palette:
    """What a designer has said; `completion.py` fills in the rest.

    Colours are as `read_colour` gives them. With `symbols`, cards do not rely on colour alone.
    """

    colours: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    symbols: bool = False
    places: Mapping[str, str] = field(default_factory=dict, compare=False)  # In its file, by role.

    def __getitem__(self, role: str) -> str:
        """The role's colour as `#rrggbb`."""
        return on_screen(self.colours[role])

    @property
    def five(self) -> dict[str, str]:
        return {slot: self[slot] for slot in SLOTS}

    @property
    def backs(self) -> dict[str, str]:
        """The colours of the backs, by their keys in a file. The games say which there are."""
        roles = (role for role in self.colours if role.startswith("back-"))
        return {role.removeprefix("back-"): self.colours[role] for role in roles}

    @property
    def monochrome(self) -> bool:
        """Whether the five colours are all greys."""
        return all(is_grey(self[slot]) for slot in SLOTS)

    def recoloured(self, colours: Mapping[str, str]) -> Self:
        places = {role: place for role, place in self.places.items() if role not in colours}
        return replace(self, colours={**self.colours, **colours}, places=places)

    def over(self, colours: Mapping[str, str]) -> Self:
        """With those colours for the roles that it leaves unsaid."""
        return replace(self, colours={**colours, **self.colours})

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, names={**self.names, **names})


class Swatch(NamedTuple):
    """A colour from another tool's file. `place` says where it stood, for error messages."""

    value: str
    name: str = ""
    place: str = ""


def read_name(value: object) -> str:
    name = " ".join(composed(value).split()) if isinstance(value, str) else ""
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        raise DeckgenError(
            f"{quote(value)} cannot name a colour. Use text of 1 to {LONGEST_NAME} characters."
        )
    return name


def is_grey(colour: str) -> bool:
    levels = channels(on_screen(colour))
    return max(levels) - min(levels) < 0.03
