"""Plays cards of figures from their pixels, knowing only what the drawing looks like."""

import math
from io import BytesIO
from itertools import product

import numpy
import resvg_py
import shapely
from PIL import Image
from scipy import ndimage

from tests.support.pages import where
from tests.support.player import Seen

_STEPS = 180


def _polar(mask):
    """The smallest disc round the mask, and the mask in rings and angles within it."""
    edge = shapely.linestrings(numpy.argwhere(mask & ~ndimage.binary_erosion(mask))[:, ::-1])
    centre = shapely.minimum_bounding_circle(edge).centroid
    radius = shapely.minimum_bounding_radius(edge)
    angles = numpy.linspace(0, math.tau, _STEPS, endpoint=False)
    radii = radius * numpy.linspace(0.1, 1, 30)[:, None]
    places = centre.y + radii * numpy.sin(angles), centre.x + radii * numpy.cos(angles)
    return centre.x, centre.y, radius, ndimage.map_coordinates(mask * 1.0, places, order=1)


def silhouette(svg, facing="right"):
    png = resvg_py.svg_to_bytes(svg_path=str(svg), width=300)
    mask = numpy.asarray(Image.open(BytesIO(bytes(png))).getchannel("A")) > 127
    return _polar(ndimage.binary_fill_holes(mask[:, ::-1] if facing == "left" else mask))[-1]


def find_figures(image, palette, known):
    """Each figure on a white card, and whether it is the mirror image of the `known` silhouette."""
    labels, count = ndimage.label(ndimage.binary_fill_holes(~where(image, "#ffffff", 40)))
    for label, box in zip(range(1, count + 1), ndimage.find_objects(labels), strict=True):
        mask = labels[box] == label
        areas = {slot: where(image[box], each, 2)[mask].sum() for slot, each in palette.items()}
        if max(areas.values()) < 0.25 * mask.sum():
            continue
        x, y, radius, rings = _polar(mask)
        mirrored = numpy.roll(known[:, ::-1], 1, axis=1)
        _error, step, is_mirrored = min(
            (abs(numpy.roll(mirrored if flip else known, step, 1) - rings).sum(), step, flip)
            for step, flip in product(range(_STEPS), (False, True))
        )
        place = box[1].start + x, box[0].start + y
        yield (
            Seen(max(areas, key=areas.get), *place, radius, math.tau * step / _STEPS, 0),
            is_mirrored,
        )
