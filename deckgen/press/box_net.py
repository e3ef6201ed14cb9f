"""The flat pattern of a tuck box. Pure geometry, in millimetres.

        tuck
flap    lid     flap
right   back    left    front   glue
flap            flap    base
                        tuck
"""

import math
from typing import NamedTuple

import shapely

from deckgen.core.sizes import Shape
from deckgen.draw.paths import Point

_CLEARANCE = 1.5  # Added to each inner measure, so that the cards slide out.
_MIN_DEPTH = 6.0  # A thinner box cannot be folded by hand.

_GLUE_WIDTH = 8.0
_TUCK_DEPTH = 12.0
_NOTCH_RADIUS = 9.0
_GUIDE_LENGTH = 3.0  # How far the fold marks reach beyond the net.


class Panel(NamedTuple):
    """A rectangle, folded off its parent. A flap's far corners are cut back by `taper`."""

    x: float
    y: float
    width: float
    height: float
    parent: str = ""
    taper: float = 0.0

    @property
    def box(self) -> shapely.Polygon:
        return shapely.box(self.x, self.y, self.x + self.width, self.y + self.height)


class Net(NamedTuple):
    size: Shape
    panels: dict[str, Panel]
    guide: float = _GUIDE_LENGTH

    def fold(self, name: str) -> list[Point]:
        """Return the two ends of the edge between a panel and its parent."""
        panel = self.panels[name]
        parent = self.panels[panel.parent]
        left, right = max(panel.x, parent.x), min(panel.x + panel.width, parent.x + parent.width)
        top, bottom = max(panel.y, parent.y), min(panel.y + panel.height, parent.y + parent.height)
        return [(left, top), (right, bottom)]

    def _folds(self) -> list[list[Point]]:
        return [self.fold(name) for name, panel in self.panels.items() if panel.parent]

    def corners(self, name: str) -> list[Point]:
        """Return a panel's outline, starting with the two ends of any fold."""
        panel = self.panels[name]
        if not panel.parent:
            return [(x, y) for x, y in panel.box.exterior.coords[:4]]
        start, end = self.fold(name)
        length = math.dist(start, end)
        along = [(end[axis] - start[axis]) / length * panel.taper for axis in (0, 1)]
        middle = (panel.x + panel.width / 2, panel.y + panel.height / 2)
        out = [2 * middle[axis] - start[axis] - end[axis] for axis in (0, 1)]
        return [
            start,
            end,
            (end[0] + out[0] - along[0], end[1] + out[1] - along[1]),
            (start[0] + out[0] + along[0], start[1] + out[1] + along[1]),
        ]

    def notch(self) -> shapely.Polygon:
        """Return the disc over the front's top edge where a thumb reaches the tuck."""
        front = self.panels["front"]
        radius = min(_NOTCH_RADIUS, front.width / 6)
        return shapely.Point(front.x + front.width / 2, front.y - radius / 4).buffer(radius, 24)

    def fold_guides(self) -> list[list[Point]]:
        """Return each fold's line extended outside the net, so that none shows on the box."""
        width, height = self.size.size
        reach, lines = self.guide, set()
        for (x, y), (other_x, _) in self._folds():
            x, y = round(x, 4), round(y, 4)
            upright = abs(x - other_x) < 1e-3
            lines.add(
                ((x, -reach), (x, height + reach)) if upright else ((-reach, y), (width + reach, y))
            )
        net = shapely.union_all([shapely.Polygon(self.corners(name)) for name in self.panels])
        outside = shapely.MultiLineString(sorted(lines)).difference(net.buffer(0.7))
        return [[(x, y) for x, y in part.coords] for part in shapely.get_parts(outside)]

    def cuts(self) -> list[list[Point]]:
        """Return every edge that is not a fold, including the slits between flaps."""

        def edges(lines: list[list[Point]]) -> shapely.Geometry:
            return shapely.union_all([shapely.LineString(line) for line in lines], grid_size=1e-3)

        outlines = [[*(corners := self.corners(name)), corners[0]] for name in self.panels]
        straight = shapely.difference(edges(outlines), edges(self._folds()))
        notch = self.notch()
        curve = notch.exterior.intersection(self.panels["front"].box)
        cuts = shapely.line_merge(
            shapely.union_all([straight.difference(notch), curve], grid_size=1e-3)
        )
        return [[(x, y) for x, y in part.coords] for part in shapely.get_parts(cuts)]


def tuck_box(card: Shape, stack: float) -> Net:
    """Lay out a reverse tuck box: the lid hangs on the back, and the base on the front."""
    width, height, depth = (
        card.width + _CLEARANCE,
        card.height + _CLEARANCE,
        max(stack + _CLEARANCE, _MIN_DEPTH),
    )
    flap = min(depth, width / 2 - 1, 16)
    top = _TUCK_DEPTH + depth
    panels = {
        "front": Panel(2 * depth + width, top, width, height),
        "left": Panel(depth + width, top, depth, height, "front"),
        "back": Panel(depth, top, width, height, "left"),
        "right": Panel(0, top, depth, height, "back"),
        "glue": Panel(2 * (depth + width), top, min(_GLUE_WIDTH, depth - 0.5), height, "front", 3),
        "lid": Panel(depth, _TUCK_DEPTH, width, depth, "back"),
        "lid tuck": Panel(depth, 0, width, _TUCK_DEPTH, "lid", 4),
        "base": Panel(2 * depth + width, top + height, width, depth, "front"),
        "base tuck": Panel(2 * depth + width, top + height + depth, width, _TUCK_DEPTH, "base", 4),
    }
    for side in ("left", "right"):
        for end, y in (("top", top - flap), ("bottom", top + height)):
            panels[f"{side} {end} flap"] = Panel(panels[side].x, y, depth, flap, side, depth / 6)
    glue = panels["glue"]
    return Net(Shape(glue.x + glue.width, height + 2 * top), panels)


def _fit_box(card: Shape, stack: float, area: Shape, guide: float) -> Net | None:
    """Return a net that fits the area, turned or not. It opens at the card's top if that fits."""
    for orientation in (card, Shape(card.height, card.width)):
        net = tuck_box(orientation, stack)
        needed = net.size.inset(-guide)
        if needed.short_side <= area.short_side and needed.long_side <= area.long_side:
            return net._replace(guide=guide)
    return None


def plan_boxes(
    count: int, card: Shape, thickness: float, area: Shape, extra: float = 0
) -> list[tuple[int, Net]]:
    """Split cards among the fewest boxes that fit. Each also holds `extra` mm.

    The fold marks reach beyond the net, unless only a box without that fits.
    """
    for guide in (_GUIDE_LENGTH, 0):
        if _fit_box(card, thickness + extra, area, guide):
            break
    else:
        return []

    def box_for(cards: int) -> Net | None:
        return _fit_box(card, cards * thickness + extra, area, guide)

    boxes = next(boxes for boxes in range(1, count + 1) if box_for(math.ceil(count / boxes)))
    shares = [(count + index) // boxes for index in reversed(range(boxes))]
    return [(cards, net) for cards in shares if (net := box_for(cards))]
