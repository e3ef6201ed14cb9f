"""Packs circles over a whole card, and finds the targets that each can aim at unambiguously.

Only + − × ÷ and square roots are used, in a fixed order. Unlike the sine and its kin, they give the
same bits on every platform. Every constant here is part of what a released seed deals.
"""

from collections.abc import Sequence
from itertools import combinations
from math import floor, pi, sqrt
from typing import NamedTuple

from deckgen.core.seeded_random import SeededRandom
from deckgen.core.sizes import SAFE_MARGIN, Shape
from deckgen.games.pointup.cards import Layout
from deckgen.games.pointup.geometry import (
    ROUNDING,
    Label,
    label_box,
    letter_box,
    room_at,
    room_in_safe_area,
)

# The share of the safe area that the circles cover. More would force equal ones into rows.
_COVER_MIXED, _COVER_EQUAL = 0.5, 0.455
# A hole is room for one more circle, of this share of the largest's radius.
_HOLE_MIXED, _HOLE_EQUAL = 0.9, 1
_HOLE_GROWTH = 8  # Circles that had to shrink for a narrow card may leave larger holes.
_PROBES = 4  # Places tried for a hole, along the length of its radius.
_AREA_SCALE = 10_000  # Areas are added as whole numbers, so that their order cannot matter.

# A little stricter than the audit, so that rounding can never matter.
_AMBIGUOUS_RATIO = 1.27
_AMBIGUOUS_COSINE = 0.848  # Of 32°.
_SIGHT_CLEARANCE = 1.0  # How near a sight line may pass to a nearer circle.
# Times the nearest. One far across a gap is no neighbour, however clear the view.
_MAX_REACH = 1.7

Centres = Sequence[tuple[float, float]]

GAP = 1.0  # Millimetres between circles, at the least.


class Packing(NamedTuple):
    """Packed circles, from the top down. `radius` is that of a circle of size 1."""

    layout: Layout
    sizes: tuple[float, ...]
    radius: float


def pack(
    sizes: Sequence[float], shape: Shape, rng: SeededRandom, shrink: float = 1
) -> Packing | None:
    """Try once, in a fixed number of steps. Return None if circles are crowded or leave a hole."""
    safe, are_equal = shape.inset(SAFE_MARGIN), min(sizes) == 1
    area = safe.width * safe.height * (pi / 4 if shape.round else 1)
    squares = sum(round(_AREA_SCALE * size * size) for size in sizes) / _AREA_SCALE
    cover = _COVER_EQUAL if are_equal else _COVER_MIXED
    radius = round(shrink * sqrt(cover * area / pi / squares), 2)
    spare = sqrt(area / pi / len(sizes)) - radius * sqrt(squares / len(sizes))
    xs, ys = spread_out([size * radius for size in sizes], spare, shape, rng)
    circles = sorted(
        (round(y, 2), round(x, 2), size) for x, y, size in zip(xs, ys, sizes, strict=True)
    )
    centres = tuple((x, y) for y, x, _ in circles)
    sizes = tuple(size for _, _, size in circles)
    radii = [size * radius for size in sizes]
    apart = [[sqrt((x - u) * (x - u) + (y - v) * (y - v)) for u, v in centres] for x, y in centres]
    hole = radius * (_HOLE_EQUAL if are_equal else _HOLE_MIXED) * (1 + _HOLE_GROWTH * (1 - shrink))
    if _is_crowded(centres, radii, apart, shape) or _has_hole(centres, radii, hole, shape):
        return None
    cells = tuple(range(len(circles)))
    targets = tuple(_find_targets(cell, centres, radii, apart[cell]) for cell in cells)
    return Packing(Layout(centres, targets, (cells,)), sizes, radius)


def _is_crowded(
    centres: Centres, radii: Sequence[float], apart: Sequence[Sequence[float]], shape: Shape
) -> bool:
    for one, other in combinations(range(len(radii)), 2):
        if apart[one][other] < radii[one] + radii[other] + GAP:
            return True
    return any(
        room_at(x, y, shape) < radius + ROUNDING
        for (x, y), radius in zip(centres, radii, strict=True)
    )


def _has_hole(centres: Centres, radii: Sequence[float], hole: float, shape: Shape) -> bool:
    """Return whether a circle of radius `hole` would fit somewhere."""
    reaches = [
        (x, y, (radius + hole) * (radius + hole))
        for (x, y), radius in zip(centres, radii, strict=True)
    ]
    step = hole / _PROBES
    across, down = (int((side / 2 - SAFE_MARGIN - hole) / step) for side in shape.size)
    for column in range(-across, across + 1):
        x, row = column * step, -down
        # Each circle that the column crosses, with the square of its distance from it.
        crossed = [(y, off, reach) for u, y, reach in reaches if (off := (x - u) * (x - u)) < reach]
        while row <= down:
            y = row * step
            for near_y, off, reach in crossed:
                if off + (y - near_y) * (y - near_y) < reach:
                    # On to its far side, less a hair, so that rounding can skip no place.
                    row = max(row, floor((near_y + sqrt(reach - off) - ROUNDING) / step))
                    break
            else:
                if room_in_safe_area(x, y, shape) >= hole and room_at(x, y, shape) >= hole:
                    return True
            row += 1
    return False


