"""Traces a picture as outlines of flat colours, which every pen can draw and recolour."""

from typing import Any

import numpy
import shapely
from PIL import Image

Array = Any
CLEAR = 255  # The label of a transparent pixel.

_MOST_COLOURS = 12
_SAME_COLOUR = 48  # In sRGB levels. Nearer colours are shading or a soft edge, and become one.
_SMALLEST_SHARE = 0.002
_TOLERANCE = 0.35  # Pixels.


def flat_colours(image: Image.Image) -> tuple[list[str], Array]:
    """Return the colours, the commonest first, and for each pixel the index of its own."""
    pixels = numpy.asarray(image).astype("int32")
    is_opaque = pixels[..., 3] > 127
    packed = (pixels[..., 0] << 16 | pixels[..., 1] << 8 | pixels[..., 2])[is_opaque]
    values, places, counts = numpy.unique(packed, return_inverse=True, return_counts=True)
    levels = numpy.stack([values >> 16, values >> 8 & 255, values & 255], axis=1)
    chosen: list[str] = []
    distances, left = [], counts.copy()
    while left.any() and len(chosen) < _MOST_COLOURS:
        distance = numpy.linalg.norm(levels - levels[index := left.argmax()], axis=1)
        near = distance < _SAME_COLOUR
        # What lies between two colours along an edge is spread over many rare values.
        if not chosen or left[distance < _SAME_COLOUR / 4].sum() > _SMALLEST_SHARE * len(packed):
            chosen.append(f"#{values[index]:06x}")
            distances.append(distance)
        left[near] = 0
    nearest = numpy.argmin(distances, axis=0)
    order = numpy.argsort(-numpy.bincount(nearest, counts), kind="stable")
    labels = numpy.full(is_opaque.shape, CLEAR, "uint8")
    labels[is_opaque] = numpy.argsort(order)[nearest][places]
    return [chosen[index] for index in order], _despeckled(labels, [*range(len(chosen)), CLEAR])


def _despeckled(labels: Array, values: list[int]) -> Array:
    """Give each pixel the commonest label round it, as soft edges leave threads of a third colour.

    Pillow's `ModeFilter` does the same, in ten times as long.
    """
    tidy, most = labels.copy(), numpy.full(labels.shape, 2, "uint8")
    for value in values:
        votes = (labels == value).view("uint8")
        for axis in (0, 1):
            votes = votes + numpy.roll(votes, 1, axis) + numpy.roll(votes, -1, axis)
        tidy[votes > most] = value
        most = numpy.maximum(most, votes)
    return tidy


def grown(mask: Array) -> Array:
    """Return the mask with each pixel's four neighbours. It must be clear along its sides."""
    shifts = (numpy.roll(mask, step, axis) for axis in (0, 1) for step in (-1, 1))
    return numpy.logical_or.reduce([mask, *shifts])


def outlines(mask: Array) -> list[Array]:
    """Return rings of points round the mask's areas. Those round holes run the other way."""
    following: dict[tuple[int, int], list[tuple[int, int]]] = {}
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    for side, (step, axis) in enumerate(((1, 0), (-1, 1), (-1, 0), (1, 1))):
        (start_x, start_y), (end_x, end_y) = corners[side : side + 2]
        for place in numpy.flatnonzero(mask & ~numpy.roll(mask, step, axis)).tolist():
            y, x = divmod(place, mask.shape[1])
            following.setdefault((x + start_x, y + start_y), []).append((x + end_x, y + end_y))
    rings = []
    for point in list(following):
        ring = []
        while following[point]:
            ring.append(point := following[point].pop())
        if len(ring) > 12:
            points = numpy.array(ring)
            smooth = numpy.mean([numpy.roll(points, step, 0) for step in range(-2, 3)], axis=0)
            rings.append(shapely.get_coordinates(shapely.LinearRing(smooth).simplify(_TOLERANCE)))
    return rings
