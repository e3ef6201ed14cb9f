"""Plays Point Up from pixels alone."""

import math
from collections import Counter
from typing import NamedTuple

import numpy
import shapely
from scipy import ndimage

from tests.support.pages import where

TASK_COLOURS = {"none": "#0f9fb0", "two": "#ff8a2a"}

_PAD = 40  # Pixels round a circle's box, which its opening may cut short.


class Seen(NamedTuple):
    colour: str
    x: float
    y: float
    radius: float
    heading: float
    opening: float


def find_circles(image, palette):
    """The circles in reading order."""
    found, blobs = [], []
    least = 0.0008 * min(image.shape[:2]) ** 2
    for slot, colour in palette.items():
        labels, _ = ndimage.label(where(image, colour, 2))
        for label, box in enumerate(ndimage.find_objects(labels), 1):
            if labels[box].size <= least:
                continue
            mask = ndimage.binary_fill_holes(labels[box] == label)
            if mask.sum() > least:
                blobs.append(
                    (slot, numpy.pad(mask, _PAD), box[1].start - _PAD, box[0].start - _PAD)
                )
    for slot, mask, left, top in sorted(blobs, key=lambda blob: -blob[1].sum()):
        y, x = ndimage.center_of_mass(mask)
        # What lies inside a larger circle is part of its symbol.
        if all(math.dist((left + x, top + y), circle[1:3]) > circle.radius for circle in found):
            circle = _measure(slot, mask)
            found.append(circle._replace(x=left + circle.x, y=top + circle.y))
    side = math.isqrt(len(found))
    found.sort(key=lambda circle: circle.y)
    rows = (found[start : start + side] for start in range(0, len(found), side))
    return [circle for row in rows for circle in sorted(row, key=lambda circle: circle.x)]


def _measure(slot, mask):
    # Only the points count, but one line is far quicker to make than so many points.
    edge = shapely.linestrings(numpy.argwhere(mask & ~ndimage.binary_erosion(mask))[:, ::-1])
    centre = shapely.minimum_bounding_circle(edge).centroid
    radius = shapely.minimum_bounding_radius(edge)
    angles = numpy.radians(numpy.arange(360))
    rows = numpy.rint(centre.y + 0.93 * radius * numpy.sin(angles)).astype(int)
    columns = numpy.rint(centre.x + 0.93 * radius * numpy.cos(angles)).astype(int)
    gap = ~mask[rows, columns]
    # Twice round, so that a gap across 0° is in one piece.
    runs, _ = ndimage.label(numpy.tile(gap, 2))
    widest = max(
        (run[0] for run in ndimage.find_objects(runs)), key=lambda run: run.stop - run.start
    )
    heading = math.radians((widest.start + widest.stop - 1) / 2)
    return Seen(slot, centre.x, centre.y, radius, heading, widest.stop - widest.start)


def target_of(circle, circles):
    def off_and_away(other):
        bearing = math.atan2(other.y - circle.y, other.x - circle.x)
        off = abs(math.remainder(bearing - circle.heading, math.tau))
        return off > math.radians(12), math.dist(circle[1:3], other[1:3])

    target = min((other for other in circles if other is not circle), key=off_and_away)
    assert not off_and_away(target)[0], "an opening points at nothing"
    return circles.index(target)


def assert_face_shows(card, image, palette, per_mm=None):
    circles = find_circles(image, palette)
    if "radius" in card:  # The record's order says nothing of a grid, so match them by position.
        middle = numpy.array(image.shape[1::-1]) / 2
        places = [middle + per_mm * numpy.array((each["x"], each["y"])) for each in card["circles"]]
        assert len(circles) == len(places)
        circles = [
            min(circles, key=lambda circle: math.dist(circle[1:3], place)) for place in places
        ]
        assert max(map(math.dist, (circle[1:3] for circle in circles), places)) < 0.5 * per_mm
    targets = [target_of(circle, circles) for circle in circles]
    largest = max(circle.radius for circle in circles)
    assert [circle.colour for circle in circles] == [each["colour"] for each in card["circles"]]
    assert targets == [each["points_at"] for each in card["circles"]]
    for circle, recorded in zip(circles, card["circles"], strict=True):
        assert abs(circle.radius / largest - recorded["size"]) < 0.06
        assert 40 <= circle.opening <= 100

    hits = [targets.count(index) for index in range(len(circles))]
    (leader, most), (_, next_most) = Counter(circle.colour for circle in circles).most_common(2)
    assert (hits.count(0), hits.count(2)) == (1, 1)
    assert most > next_most
    assert card["answers"] == {"none": hits.index(0), "two": hits.index(2), "colour": leader}


def task_on(image, palette, share=0.05):
    for task, colour in TASK_COLOURS.items():
        if where(image, colour).mean() > share:
            return task
    shown = (where(image, colour, 20).mean() > 0.001 for colour in palette.values())
    return "colour" if all(shown) else None
