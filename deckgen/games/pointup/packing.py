"""Packs circles over a whole card, and finds whom each can aim at beyond doubt.

Only + − × ÷ and square roots are used, in a fixed order. Unlike the sine and its kin, they give the
same bits on every platform, and so a seed gives the same cards.
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import pi, sqrt
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.games.pointup.geometry import label_box, letter_box, room_at
from deckgen.games.pointup.layout import Layout

# The share of the safe area that the circles cover. More would force equal ones into rows.
_COVER_MIXED, _COVER_EQUAL = 0.5, 0.455
_GAP = 1.0  # Millimetres between circles, at the least.
_STEPS = 28
# A little stricter than the audit, so that rounding can never matter.
_LIKE_DISTANCE = 1.27
_DOUBTFUL_COSINE = 0.848  # Of 32°.
_BRUSH = 1.0  # How near a sight line may pass to a nearer circle.


class Packing(NamedTuple):
    """Circles run from the top down. `radius` is that of a circle of size 1."""

    layout: Layout
    sizes: tuple[float, ...]
    radius: float


def pack(sizes: Sequence[float], shape: Shape, chance: Chance, shrink: float = 1) -> Packing | None:
    """One try, of a fixed number of steps. None if circles are too close, or leave a hole."""
    width, height = (side - 2 * SAFE_MARGIN for side in shape[:2])
    area = width * height * (pi / 4 if shape.round else 1)
    squares = sum(round(10_000 * size * size) for size in sizes) / 10_000
    cover = _COVER_EQUAL if min(sizes) == 1 else _COVER_MIXED
    radius = round(shrink * sqrt(cover * area / pi / squares), 2)
    spare = sqrt(area / pi / len(sizes)) - radius * sqrt(squares / len(sizes))
    xs, ys = _relaxed([size * radius for size in sizes], spare, shape, chance)

    circles = sorted(
        (round(y, 2), round(x, 2), size) for x, y, size in zip(xs, ys, sizes, strict=True)
    )
    centres = tuple((x, y) for y, x, _ in circles)
    radii = [size * radius for _, _, size in circles]
    apart = [[sqrt((x - u) * (x - u) + (y - v) * (y - v)) for u, v in centres] for x, y in centres]
    cells = range(len(circles))
    # A hole is room for one more circle. A card too narrow for full size may have larger ones.
    hole = radius * (1 if min(sizes) == 1 else 0.9) * (1 + 8 * (1 - shrink))
    if (
        any(room_at(*centres[cell], shape) < radii[cell] + 0.05 for cell in cells)
        or any(
            apart[one][other] < radii[one] + radii[other] + _GAP
            for one, other in combinations(cells, 2)
        )
        or _has_hole(centres, radii, hole, shape)
    ):
        return None
    targets = tuple(_targets(cell, centres, radii, apart[cell]) for cell in cells)
    return Packing(
        Layout(centres, targets, (tuple(cells),)), tuple(size for _, _, size in circles), radius
    )


def _relaxed(
    radii: list[float], spare: float, shape: Shape, chance: Chance
) -> tuple[list[float], list[float]]:
    """The circles push each other as if each were `spare` larger, which spreads them evenly."""
    largest = max(radii)
    # A small circle keeps about as far from the rim as a large one. Otherwise the outermost
    # centres would all be small ones, and nearness to the centre would tell of size.
    insets = [
        own
        + 0.15
        + (largest - own) * (30 + chance.below(80)) / 100
        + spare * chance.below(30) / 100
        for own in radii
    ]
    # Each wants a different amount of room, so that they do not line up.
    roomy = [own + spare * (55 + chance.below(90)) / 100 for own in radii]
    snug = [own + _GAP / 2 + 0.3 for own in radii]
    xs, ys = ([side * (chance.below(1001) - 500) / 1500 for _ in radii] for side in shape[:2])
    for wanted, force in [(roomy, 0.35)] * _STEPS + [(snug, 0.5)] * 8:
        _push_apart(xs, ys, wanted, force)
        for index, inset in enumerate(insets):
            xs[index], ys[index] = _kept_in(xs[index], ys[index], inset, radii[index], shape)
    return xs, ys


def _has_hole(
    centres: Sequence[tuple[float, float]], radii: Sequence[float], hole: float, shape: Shape
) -> bool:
    """Whether a circle of radius `hole` would fit somewhere."""
    reaches = [
        (x, y, (own + hole) * (own + hole)) for (x, y), own in zip(centres, radii, strict=True)
    ]
    step = hole / 4
    across, down = (int((side / 2 - SAFE_MARGIN - hole) / step) for side in shape[:2])
    for column, row in product(range(-across, across + 1), range(-down, down + 1)):
        x, y = column * step, row * step
        for other_x, other_y, reach in reaches:
            if (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y) < reach:
                break
        else:
            if room_at(x, y, shape) >= hole:
                return True
    return False


def _push_apart(xs: list[float], ys: list[float], radii: list[float], force: float) -> None:
    for one, other in combinations(range(len(xs)), 2):
        across, down = xs[other] - xs[one], ys[other] - ys[one]
        wanted, square = radii[one] + radii[other], across * across + down * down
        if square < wanted * wanted:
            if not square:
                across, square = 0.01, 0.0001
            push = force * (wanted / sqrt(square) - 1)
            xs[one] -= push * across
            ys[one] -= push * down
            xs[other] += push * across
            ys[other] += push * down


def _kept_in(x: float, y: float, inset: float, radius: float, shape: Shape) -> tuple[float, float]:
    across, down = (side / 2 - SAFE_MARGIN - inset for side in shape[:2])
    if not shape.round:
        x, y = min(max(x, -across), across), min(max(y, -down), down)
    elif (away := sqrt(x * x + y * y)) > across:
        x, y = x * across / away, y * across / away
    for box in (label_box(shape), letter_box(shape)):
        # Away from the writing's nearest point, or towards the card's centre if that is under it.
        near_x, near_y = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
        away = sqrt((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y))
        if not away:
            y -= radius if y > 0 else -radius
        elif away < radius + 0.8:
            x, y = (
                near + (at - near) * (radius + 0.8) / away
                for near, at in ((near_x, x), (near_y, y))
            )
    return x, y


def _targets(
    origin: int,
    centres: Sequence[tuple[float, float]],
    radii: Sequence[float],
    apart: Sequence[float],
) -> tuple[int, ...]:
    x, y = centres[origin]
    others = sorted(
        (index for index in range(len(centres)) if index != origin), key=apart.__getitem__
    )

    def is_plain(target: int) -> bool:
        across, down = (
            (centres[target][0] - x) / apart[target],
            (centres[target][1] - y) / apart[target],
        )
        for rival in others:
            if apart[rival] >= _LIKE_DISTANCE * apart[target]:
                break
            right, below = centres[rival][0] - x, centres[rival][1] - y
            along, off = right * across + below * down, abs(right * down - below * across)
            if (
                rival != target
                and along > 0
                and (along > _DOUBTFUL_COSINE * apart[rival] or off < radii[rival] + _BRUSH)
            ):
                return False
        return True

    # A circle far across a gap is no neighbour, however clear the view.
    return tuple(
        sorted(
            target
            for target in others
            if apart[target] < 1.7 * apart[others[0]] and is_plain(target)
        )
    )
