"""The five slots, and the little colour arithmetic that drawing needs.

It does without coloraide, whose import would slow every build.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

SLOTS = ("red", "yellow", "blue", "purple", "green")

WHITE = "#ffffff"
BLACK = "#000000"

# Roughly how the solid overprints look on coated stock, in the order of `product` over C, M, Y.
_OVERPRINTS = (WHITE, "#fff200", "#ec008c", "#ed1c24", "#00aeef", "#00a651", "#2e3192", "#363639")
_BLACK_INK = "#231f20"


@lru_cache(maxsize=512)
def to_rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def from_rgb(*values: float) -> str:
    return "#" + bytes(round(255 * min(max(value, 0), 1)) for value in values).hex()


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """Move `colour` that share of the way to `other`."""
    pairs = zip(to_rgb(colour), to_rgb(other), strict=True)
    return from_rgb(*(start + (end - start) * share for start, end in pairs))


@lru_cache(maxsize=512)
def contrast(colour: str, other: str) -> float:
    """Return the WCAG 2 contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def legible(ground: str, *candidates: str, ratio: float = 3.0) -> str:
    """Return the first candidate that shows on `ground`, or else black or white."""
    fallback = max((BLACK, WHITE), key=lambda colour: contrast(colour, ground))
    return next(
        (candidate for candidate in candidates if contrast(candidate, ground) >= ratio), fallback
    )


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in to_rgb(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def cmyk_text(percents: Iterable[float]) -> str:
    return f"cmyk({' '.join(f'{round(percent, 1):g}' for percent in percents)})"


def parse_cmyk(colour: str) -> tuple[float, ...] | None:
    """Return the four percentages, if a palette's colour is a process colour."""
    return tuple(map(float, colour[5:-1].split())) if colour.startswith("cmyk(") else None


@lru_cache(maxsize=512)
def to_screen_hex(colour: str) -> str:
    """Return a palette's colour as `#rrggbb`."""
    inks = parse_cmyk(colour)
    return proof(inks) if inks else colour


def proof(percents: Sequence[float]) -> str:
    """Convert CMYK to hex by Neugebauer's model: each overprint counts by the area it covers."""
    *colours, black = (percent / 100 for percent in percents)
    shares = [math.prod(parts) for parts in product(*((1 - ink, ink) for ink in colours))]
    mixed = (
        math.fsum(
            share * to_rgb(solid)[channel] for share, solid in zip(shares, _OVERPRINTS, strict=True)
        )
        for channel in range(3)
    )
    darks = to_rgb(_BLACK_INK)
    return from_rgb(
        *(value * (1 - black * (1 - dark)) for value, dark in zip(mixed, darks, strict=True))
    )
