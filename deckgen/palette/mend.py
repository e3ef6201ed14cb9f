"""Finds the smallest change that mends a weak palette."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from coloraide import Color

from deckgen.core.colours import SLOTS
from deckgen.palette.check import BACKGROUND, is_weak
from deckgen.palette.model import Palette
from deckgen.palette.naming import NAMES, fits_name, plain_name
from deckgen.palette.native import with_defaults
from deckgen.palette.values import to_hex
from deckgen.palette.vision import (
    ALIKE,
    distance,
    least_distance,
    lightness_chroma_hue,
)


def mend(palette: Palette) -> dict[str, str]:
    """New values for as few slots as it takes. Empty if none is needed, or if none was found."""
    palette = with_defaults(palette)
    changes: dict[str, str] = {}
    # A changed slot is clear of all the others, so each turn settles one for good.
    while troubled := [slot for slot in SLOTS if not _is_clear(palette, slot, palette[slot])]:
        offers = [(slot, value) for slot in troubled if (value := _nearest_clear(palette, slot))]
        if not offers:
            return {}
        slot, changes[slot] = min(offers, key=lambda offer: _price(palette, *offer))
        palette = palette.recoloured(changes)
    return changes


def _price(palette: Palette, slot: str, value: str) -> tuple[int, float]:
    """The trouble that a change leaves, and then its size."""
    changed = palette.recoloured({slot: value})
    left = sum(not _is_clear(changed, other, changed[other]) for other in SLOTS)
    return left, distance(palette[slot], value)


def _is_clear(palette: Palette, slot: str, value: str) -> bool:
    return not any(
        distance(value, palette[other]) < ALIKE
        or is_weak(least_distance(value, palette[other]), other, palette)
        for other in (*SLOTS, BACKGROUND)
        if other != slot
    )


def _nearest_clear(palette: Palette, slot: str) -> str | None:
    name = palette.names.get(slot, "").lower()
    if name not in NAMES or not fits_name(palette[slot], name):
        name = plain_name(palette[slot])
    for value in _nearby(palette[slot]):
        # White that is lost on white can only be mended by ceasing to be white.
        if (name == "white" or fits_name(value, name)) and _is_clear(palette, slot, value):
            return value
    return None


def _nearby(colour: str) -> Iterator[str]:
    lightness, chroma, hue = lightness_chroma_hue(colour)
    for lighter, richer, turned in _steps():
        moved = [lightness + lighter, max(chroma + richer, 0), hue + turned]
        if 0 <= moved[0] <= 1:
            yield to_hex(Color("oklch", moved))


@cache
def _steps() -> list[tuple[float, float, float]]:
    """Moves in OkLCh, smallest first. A degree of hue counts as at a chroma of 0.15."""
    lighter = [step * 0.0125 for step in range(-28, 29)]
    steps = product(lighter, (0.0, -0.03, 0.03), (0.0, -8.0, 8.0, -16.0, 16.0))
    return sorted(steps, key=lambda step: math.hypot(*step[:2], 0.15 * math.radians(step[2])))
