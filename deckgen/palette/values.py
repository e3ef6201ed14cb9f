"""Reads one colour, as CSS writes it, as bare hex, or as amounts of ink."""

import math
import re
from typing import TYPE_CHECKING

from deckgen.core.errors import DeckgenError, quote
from deckgen.palette.process import cmyk_text
from deckgen.palette.tones import from_channels

if TYPE_CHECKING:
    from coloraide import Color

_HEX = re.compile(r"#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CMYK = re.compile(r"(device-)?cmyk\((.{0,80})\)")
_LONGEST_TEXT = 100


def read_colour(value: object) -> str:
    """The colour as `#rrggbb`, or as `cmyk(100 0 0 0)`."""
    text = value.strip().lower() if isinstance(value, str) else ""
    if match := _HEX.fullmatch(text):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        _require_opaque(digits[6:] in ("", "ff"), value)
        return f"#{digits[:6]}"
    if match := _CMYK.fullmatch(text):
        return _read_inks(match[2], bool(match[1]), value)

    from coloraide import Color  # Slow to import, and hex does without it.

    try:
        colour = Color(text if len(text) <= _LONGEST_TEXT else "")
        result = to_hex(colour)
    except (ValueError, ArithmeticError):
        raise DeckgenError(
            f'{quote(value)} is not a colour. Write it like "#cc1122", "#c12", "crimson" '
            'or "rgb(204 17 34)".'
        ) from None
    _require_opaque(colour.alpha() == 1, value)
    return result


def _read_inks(text: str, in_shares: bool, value: object) -> str:
    """CSS's `device-cmyk` counts from 0 to 1 unless a number has a per cent sign."""
    parts = [re.fullmatch(r"(\d*\.?\d+)(%?)", part) for part in re.split(r"[\s,/]+", text.strip())]
    inks = [float(part[1]) * (100 if in_shares and not part[2] else 1) for part in parts if part]
    if len(parts) != 4 or len(inks) != 4 or max(inks) > 100:
        raise DeckgenError(
            f"{quote(value)} is not a colour. Give four inks from 0 to 100, like cmyk(100 0 0 0)."
        )
    return cmyk_text(inks)


def is_colour_word(word: str) -> bool:
    from coloraide.css.color_names import name2val_map

    return word.lower() in name2val_map and word.lower() != "transparent"


def _require_opaque(opaque: bool, value: object) -> None:
    if not opaque:
        raise DeckgenError(
            f"{quote(value)} is translucent, and ink is not. Make it opaque, or remove it."
        )


def to_hex(colour: "Color") -> str:
    """Colours outside sRGB are clipped to it."""
    values = colour.convert("srgb").coords(nans=False)
    if not all(map(math.isfinite, values)):
        raise ValueError("not a finite colour")
    return from_channels(*values)
