"""Gives each slot one of an imported palette's colours."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.palette.check import ALIKE
from deckgen.palette.model import Swatch
from deckgen.palette.naming import fits_name, hue_gap, strangeness
from deckgen.palette.vision import distance, least_distance, lightness_chroma_hue

_WORDS = {
    "red": {"red", "rot", "piros", "vörös"},
    "yellow": {"yellow", "gelb", "sárga"},
    "blue": {"blue", "blau", "kék"},
    "purple": {"purple", "violet", "grape", "lila", "violett"},
    "green": {"green", "grün", "zöld"},
}
_SHORTLIST = 6  # Colours tried for each slot. Five or more always leaves a way to fill all five.
_FAR_ENOUGH = 22.0  # Past this distance, looking like its name matters more.
_NAME_WEIGHT = 1000.0  # A name outweighs any match of hue.
_UNPLAYABLE_WEIGHT = 100.0


def assign(swatches: Sequence[Swatch], background: str) -> dict[str, Swatch]:
    """Names first, then hue. Where there are colours to spare, the five that play best."""
    if len(swatches) < len(SLOTS):
        raise DeckgenError(
            f"Found {len(swatches)} of the {len(SLOTS)} colours that a palette needs. "
            "Add more, or change single ones with --colour red=#cc1122."
        )
    # Sorted, so that the order in the file cannot break a tie.
    ordered = sorted(swatches)
    costs = [_shortlist(slot, ordered) for slot in SLOTS]
    apart = cache(least_distance)

    def merit(choice: tuple[int, ...]) -> float:
        cost = sum(costs[slot][index] for slot, index in enumerate(choice))
        if len(ordered) == len(SLOTS):
            return -cost
        pairs = list(combinations([background, *(ordered[index].value for index in choice)], 2))
        playable = all(distance(*pair) >= ALIKE for pair in pairs)
        closest = min(_FAR_ENOUGH, *(apart(*pair) for pair in pairs))
        return closest - cost + (_UNPLAYABLE_WEIGHT if playable else 0)

    best = max(_choices(costs, ()), key=merit)
    return {slot: ordered[index] for slot, index in zip(SLOTS, best, strict=True)}


def _shortlist(slot: str, swatches: Sequence[Swatch]) -> dict[int, float]:
    """The likeliest swatches for the slot, by index, each with how poorly it suits."""
    ranked = sorted((_cost(slot, swatch), index) for index, swatch in enumerate(swatches))
    seen: set[str] = set()
    firsts: list[tuple[int, float]] = []
    repeats: list[tuple[int, float]] = []
    for cost, index in ranked:
        (repeats if swatches[index].value in seen else firsts).append((index, cost))
        seen.add(swatches[index].value)
    return dict((firsts + repeats)[:_SHORTLIST])


def _cost(slot: str, swatch: Swatch) -> float:
    _, chroma, hue = lightness_chroma_hue(swatch.value)
    words = set(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", swatch.name).lower()))
    named = [name for name, synonyms in _WORDS.items() if words & synonyms]
    return (
        hue_gap(hue, slot) / 12
        + 60 * max(0, 0.13 - chroma)
        + 4 * min(strangeness(swatch.value, slot), 1)
        + (0 if fits_name(swatch.value, slot) else 8)
        + (0 if named == [slot] else _NAME_WEIGHT)
    )


def _choices(costs: list[dict[int, float]], chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if len(chosen) == len(costs):
        yield chosen
        return
    for index in costs[len(chosen)]:
        if index not in chosen:
            yield from _choices(costs, (*chosen, index))
