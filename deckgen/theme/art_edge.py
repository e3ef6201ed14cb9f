"""Finds the edge that finished card art has for the screen: an outline, and rounded corners.

In print the cut is the edge, so the art's border runs on in their place.
"""

import math
from typing import Any, NamedTuple

import numpy
from PIL import Image

# As shares of the short side.
_THICKEST_OUTLINE = 0.016  # A millimetre on a poker card. Anything thicker is the art's own frame.
_LARGEST_RADIUS = 0.16
_DIFFERENT = 32  # In levels of one channel. A JPEG's noise stays below it.
_ARC_DEPTH = 1 - math.sqrt(0.5)  # How far in a corner's arc crosses the diagonal, by its radius.

Levels = Any  # An array of rows, columns and channels.


class Edge(NamedTuple):
    """How far in the clean art begins, and the radius of its corners there, in pixels."""

    top: int
    right: int
    bottom: int
    left: int
    radius: int


def find_edge(image: Image.Image) -> Edge | None:
    """Return None for art with a plain edge."""
    if min(image.size) < 32:
        return None
    levels = numpy.asarray(image)
    turns = [numpy.rot90(levels, turn) for turn in range(4)]  # Each side is on top in one of them.
    depths = [_outline_depth(each) for each in turns]
    corners = [
        _corner_radius(each[depths[turn] :, depths[turn - 1] :], is_outlined=all(depths))
        for turn, each in enumerate(turns)
    ]
    radius = sorted(corners)[2] if sum(map(bool, corners)) >= 3 else 0
    top, right, bottom, left = depths
    return Edge(top, right, bottom, left, radius) if radius or any(depths) else None


def _differs(levels: Levels, reference: Levels) -> Levels:
    return numpy.abs(levels.astype(int) - reference).max(axis=-1) > _DIFFERENT


def _outline_depth(levels: Levels) -> int:
    """Return how many rows at the top are lines that the art behind them does not continue."""
    height, width, _channels = levels.shape
    most = max(2, round(_THICKEST_OUTLINE * min(height, width)))
    rows = levels[: 2 * most + 2, width // 5 : -width // 5]
    behind = numpy.median(rows[most:], axis=0)
    is_line = _differs(rows, numpy.median(rows, axis=1, keepdims=True)).mean(axis=1) < 0.05
    stands_out = is_line & (_differs(rows, behind).mean(axis=1) > 0.6)
    # An outline may have a hair of the page outside it. Further in, a line belongs to the art.
    if not stands_out[: most // 3 + 1].any():
        return 0
    depth = int(numpy.flatnonzero(stands_out[:most])[-1]) + 1
    return 0 if depth == most and stands_out[most] else depth + 1  # One more, for its soft rim.


def _corner_radius(levels: Levels, is_outlined: bool) -> int:
    """Return the radius at which the top left corner's border is clean, or 0 if it is square."""
    reach = round(_LARGEST_RADIUS * min(levels.shape[:2]))
    steps = numpy.arange(round(_ARC_DEPTH * reach))
    diagonal, top = levels[steps, steps], levels[0, : 2 * reach]
    if is_outlined:  # What is left of the outline's arc differs from the border.
        outside = _differs(diagonal, numpy.median(top[reach:], axis=0))
        outside[: int(outside[: len(steps) // 2].argmax())] = outside[: len(steps) // 2].any()
    else:
        outside = ~_differs(diagonal, diagonal[0])
    depth = int(outside.argmin())
    # The page shows in a sliver that is much longer along the sides than it is deep.
    lengths = [_differs(side, diagonal[0]).argmax() for side in (top, levels[: 2 * reach, 0])]
    is_sliver = all(1.5 * depth < length < reach for length in lengths)
    return math.ceil((depth + 1.5) / _ARC_DEPTH) if depth and (is_outlined or is_sliver) else 0


def without_edge(image: Image.Image, edge: Edge) -> Image.Image:
    """Replace each pixel outside the edge with the nearest one inside it."""
    top, right, bottom, left, radius = edge
    levels = numpy.array(image)[top : image.height - bottom, left : image.width - right]
    rows, columns = numpy.mgrid[-radius:0, -radius:0]
    inwards = numpy.minimum(1, radius / numpy.hypot(rows, columns))
    nearest = tuple((radius + inwards * each).round().astype(int) for each in (rows, columns))
    for turn in range(4):
        corner = numpy.rot90(levels, turn)
        corner[:radius, :radius] = corner[nearest]
    return Image.fromarray(numpy.pad(levels, ((top, bottom), (left, right), (0, 0)), "edge"))
