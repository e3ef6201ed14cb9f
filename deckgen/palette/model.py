"""A palette: a colour for every role, and what players call the five slots."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from deckgen.core.colours import SLOTS, cmyk_text, from_rgb, to_rgb, to_screen_hex
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _
from deckgen.core.reading import to_nfc

if TYPE_CHECKING:
    from coloraide import Color

LONGEST_NAME = 20

_HEX = re.compile(r"#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CMYK = re.compile(r"(device-)?cmyk\((.{0,80})\)")
_MAX_CHARS = 100


@dataclass(frozen=True)
class Palette:
    """The colours and names that a designer has given; `completion.py` fills in the rest.

    Colours are as `read_colour` gives them. With `symbols`, cards do not rely on colour alone.
    """

    colours: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    symbols: bool = False
    places: Mapping[str, str] = field(default_factory=dict, compare=False)  # In its file, by role.

    def __getitem__(self, role: str) -> str:
        """Return the role's colour as `#rrggbb`."""
        return to_screen_hex(self.colours[role])

    @property
    def slot_colours(self) -> dict[str, str]:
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

    def with_fallbacks(self, colours: Mapping[str, str]) -> Self:
        """Return a copy that takes those colours for the roles that it leaves out."""
        return replace(self, colours={**colours, **self.colours})

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, names={**self.names, **names})


class Swatch(NamedTuple):
    """A colour from another tool's file. `place` says where it stood, for error messages."""

    value: str
    name: str = ""
    place: str = ""


def read_name(value: object) -> str:
    name = " ".join(to_nfc(value).split()) if isinstance(value, str) else ""
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        cause = N_("{value} cannot name a colour. Use text of 1 to {most} characters.")
        raise DeckgenError(_(cause, value=quote(value), most=LONGEST_NAME))
    return name


def is_grey(colour: str) -> bool:
    levels = to_rgb(to_screen_hex(colour))
    return max(levels) - min(levels) < 0.03


def read_colour(value: object) -> str:
    """Normalise a colour to `#rrggbb`, or to `cmyk(100 0 0 0)`."""
    text = value.strip().lower() if isinstance(value, str) else ""
    if match := _HEX.fullmatch(text):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        _require_opaque(digits[6:] in ("", "ff"), value)
        return f"#{digits[:6]}"
    if match := _CMYK.fullmatch(text):
        return _read_inks(match[2], bool(match[1]), value)

    from coloraide import Color  # Slow to import, and hex does without it.

    try:
        colour = Color(text if len(text) <= _MAX_CHARS else "")
        result = to_hex(colour)
    except (ValueError, ArithmeticError):
        cause = N_(
            '{value} is not a colour. Write it like "#cc1122", "#c12", "crimson" '
            'or "rgb(204 17 34)".'
        )
        raise DeckgenError(_(cause, value=quote(value))) from None
    _require_opaque(colour.alpha() == 1, value)
    return result


def _read_inks(text: str, in_shares: bool, value: object) -> str:
    """Parse four inks. CSS's `device-cmyk` counts from 0 to 1 unless a number has a % sign."""
    parts = [re.fullmatch(r"(\d*\.?\d+)(%?)", part) for part in re.split(r"[\s,/]+", text.strip())]
    inks = [float(part[1]) * (100 if in_shares and not part[2] else 1) for part in parts if part]
    if len(parts) != 4 or len(inks) != 4 or max(inks) > 100:
        cause = N_("{value} is not a colour. Give four inks from 0 to 100, like cmyk(100 0 0 0).")
        raise DeckgenError(_(cause, value=quote(value)))
    return cmyk_text(inks)


def is_colour_word(word: str) -> bool:
    from coloraide.css.color_names import name2val_map

    return word.lower() in name2val_map and word.lower() != "transparent"


def _require_opaque(opaque: bool, value: object) -> None:
    if not opaque:
        cause = N_("{value} is translucent, and ink is not. Make it opaque, or remove it.")
        raise DeckgenError(_(cause, value=quote(value)))


def to_hex(colour: "Color") -> str:
    """Convert to `#rrggbb`, clipping to sRGB."""
    values = colour.convert("srgb").coords(nans=False)
    if not all(map(math.isfinite, values)):
        raise ValueError("not a finite colour")
    return from_rgb(*values)
