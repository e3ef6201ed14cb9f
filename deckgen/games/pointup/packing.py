"""Packs circles over a whole card, and finds whom each can aim at beyond doubt.

Only + − × ÷ and square roots are used, in a fixed order. Unlike the sine and its kin, they give the
same bits on every platform. Every constant here is part of what a released seed deals.
"""

from collections.abc import Sequence
from itertools import combinations
from math import floor, pi, sqrt
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.games.pointup.geometry import ROUNDING, room_at, room_in_safe_area
from deckgen.games.pointup.layout import Layout
from deckgen.games.pointup.spreading import GAP, spread_out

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


class Packing(NamedTuple):
    """Circles run from the top down. `radius` is that of a circle of size 1."""

    layout: Layout
    sizes: tuple[float, ...]
    radius: float


def pack(sizes: Sequence[float], shape: Shape, chance: Chance, shrink: float = 1) -> Packing | None:
    """One try, of a fixed number of steps. None if circles are too close, or leave a hole."""
    safe, are_equal = shape.inset(SAFE_MARGIN), min(sizes) == 1
    area = safe.width * safe.height * (pi / 4 if shape.round else 1)
    squares = sum(round(_EXACT * size * size) for size in sizes) / _EXACT
    cover = _COVER_EQUAL if are_equal else _COVER_MIXED
    radius = round(shrink * sqrt(cover * area / pi / squares), 2)
    spare = sqrt(area / pi / len(sizes)) - radius * sqrt(squares / len(sizes))
    xs, ys = spread_out([size * radius for size in sizes], spare, shape, chance)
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
