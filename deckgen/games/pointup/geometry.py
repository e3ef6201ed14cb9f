"""Where the circles and the label lie on a face: millimetres from its centre, y downwards."""

import math
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from deckgen.core.sizes import SAFE_MARGIN, Shape
from deckgen.games.pointup.cards import PUZZLE_DECKS, Layout, PuzzleCard, PuzzleDeck

OPENING = 66.0  # Degrees.
ROUNDING = 0.05  # Kept spare round a scattered circle, whose centre is rounded.
SMALLEST_DIAMETER = 4.0  # Below this, an opening's direction is no longer plain.

_FILL = 0.87  # The largest diameter, as a share of the distance between neighbours.
_RIM = 6.2  # From the cut to the circles, which leaves the label its line.
_ROUND_RIM = 4.8
# How far the grid bulges to fill a round card. At 0.5 its corners would lie on a circle with its
# edges, and block the diagonal sight lines.
_BULGE = 0.25
_MIN_LABEL_WIDTH, _MAX_LABEL_WIDTH, _LABEL_HEIGHT = 17.0, 28.0, 1.7
_LETTER = 3.3
_LABEL_CLEARANCE = 0.6
_BISECTIONS = 24  # They find a scale to well within the rounding.


class Disc(NamedTuple):
    """A circle as drawn. `heading` is its opening's angle, in degrees clockwise from the right."""

    x: float
    y: float
    radius: float
    heading: float


class Label(NamedTuple):
    """A box that text keeps within: the id with the deck's mark, or the set's letter."""

    left: float
    top: float
    right: float
    bottom: float


class FaceGeometry(NamedTuple):
    discs: tuple[Disc, ...]
    opening: float
    label: Label


@lru_cache(maxsize=256)  # A small deck is laid out once, for both the audit and the art.
def lay_out(card: PuzzleCard, shape: Shape) -> FaceGeometry:
    centres, largest = _place_centres(PUZZLE_DECKS[card.deck].layout, shape)
    if card.radius:
        centres, largest = tuple(circle.centre or (0, 0) for circle in card.circles), card.radius
    discs = []
    for (x, y), circle in zip(centres, card.circles, strict=True):
        target_x, target_y = centres[circle.points_at]
        heading = math.degrees(math.atan2(target_y - y, target_x - x))
        discs.append(Disc(x, y, largest * circle.size, heading))
    return FaceGeometry(tuple(discs), OPENING, label_box(shape))


def fitted(card: PuzzleCard, shape: Shape) -> PuzzleCard:
    """Scale a scattered card uniformly, to be as large as it can on a card of this shape."""

    def scale_card(factor: float) -> PuzzleCard:
        circles = (
            circle._replace(
                x=round(factor * circle.centre[0], 3), y=round(factor * circle.centre[1], 3)
            )
            for circle in card.circles
            if circle.centre
        )
        return card._replace(circles=tuple(circles), radius=round(factor * card.radius, 3))

    if not card.radius:
        return card
    low, high = 0.0, shape.long_side / card.radius
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        discs = lay_out(scale_card(middle), shape).discs
        if all(room_at(disc.x, disc.y, shape) >= disc.radius + ROUNDING for disc in discs):
            low = middle
        else:
            high = middle
    return scale_card(low)


def room_at(x: float, y: float, shape: Shape) -> float:
    """Return the largest radius that keeps a circle there in the safe area and off the labels."""
    room = room_in_safe_area(x, y, shape)
    for left, top, right, bottom in (label_box(shape), letter_box(shape)):
        across, down = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
        room = min(room, math.sqrt(across * across + down * down) - _LABEL_CLEARANCE)
    return room


def room_in_safe_area(x: float, y: float, shape: Shape) -> float:
    if shape.round:
        return shape.width / 2 - SAFE_MARGIN - math.sqrt(x * x + y * y)
    return min(shape.width / 2 - abs(x), shape.height / 2 - abs(y)) - SAFE_MARGIN


def fits(deck: PuzzleDeck, shape: Shape) -> bool:
    """Return whether the smallest circle can be read, with room for the label below the grid."""
    centres, largest = _place_centres(deck.layout, shape)
    if 2 * largest * min(deck.steps) < SMALLEST_DIAMETER:
        return False
    label = label_box(shape)
    return all(
        math.hypot(max(abs(x) - label.right, 0), max(label.top - y, 0)) > largest + 0.5
        for x, y in centres
    )


@lru_cache(maxsize=32)
def _place_centres(layout: Layout, shape: Shape) -> tuple[tuple[tuple[float, float], ...], float]:
    """Spread the layout's centres over a card. Return them and the largest radius."""
    bulge = _BULGE if shape.round else 0
    points = [
        (x * math.sqrt(1 - bulge * y * y), y * math.sqrt(1 - bulge * x * x))
        for x, y in layout.centres
    ]
    radius = _FILL * min(math.dist(*pair) for pair in combinations(points, 2)) / 2
    if shape.round:
        scale = (shape.width / 2 - _ROUND_RIM) / (math.hypot(*points[0]) + radius)
    else:
        scale = (shape.short_side / 2 - _RIM) / (1 + radius)
    return tuple((x * scale, y * scale) for x, y in points), radius * scale


@lru_cache(maxsize=32)
def label_box(shape: Shape) -> Label:
    room = 0.31 * shape.width if shape.round else shape.width - 2 * (SAFE_MARGIN + _LETTER + 1)
    half = max(_MIN_LABEL_WIDTH, min(_MAX_LABEL_WIDTH, room)) / 2
    bottom = shape.height / 2 - SAFE_MARGIN - 0.1
    if shape.round:
        bottom = math.sqrt(max(bottom * bottom - half * half, 0))
    return Label(-half, bottom - _LABEL_HEIGHT, half, bottom)


@lru_cache(maxsize=32)
def letter_box(shape: Shape) -> Label:
    """Place the set's letter in a corner that no circle reaches, or at the top of a round card."""
    side = min(_LETTER, shape.short_side / 17)
    left, top = (SAFE_MARGIN + 0.15 - each / 2 for each in shape.size)
    left = -side / 2 if shape.round else left
    return Label(left, top, left + side, top + side)
