"""What a child would call a colour. The ranges, in OkLCh, are the project's own."""

from typing import NamedTuple

from deckgen.palette.vision import lightness_chroma_hue

_GREY_BELOW = 0.035  # Chroma.


class _Range(NamedTuple):
    hue: float
    hue_reach: float
    lightness: float
    lightness_reach: float


_NAMES = {
    "red": _Range(24, 20, 0.56, 0.22),
    "orange": _Range(56, 22, 0.74, 0.17),
    "brown": _Range(62, 35, 0.44, 0.18),
    "yellow": _Range(98, 22, 0.88, 0.25),
    "green": _Range(146, 34, 0.66, 0.36),
    "teal": _Range(192, 26, 0.62, 0.34),
    "blue": _Range(250, 36, 0.58, 0.40),
    "purple": _Range(308, 34, 0.48, 0.34),
    "pink": _Range(355, 36, 0.76, 0.20),
}
_GREYS = {"black": (0.0, 0.33), "grey": (0.33, 0.94), "white": (0.94, 1.01)}
PLAIN_NAMES = (*_NAMES, *_GREYS)


def strangeness(colour: str, name: str) -> float:
    """0 for the name's most typical colour; above 1, the name no longer fits."""
    lightness, chroma, hue = lightness_chroma_hue(colour)
    if name in _GREYS:
        low, high = _GREYS[name]
        return 0.0 if chroma < 2 * _GREY_BELOW and low <= lightness < high else 2.0
    ideal = _NAMES[name]
    return max(
        hue_gap(hue, name) / ideal.hue_reach,
        abs(lightness - ideal.lightness) / ideal.lightness_reach,
        _GREY_BELOW / max(chroma, 0.01),
    )


def hue_gap(hue: float, name: str) -> float:
    return abs((hue - _NAMES[name].hue + 180) % 360 - 180)


def fits_name(colour: str, name: str) -> bool:
    """A name of the designer's own, such as "mango", is taken on trust."""
    return name.lower() not in PLAIN_NAMES or strangeness(colour, name.lower()) <= 1


def plain_name(colour: str) -> str:
    return min(
        PLAIN_NAMES, key=lambda name: strangeness(colour, name) + (0.9 if name in _GREYS else 0)
    )
