"""Paths as data. Lengths are millimetres, and angles are degrees clockwise from the right."""

import math
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

Point = tuple[float, float]


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    corner: float


class Arc(NamedTuple):
    """Part of a circle round (x, y), reached from the step before by a straight line."""

    radius: float
    start: float
    end: float
    x: float = 0
    y: float = 0

    def point(self, angle: float) -> Point:
        right, down = polar(self.radius, angle)
        return self.x + right, self.y + down


class Polyline(NamedTuple):
    steps: tuple[Point | Arc, ...]
    closed: bool


Figure = Circle | Rectangle | Polyline
Path = tuple[Figure, ...]


def polar(radius: float, angle: float) -> Point:
    return radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle))


def joined(paths: Iterable[Path]) -> Path:
    return tuple(chain.from_iterable(paths))


def line(*steps: Point | Arc) -> Path:
    return (Polyline(steps, closed=False),)


def polygon(*steps: Point | Arc) -> Path:
    return (Polyline(steps, closed=True),)


def circle(x: float, y: float, radius: float) -> Path:
    return (Circle(x, y, radius),)


def rectangle(x: float, y: float, width: float, height: float, corner: float = 0) -> Path:
    return (Rectangle(x, y, width, height, corner),)


def centred(width: float, height: float, corner: float = 0) -> Path:
    return rectangle(-width / 2, -height / 2, width, height, corner)


def sector(radius: float, start: float, end: float, hole: float = 0) -> Path:
    """Return a slice of a disc round the origin, or of a ring if there is a hole."""
    return polygon(Arc(radius, start, end), Arc(hole, end, start) if hole else (0, 0))


def star(points: int, outer: float, inner: float) -> Path:
    radii = (outer, inner) * points
    return polygon(*(polar(radius, step * 180 / points - 90) for step, radius in enumerate(radii)))