def _find_targets(
    origin: int, centres: Centres, radii: Sequence[float], apart: Sequence[float]
) -> tuple[int, ...]:
    x, y = centres[origin]
    others = sorted(set(range(len(centres))) - {origin}, key=lambda other: (apart[other], other))

    def is_unambiguous(target: int) -> bool:
        target_x, target_y = centres[target]
        across, down = (target_x - x) / apart[target], (target_y - y) / apart[target]
        for rival in others:
            if apart[rival] >= _AMBIGUOUS_RATIO * apart[target]:
                break
            rival_x, rival_y = centres[rival]
            right, below = rival_x - x, rival_y - y
            along, off = right * across + below * down, abs(right * down - below * across)
            in_the_way = (
                along > _AMBIGUOUS_COSINE * apart[rival] or off < radii[rival] + _SIGHT_CLEARANCE
            )
            if rival != target and along > 0 and in_the_way:
                return False
        return True

    farthest = _MAX_REACH * apart[others[0]]
    near = [other for other in others if apart[other] < farthest]
    return tuple(sorted(filter(is_unambiguous, near)))


class _Phase(NamedTuple):
    """A run of steps. In each, two circles both give way by `force` times their overlap."""

    steps: int
    force: float


_SPREADING = _Phase(28, 0.35)  # Gently, with each circle wanting more room than it needs.
_SETTLING = _Phase(8, 0.5)  # Then firmly, to clear the overlaps that are left.

# In millimetres: what a circle keeps beyond the least, so that the last step seldom breaks a limit.
_SLACK_AT_RIM, _SLACK_BETWEEN, _SLACK_AT_LABEL = 0.15, 0.3, 0.8

# In per cent, and drawn anew for each circle.
# A small circle stays this share of its shortfall from the rim. Otherwise the outermost centres
# would all be small ones, and nearness to the centre would tell of size.
_SHORTFALL_KEPT = range(30, 110)
_SPARE_AT_RIM = range(30)  # So that the outer circles do not line up along the edge.
_SPARE_WANTED = range(55, 145)  # So that the inner ones do not fall into rows.

# Circles start on a fine lattice over the middle two thirds of the card.
_STARTS, _STARTS_TO_A_SIDE = range(-500, 501), 1500
_NUDGE = 0.01, 0.0001  # A distance and its square, for two that start in one place.


_Spacing = tuple[int, float, float]


class _Bounds(NamedTuple):
    """How far one circle's centre may go from the card's, and how near to the labels."""

    across: float
    down: float
    radius: float
    clearance: float


def spread_out(
    radii: Sequence[float], spare: float, shape: Shape, rng: SeededRandom
) -> tuple[list[float], list[float]]:
    """Return the centres' xs and ys. `spare` is how far a circle would grow to leave no gaps."""

    def choose(values: range) -> int:
        return values[rng.below(len(values))]

    bounds = []
    for radius in radii:
        kept = (max(radii) - radius) * choose(_SHORTFALL_KEPT) / 100
        inset = radius + _SLACK_AT_RIM + kept + spare * choose(_SPARE_AT_RIM) / 100
        across, down = (side / 2 - SAFE_MARGIN - inset for side in shape.size)
        bounds.append(_Bounds(across, down, radius, radius + _SLACK_AT_LABEL))
    roomy = [radius + spare * choose(_SPARE_WANTED) / 100 for radius in radii]
    snug = [radius + GAP / 2 + _SLACK_BETWEEN for radius in radii]
    xs = [shape.width * choose(_STARTS) / _STARTS_TO_A_SIDE for _ in radii]
    ys = [shape.height * choose(_STARTS) / _STARTS_TO_A_SIDE for _ in radii]
    for wanted, phase in ((roomy, _SPREADING), (snug, _SETTLING)):
        pairs = _pairs(wanted)
        for _ in range(phase.steps):
            _push_apart(xs, ys, pairs, phase.force)
            _clamp(xs, ys, bounds, shape)
    return xs, ys


def _pairs(radii: Sequence[float]) -> list[list[_Spacing]]:
    """List, for each circle, the later ones, with the distance that the two want and its square."""
    pairs: list[list[_Spacing]] = [[] for _ in radii]
    for one, other in combinations(range(len(radii)), 2):
        wanted = radii[one] + radii[other]
        pairs[one].append((other, wanted, wanted * wanted))
    return pairs


def _push_apart(
    xs: list[float], ys: list[float], pairs: list[list[_Spacing]], force: float
) -> None:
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


def _clamp(xs: list[float], ys: list[float], bounds: Sequence[_Bounds], shape: Shape) -> None:
    label, letter, is_round = label_box(shape), letter_box(shape), shape.round
    foot, head = label.top, letter.bottom
    for index, (across, down, radius, clearance) in enumerate(bounds):
        x, y = xs[index], ys[index]
        if not is_round:
            x, y = min(max(x, -across), across), min(max(y, -down), down)
        elif (distance := sqrt(x * x + y * y)) > across:
            x, y = x * across / distance, y * across / distance
        if foot - y < clearance:
            x, y = _push_clear(label, x, y, radius, clearance)
        if y - head < clearance:
            x, y = _push_clear(letter, x, y, radius, clearance)
        xs[index], ys[index] = x, y


def _push_clear(
    box: Label, x: float, y: float, radius: float, clearance: float
) -> tuple[float, float]:
    """Move away from the box's nearest point, or towards the card's centre from right under it."""
    left, top, right, bottom = box
    near_x = left if x < left else right if x > right else x
    near_y = top if y < top else bottom if y > bottom else y
    distance = sqrt((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y))
    if not distance:
        return x, y - radius if y > 0 else y + radius
    if distance < clearance:
        x = near_x + (x - near_x) * clearance / distance
        y = near_y + (y - near_y) * clearance / distance
    return x, y
