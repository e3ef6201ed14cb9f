"""Where the circles and the label lie on a face: millimetres from its centre, y downwards."""

import math
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.games.pointup.cards import PUZZLE_DECKS, Card, PuzzleDeck
from deckgen.games.pointup.layout import Layout

OPENING = 66.0  # Degrees.
SMALLEST_DIAMETER = 4.0  # Below this, an opening's direction is no longer plain.

_FILL = 0.87  # The largest diameter, as a share of the distance between neighbours.
_RIM = 6.2  # From the cut to the circles, which leaves the label its line.
_ROUND_RIM = 4.8
# How far the grid bulges to fill a round card. At 0.5 its corners would lie on a circle with its
# edges, and block the diagonal sight lines.
_BULGE = 0.25
_LABEL_WIDTH, _LABEL_HEIGHT = 17.0, 1.7


class Disc(NamedTuple):
    """`heading` is the opening's direction, in degrees clockwise from the right."""

    x: float
    y: float
    radius: float
    heading: float


class Label(NamedTuple):
    """The box that the id and the deck's mark keep within."""

    left: float
    top: float
    right: float
    bottom: float


class Face(NamedTuple):
    discs: tuple[Disc, ...]
    opening: float
    label: Label


def lay_out(card: Card, shape: Shape) -> Face:
    centres, largest = _spread(PUZZLE_DECKS[card.deck].layout, shape)
    discs = []
    for (x, y), circle in zip(centres, card.circles, strict=True):
        target_x, target_y = centres[circle.points_at]
        heading = math.degrees(math.atan2(target_y - y, target_x - x))
        discs.append(Disc(x, y, largest * circle.size, heading))
    return Face(tuple(discs), OPENING, _label(shape))


def fits(deck: PuzzleDeck, shape: Shape) -> bool:
    """Whether the deck's smallest circle can be read, with room for the label below the grid."""
    centres, largest = _spread(deck.layout, shape)
    if 2 * largest * min(deck.steps) < SMALLEST_DIAMETER:
        return False
    label = _label(shape)
    return all(
        math.hypot(max(abs(x) - label.right, 0), max(label.top - y, 0)) > largest + 0.5
        for x, y in centres
    )


@lru_cache(maxsize=32)
def _spread(layout: Layout, shape: Shape) -> tuple[tuple[tuple[float, float], ...], float]:
    """The layout's centres spread over a card, and the largest radius."""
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
def _label(shape: Shape) -> Label:
    bottom = shape.height / 2 - SAFE_MARGIN - 0.1
    if shape.round:
        bottom = math.sqrt(max(bottom**2 - (_LABEL_WIDTH / 2) ** 2, 0))
    return Label(-_LABEL_WIDTH / 2, bottom - _LABEL_HEIGHT, _LABEL_WIDTH / 2, bottom)
