"""Finds the edge that finished card art has for the screen: an outline, and rounded corners.

In print the cut is the edge, so the art's border runs on in their place.
"""

import math
from typing import Any, NamedTuple

import numpy
from PIL import Image

# As shares of the short side.
_THICKEST_OUTLINE = 0.02  # 1.3 mm on a poker card. Anything thicker is the art's own frame.
_LARGEST_RADIUS = 0.16
_DIFFERENT = 24  # In levels of one channel. A JPEG's noise stays below it.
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
    if min(image.size) < 48:
        return None
    levels = numpy.asarray(image)
    turns = [numpy.rot90(levels, turn) for turn in range(4)]  # Each side is on top in one of them.
    depths = [_outline_depth(each) for each in turns]
    is_outlined = sum(map(bool, depths)) >= 3
    if is_outlined:  # A fourth side may have been cropped more closely.
        depths = [depth or sorted(depths)[1] for depth in depths]
    corners = [
        _outlined_radius(each, depths[turn], depths[turn - 1])
        if is_outlined
        else _bare_radius(each[depths[turn] :, depths[turn - 1] :])
        for turn, each in enumerate(turns)
    ]
    radius = (
        min(sorted(corners)[2], min(image.size) // 5)
        if sum(map(bool, corners)) >= 2 + (not is_outlined)
        else 0
    )
    top, right, bottom, left = depths
    return Edge(top, right, bottom, left, radius) if radius or any(depths) else None


def _differs(levels: Levels, reference: Levels, by: int = _DIFFERENT) -> Levels:
    return numpy.abs(levels.astype(int) - reference).max(axis=-1) > by


def _outline_depth(levels: Levels) -> int:
    """Return how many rows at the top are lines that the art behind them does not continue."""
    height, width, _channels = levels.shape
    thickest = max(4, round(_THICKEST_OUTLINE * min(height, width)))
    for most in (thickest, thickest // 2):  # The border behind the outline may be narrow too.
        rows = levels[: most + 3, width // 5 : -width // 5]
        behind = numpy.median(rows[most:], axis=0)
        is_line = _differs(rows, numpy.median(rows, axis=1, keepdims=True)).mean(axis=1) < 0.25
        stands_out = is_line & (_differs(rows, behind).mean(axis=1) > 0.6)
        is_tinged = is_line & (_differs(rows, behind, _DIFFERENT // 3).mean(axis=1) > 0.6)
        # An outline may have a hair of the page outside it. Further in, a line belongs to the art.
        if stands_out[: most // 3 + 1].any() and not stands_out[most - 1]:
            return int(numpy.flatnonzero(is_tinged[:most])[-1]) + 2  # One more, for its soft rim.
    return 0


def _outlined_radius(levels: Levels, top: int, left: int) -> int:
    """Return the radius at which the top left corner is clear of its outline's arc, or 0."""
    reach = round(_LARGEST_RADIUS * min(levels.shape[:2]))
    outline = levels[:top, :reach]
    is_straight = ~_differs(outline, outline[:, -1:]).any(axis=0)
    start = int(is_straight.argmax())  # The arc has nearly ended here.
    steps = numpy.arange(round(_ARC_DEPTH * reach))
    border = numpy.median(levels[top, reach : 2 * reach], axis=0)
    outside = _differs(levels[top + steps, left + steps], border)
    first = int(outside[: len(steps) // 2].argmax())
    depth = first + int(outside[first:].argmin()) if outside[first] else 0
    return min(reach, max(round(1.4 * start) if start > 2 * left else 0, _radius_for(depth)))


def _bare_radius(levels: Levels) -> int:
    """Return the radius of a top left corner where the page shows, or 0."""
    reach = round(_LARGEST_RADIUS * min(levels.shape[:2]))
    steps = numpy.arange(round(_ARC_DEPTH * reach))
    sides = (levels[steps, steps], levels[0, :reach], levels[:reach, 0])
    depth, *lengths = (int(_differs(side, levels[0, 0]).argmax()) for side in sides)
    # The page shows in a sliver that is much longer along the sides than it is deep.
    return _radius_for(depth) if min(lengths) > 1.5 * depth else 0


def _radius_for(depth: int) -> int:
    """Return the radius of a corner that is clear of so many pixels along its diagonal."""
    return math.ceil((depth + 2.5) / _ARC_DEPTH) if depth else 0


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
