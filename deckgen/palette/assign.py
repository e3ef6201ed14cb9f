"""Gives each slot one of an imported palette's colours."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.palette.model import Swatch
from deckgen.palette.naming import fits_name
from deckgen.palette.process import on_screen
from deckgen.palette.vision import ALIKE, distance, least_distance, lightness_chroma_hue

_WORDS = {
    "red": {"red", "rot", "piros", "vörös"},
    "yellow": {"yellow", "gelb", "sárga"},
    "blue": {"blue", "blau", "kék"},
    "purple": {"purple", "violet", "grape", "mauve", "lila", "violett"},
    "green": {"green", "grün", "zöld"},
}
# Each slot's hue, and the lightness at which it is most vivid, in OkLCh.
_HUES = {"red": 24, "yellow": 98, "blue": 250, "purple": 308, "green": 146}
_LIGHTNESS = {"red": 0.59, "yellow": 0.86, "blue": 0.6, "purple": 0.52, "green": 0.72}

_SHORTLIST = 6  # Colours tried for each slot. Five or more always leaves a way to fill all five.
_FAR_ENOUGH = 12.0  # Past this distance, belonging together matters more.
_NAME_WEIGHT = 1000.0  # A name outweighs any match of hue.
_UNPLAYABLE_WEIGHT = 100.0


def assign(swatches: Sequence[Swatch], background: str) -> dict[str, Swatch]:
    """Names first, then hue. Where there are colours to spare, the five that play best."""
    if len(swatches) < len(SLOTS):
        raise DeckgenError(
            f"Found {len(swatches)} of the {len(SLOTS)} colours that a palette needs. "
            "Add more. To change single ones,",
            fixes=[Fix("colour", "red=#cc1122")],
        )
    # Sorted, so that the order in the file cannot break a tie.
    ordered = sorted(swatches)
    values = [on_screen(swatch.value) for swatch in ordered]
    costs = [_shortlist(slot, ordered) for slot in SLOTS]
    apart = cache(least_distance)
    lightness = cache(lambda index: lightness_chroma_hue(values[index])[0])
    steps = cache(lambda index: _step(ordered[index].name))

    def merit(choice: tuple[int, ...]) -> float:
        cost = math.fsum(costs[slot][index] for slot, index in enumerate(choice))
        if len(ordered) == len(SLOTS):
            return -cost
        pairs = list(combinations([background, *(values[index] for index in choice)], 2))
        if any(distance(*pair) < ALIKE for pair in pairs):
            cost += _UNPLAYABLE_WEIGHT
        # Colours belong together if all are equally pale or deep, and at like steps of their ramps.
        depths = [
            lightness(index) - _LIGHTNESS[slot] for slot, index in zip(SLOTS, choice, strict=True)
        ]
        cost += 20 * (max(depths) - min(depths))
        if numbered := [step for index in choice if (step := steps(index)) is not None]:
            cost += 4 * max(0, max(numbered) - min(numbered) - 2)
        return min(_FAR_ENOUGH, *(apart(*pair) for pair in pairs)) - cost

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


def _slots_named(name: str) -> list[str]:
    words = set(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    return [slot for slot, synonyms in _WORDS.items() if words & synonyms]


def _step(name: str) -> float | None:
    """Where a swatch such as `red-500` or `red5` stands in its ramp."""
    number = re.search(r"(?<!\d)\d{1,4}$", name.partition("#")[0].strip())
    if not number or not _slots_named(name):
        return None
    return int(number[0]) / 100 if int(number[0]) >= 25 else int(number[0])


def _cost(slot: str, swatch: Swatch) -> float:
    colour = on_screen(swatch.value)
    lightness, chroma, hue = lightness_chroma_hue(colour)
    return (
        abs((hue - _HUES[slot] + 180) % 360 - 180) / 12
        + 60 * max(0, 0.13 - chroma)
        + (12 if chroma < 0.04 else 0)  # Hardly a colour at all.
        + 2 * swatch.name.count(".")  # Deep in a nesting are the variants, not the main colours.
        + 12 * abs(lightness - _LIGHTNESS[slot])
        + (0 if fits_name(colour, slot) else 16)
        + (0 if _slots_named(swatch.name) == [slot] else _NAME_WEIGHT)
    )


def _choices(costs: list[dict[int, float]], chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if len(chosen) == len(costs):
        yield chosen
        return
    for index in costs[len(chosen)]:
        if index not in chosen:
            yield from _choices(costs, (*chosen, index))
