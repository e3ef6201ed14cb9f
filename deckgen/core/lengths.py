"""Lengths as people type them. Every result is in millimetres."""

import re

from deckgen.core.errors import DeckgenError, quote

INCH = 25.4
POINT = INCH / 72

_LONGEST = 5000.0  # About where PDF pages end.
_LONGEST_TEXT = 80
_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "pt": POINT} | dict.fromkeys(
    ("in", "inch", "inches", '"', "″", "”"), INCH
)
_LENGTH = re.compile(r"([+-]?(?:\d+(?:[.,]\d+)?|\.\d+))\s*(\D*)")


def _split(text: str) -> tuple[float, str] | None:
    """The number and the unit, if `text` is a length."""
    match = _LENGTH.fullmatch(text.strip().lower().replace("−", "-"))
    if not match or match[2] not in _UNITS or len(text) > _LONGEST_TEXT:
        return None
    return float(match[1].replace(",", ".")), match[2]


def _millimetres(number: float, unit: str) -> float:
    length = round(number * _UNITS[unit], 6) + 0.0  # Adding zero turns -0 into 0.
    if abs(length) > _LONGEST:
        raise DeckgenError(f"{length:g} mm is too long. Use at most {_LONGEST:g} mm.")
    return length


def read_length(text: str) -> float:
    """A length of zero or more, such as `70mm`, `7 cm`, `2.5"` or `63,5`."""
    parts = _split(text)
    if parts is None:
        raise DeckgenError(f"{quote(text)} is not a length. Write it like 3mm, 0.3cm or 0.125in.")
    if parts[0] < 0:
        raise DeckgenError(f"The length {quote(text)} is negative. Use zero or more.")
    return _millimetres(*parts)


def read_size(text: str) -> tuple[float, float]:
    """A width and a height. A unit at the end, as in `2.5x3.5in`, counts for both."""
    sides = [_split(part) for part in re.split("[x×*]", text.lower())]
    match sides:
        case [(width, width_unit), (height, height_unit)] if width > 0 and height > 0:
            return _millimetres(width, width_unit or height_unit), _millimetres(height, height_unit)
    raise DeckgenError(
        f"{quote(text)} is not a size. Give two lengths above zero, like 63.5x88.9 or 2.5x3.5in."
    )


def read_offset(text: str) -> tuple[float, float]:
    """Two signed lengths. A comma may part them or mark decimals, so every reading is tried."""
    readings = set()
    for gap in re.finditer(r"[,;\s]", text[:_LONGEST_TEXT]):
        right, down = _split(text[: gap.start()]), _split(text[gap.end() :])
        if right and down:
            readings.add((_millimetres(*right), _millimetres(*down)))
    if len(readings) == 1:
        return readings.pop()
    problem = "can be read in two ways" if readings else "is not an offset"
    raise DeckgenError(f"{quote(text)} {problem}. Write X,Y with decimal points, like 1.5,-0.5.")


def offset_in_words(offset: tuple[float, float]) -> str:
    right, down = offset
    across = f"{abs(right):g} mm {'left' if right < 0 else 'right'}"
    return f"The backs are moved {across} and {abs(down):g} mm {'up' if down < 0 else 'down'}."
