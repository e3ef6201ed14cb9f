"""Outlines, as PDF path operators. Angles are in degrees, clockwise from the right.

reportlab's own path object formats each number through several Python calls, which made it the
largest cost of a build. These are plain strings, joined with `+` and reused.
"""

import math
from collections.abc import Iterable
from typing import NewType

from reportlab.pdfgen.pdfgeom import bezierArc

Path = NewType("Path", str)
Point = tuple[float, float]

_HANDLE = 0.5523  # The Bézier handle that best fits a quarter circle of radius 1.


def polar(radius: float, angle: float) -> Point:
    return radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle))


def joined(paths: Iterable[Path]) -> Path:
    return Path("".join(paths))


def line(*points: Point) -> Path:
    return Path(_to(points[0], "m") + "".join(_to(point, "l") for point in points[1:]))


def polygon(*points: Point) -> Path:
    return Path(line(*points) + "h ")


def circle(x: float, y: float, radius: float) -> Path:
    return rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def centred(width: float, height: float, corner: float = 0) -> Path:
    return rectangle(-width / 2, -height / 2, width, height, corner)


def rectangle(x: float, y: float, width: float, height: float, corner: float = 0) -> Path:
    if not corner:
        return Path(f"{x:.3f} {y:.3f} {width:.3f} {height:.3f} re ")
    insets = (0, corner * (1 - _HANDLE), corner)
    left, left_handle, left_end = (f"{x + inset:.3f}" for inset in insets)
    top, top_handle, top_end = (f"{y + inset:.3f}" for inset in insets)
    right, right_handle, right_end = (f"{x + width - inset:.3f}" for inset in insets)
    bottom, bottom_handle, bottom_end = (f"{y + height - inset:.3f}" for inset in insets)
    across, down = width > 2 * corner, height > 2 * corner
    return Path(
        f"{right_end} {top} m {right_handle} {top} {right} {top_handle} {right} {top_end} c "
        + f"{right} {bottom_end} l " * down
        + f"{right} {bottom_handle} {right_handle} {bottom} {right_end} {bottom} c "
        + f"{left_end} {bottom} l " * across
        + f"{left_handle} {bottom} {left} {bottom_handle} {left} {bottom_end} c "
        + f"{left} {top_end} l " * down
        + f"{left} {top_handle} {left_handle} {top} {left_end} {top} c h "
    )


def sector(radius: float, start: float, end: float, hole: float = 0) -> Path:
    """A slice of a disc round the origin, or of a ring if there is a hole."""
    outer = _to(polar(radius, start), "m") + _arc(radius, start, end)
    inner = _to(polar(hole, end), "l") + (_arc(hole, end, start) if hole else "")
    return Path(f"{outer}{inner}h ")


def drop(radius: float, tail: float) -> Path:
    """A disc round the origin, drawn out to a point at `tail` to its left."""
    reach = 180 - math.degrees(math.acos(radius / tail))
    return Path(f"{line((-tail, 0), polar(radius, -reach))}{_arc(radius, -reach, reach)}h ")


def star(points: int, outer: float, inner: float) -> Path:
    radii = (outer, inner) * points
    return polygon(*(polar(radius, step * 180 / points - 90) for step, radius in enumerate(radii)))


def _to(point: Point, operator: str) -> str:
    return f"{point[0]:.3f} {point[1]:.3f} {operator} "


def _arc(radius: float, start: float, end: float) -> str:
    curves = bezierArc(-radius, -radius, radius, radius, start, end - start)  # type: ignore[arg-type]
    return "".join(" ".join(f"{value:.3f}" for value in curve[2:]) + " c " for curve in curves)
