"""Process colours: amounts of cyan, magenta, yellow and black, and how they look in print."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from deckgen.palette.tones import WHITE, channels, from_channels

# Roughly how the solid overprints look on coated stock, in the order of `product` over C, M, Y.
_OVERPRINTS = (WHITE, "#fff200", "#ec008c", "#ed1c24", "#00aeef", "#00a651", "#2e3192", "#363639")
_BLACK_INK = "#231f20"


def cmyk_text(percents: Iterable[float]) -> str:
    return f"cmyk({' '.join(f'{round(percent, 1):g}' for percent in percents)})"


def inks_of(colour: str) -> tuple[float, ...] | None:
    """The four percentages, if a palette's colour is a process colour."""
    return tuple(map(float, colour[5:-1].split())) if colour.startswith("cmyk(") else None


@lru_cache(maxsize=512)
def on_screen(colour: str) -> str:
    """A palette's colour as `#rrggbb`."""
    inks = inks_of(colour)
    return proof(inks) if inks else colour


def proof(percents: Sequence[float]) -> str:
    """Neugebauer's model: each overprint counts by the share of the paper that it covers."""
    *colours, black = (percent / 100 for percent in percents)
    shares = [math.prod(parts) for parts in product(*((1 - ink, ink) for ink in colours))]
    mixed = (
        math.fsum(
            share * channels(solid)[channel]
            for share, solid in zip(shares, _OVERPRINTS, strict=True)
        )
        for channel in range(3)
    )
    darks = channels(_BLACK_INK)
    return from_channels(
        *(value * (1 - black * (1 - dark)) for value, dark in zip(mixed, darks, strict=True))
    )
