"""Lets circles push each other apart until they fill a card evenly.

As in `packing.py`, the arithmetic and every constant are part of what a released seed deals.
"""

from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.games.pointup.geometry import Label, label_box, letter_box

GAP = 1.0  # Millimetres between circles, at the least.


class _Phase(NamedTuple):
    """`force` is the share of an overlap by which each of two circles gives way in one step."""

    steps: int
    force: float


_SPREADING = _Phase(28, 0.35)  # Gently, with each circle wanting more room than it needs.
_SETTLING = _Phase(8, 0.5)  # Then firmly, to clear the overlaps that are left.

# In millimetres: what a circle keeps beyond the least, so that the last step seldom breaks a limit.
_SLACK_AT_RIM, _SLACK_BETWEEN, _SLACK_AT_WRITING = 0.15, 0.3, 0.8

# In per cent, and drawn anew for each circle.
# A small circle stays this share of its shortfall from the rim. Otherwise the outermost centres
# would all be small ones, and nearness to the centre would tell of size.
_SHORTFALL_KEPT = range(30, 110)
_SPARE_AT_RIM = range(30)  # So that the outer circles do not line up along the edge.
_SPARE_WANTED = range(55, 145)  # So that the inner ones do not fall into rows.

# Circles start on a fine lattice over the middle two thirds of the card.
_STARTS, _STARTS_TO_A_SIDE = range(-500, 501), 1500
_NUDGE = 0.01, 0.0001  # A distance and its square, for two that start in one place.


_Wanted = tuple[int, float, float]


class _Bounds(NamedTuple):
    """How far one circle's centre may go from the card's, and how near to the writing."""

    across: float
    down: float
    radius: float
    clearance: float


def spread_out(
    radii: Sequence[float], spare: float, shape: Shape, chance: Chance
) -> tuple[list[float], list[float]]:
    """Each centre's x and y. `spare` is how much larger a circle would be if none left a gap."""

    def drawn(values: range) -> int:
        return values[chance.below(len(values))]

    bounds = []
    for radius in radii:
        kept = (max(radii) - radius) * drawn(_SHORTFALL_KEPT) / 100
        inset = radius + _SLACK_AT_RIM + kept + spare * drawn(_SPARE_AT_RIM) / 100
        across, down = (side / 2 - SAFE_MARGIN - inset for side in shape.size)
        bounds.append(_Bounds(across, down, radius, radius + _SLACK_AT_WRITING))
    roomy = [radius + spare * drawn(_SPARE_WANTED) / 100 for radius in radii]
    snug = [radius + GAP / 2 + _SLACK_BETWEEN for radius in radii]
    xs = [shape.width * drawn(_STARTS) / _STARTS_TO_A_SIDE for _ in radii]
    ys = [shape.height * drawn(_STARTS) / _STARTS_TO_A_SIDE for _ in radii]
    for wanted, phase in ((roomy, _SPREADING), (snug, _SETTLING)):
        pairs = _pairs(wanted)
        for _ in range(phase.steps):
            _push_apart(xs, ys, pairs, phase.force)
            _keep_in(xs, ys, bounds, shape)
    return xs, ys


def _pairs(radii: Sequence[float]) -> list[list[_Wanted]]:
    """For each circle, the later ones, with the distance that the two want and its square."""
    pairs: list[list[_Wanted]] = [[] for _ in radii]
    for one, other in combinations(range(len(radii)), 2):
        wanted = radii[one] + radii[other]
        pairs[one].append((other, wanted, wanted * wanted))
    return pairs


def _push_apart(xs: list[float], ys: list[float], pairs: list[list[_Wanted]], force: float) -> None:
    for one, others in enumerate(pairs):
        x, y = xs[one], ys[one]
        for other, wanted, wanted_square in others:
            across = xs[other] - x
            if (square := across * across) >= wanted_square:  # True of half the pairs.
                continue
            down = ys[other] - y
            square += down * down
            if square < wanted_square:
                if not square:
                    across, square = _NUDGE
                push = force * (wanted / sqrt(square) - 1.0)
                across, down = push * across, push * down
                x, y = x - across, y - down
                xs[other] += across
                ys[other] += down
        xs[one], ys[one] = x, y


def _keep_in(xs: list[float], ys: list[float], bounds: Sequence[_Bounds], shape: Shape) -> None:
    label, letter, is_round = label_box(shape), letter_box(shape), shape.round
    foot, head = label.top, letter.bottom
    for index, (across, down, radius, clearance) in enumerate(bounds):
        x, y = xs[index], ys[index]
        if not is_round:
            x, y = min(max(x, -across), across), min(max(y, -down), down)
        elif (away := sqrt(x * x + y * y)) > across:
            x, y = x * across / away, y * across / away
        if foot - y < clearance:
            x, y = _clear_of(label, x, y, radius, clearance)
        if y - head < clearance:
            x, y = _clear_of(letter, x, y, radius, clearance)
        xs[index], ys[index] = x, y


def _clear_of(
    writing: Label, x: float, y: float, radius: float, clearance: float
) -> tuple[float, float]:
    """Away from the writing's nearest point, or towards the card's centre from right under it."""
    left, top, right, bottom = writing
    near_x = left if x < left else right if x > right else x
    near_y = top if y < top else bottom if y > bottom else y
    away = sqrt((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y))
    if not away:
        return x, y - radius if y > 0 else y + radius
    if away < clearance:
        return near_x + (x - near_x) * clearance / away, near_y + (y - near_y) * clearance / away
    return x, y
