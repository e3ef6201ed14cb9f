"""Packs circles over a whole card, and finds whom each can aim at beyond doubt.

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
_EXACT = 10_000  # Areas are added as whole numbers, so that their order cannot matter.

# A little stricter than the audit, so that rounding can never matter.
_LIKE_DISTANCE = 1.27
_DOUBTFUL_COSINE = 0.848  # Of 32°.
_BRUSH = 1.0  # How near a sight line may pass to a nearer circle.
_FARTHEST = 1.7  # Times the nearest. One far across a gap is no neighbour, however clear the view.

Centres = Sequence[tuple[float, float]]

GAP = 1.0  # Millimetres between circles, at the least.


class Packing(NamedTuple):
    """Circles run from the top down. `radius` is that of a circle of size 1."""

    layout: Layout
    sizes: tuple[float, ...]
    radius: float


def pack(
    sizes: Sequence[float], shape: Shape, rng: SeededRandom, shrink: float = 1
) -> Packing | None:
    """One try, of a fixed number of steps. None if circles are too close, or leave a hole."""
    safe, are_equal = shape.inset(SAFE_MARGIN), min(sizes) == 1
    area = safe.width * safe.height * (pi / 4 if shape.round else 1)
    squares = sum(round(_EXACT * size * size) for size in sizes) / _EXACT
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
    targets = tuple(_targets(cell, centres, radii, apart[cell]) for cell in cells)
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
    """Whether a circle of radius `hole` would fit somewhere."""
    reaches = [
        (x, y, (own + hole) * (own + hole)) for (x, y), own in zip(centres, radii, strict=True)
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


def _targets(
    origin: int, centres: Centres, radii: Sequence[float], apart: Sequence[float]
) -> tuple[int, ...]:
    x, y = centres[origin]
    others = sorted(set(range(len(centres))) - {origin}, key=lambda other: (apart[other], other))

    def is_plain(target: int) -> bool:
        target_x, target_y = centres[target]
        across, down = (target_x - x) / apart[target], (target_y - y) / apart[target]
        for rival in others:
            if apart[rival] >= _LIKE_DISTANCE * apart[target]:
                break
            rival_x, rival_y = centres[rival]
            right, below = rival_x - x, rival_y - y
            along, off = right * across + below * down, abs(right * down - below * across)
            in_the_way = along > _DOUBTFUL_COSINE * apart[rival] or off < radii[rival] + _BRUSH
            if rival != target and along > 0 and in_the_way:
                return False
        return True

    farthest = _FARTHEST * apart[others[0]]
    return tuple(sorted(other for other in others if apart[other] < farthest and is_plain(other)))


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
    radii: Sequence[float], spare: float, shape: Shape, rng: SeededRandom
) -> tuple[list[float], list[float]]:
    """Each centre's x and y. `spare` is how much larger a circle would be if none left a gap."""

    def drawn(values: range) -> int:
        return values[rng.below(len(values))]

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
