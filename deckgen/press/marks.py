"""What a sheet carries besides cards: crop marks, the caption and the ruler."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.core.lengths import INCH
from deckgen.draw import paths
from deckgen.draw.fonts import Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.captions import Captions
from deckgen.press.imposition import CAPTION_ROOM, MARK_ROOM, Grid, PageSetup, Position

MARK = Stroke("#000000", 0.2)
SMALL = Type(7, "#404040")

_OUTER_BLEED = 3.0
_MARK_LENGTH = 4.0
_CROSS_ARM = 1.5  # Well short of the safe margin, so a cross never touches art.
_STRIP = 2.9  # The height of the caption and of the ruler.
_SPARE = 0.1  # Keeps ink clear of the margin after rounding to a printer's dots.
_ROOMY = 9.0
_SMALLEST_CAPTION = 5.0


class Rim(NamedTuple):
    """How the room round the cards is shared out. Pairs are across and down, from the cut."""

    bleed: tuple[float, float]
    marks_end: tuple[float, float]
    caption_axis: int


def plan_rim(grid: Grid, setup: PageSetup) -> Rim:
    """Where room is short, the outer bleed and the marks give way; the margin never does."""
    across, down = (room - setup.bleed for room in grid.room)
    caption_axis = 1 if down >= _ROOMY or down >= max(across, CAPTION_ROOM) else 0
    free = [room - _SPARE - _STRIP * (axis == caption_axis) for axis, room in enumerate(grid.room)]
    bleed = [max(setup.bleed, min(_OUTER_BLEED, room - MARK_ROOM)) for room in free]
    ends = [min(room, start + _MARK_LENGTH) for room, start in zip(free, bleed, strict=True)]
    return Rim((bleed[0], bleed[1]), (ends[0], ends[1]), caption_axis)


def draw_crop_marks(
    pen: Pen,
    positions: Sequence[Position],
    grid: Grid,
    setup: PageSetup,
    starts: tuple[float, float],
) -> None:
    """A mark at both ends of every cut, from `starts` outwards."""
    ends = plan_rim(grid, setup).marks_end
    sizes = (setup.paper.width, setup.paper.height)
    corners = _corners(positions)
    lines = []
    for axis in (0, 1):
        edge = setup.margin + grid.room[axis]
        near = (edge - ends[axis], edge - starts[axis])
        for cut in sorted({corner[1 - axis] for corner in corners}):
            for span in (near, [sizes[axis] - each for each in near]):
                lines.append(paths.line(*((cut, each) if axis else (each, cut) for each in span)))
    pen.paint(paths.joined(lines), stroke=MARK)


def draw_crosses(pen: Pen, positions: Sequence[Position], setup: PageSetup, colour: str) -> None:
    """A small cross at every corner still guides the scissors once the sheet is in strips."""
    rim = setup.margin + _SPARE
    lines = []
    for x, y in _corners(positions):
        left, right = max(x - _CROSS_ARM, rim), min(x + _CROSS_ARM, setup.paper.width - rim)
        top, bottom = max(y - _CROSS_ARM, rim), min(y + _CROSS_ARM, setup.paper.height - rim)
        lines += [paths.line((left, y), (right, y)), paths.line((x, top), (x, bottom))]
    pen.paint(paths.joined(lines), stroke=MARK._replace(colour=colour))


def draw_caption_and_ruler(pen: Pen, label: str, captions: Captions, grid: Grid) -> None:
    """Above and below the cards, or up their sides where that has more room."""
    setup = captions.setup
    rim, paper = plan_rim(grid, setup), setup.paper
    axis = rim.caption_axis
    length, depth = (paper.width, paper.height) if axis else (paper.height, paper.width)
    length -= 2 * (setup.margin + 1)
    limit = depth / 2 - setup.margin - _SPARE
    outer = min(limit, limit - grid.room[axis] + rim.marks_end[axis] + _STRIP + 1.5)
    with pen.at(paper.width / 2, paper.height / 2, turn=0 if axis else 90):
        text = captions.fitting(label, SMALL._replace(size=_SMALLEST_CAPTION), length)
        pen.text(0, 2 - outer, text, SMALL.fitted(text, length), "centre")
        pen.stamp(("ruler", length), lambda pen: draw_ruler(pen, length, SMALL), 0, outer - 0.4)


def draw_ruler(pen: Pen, room: float, style: Type) -> None:
    """Centred on the origin: up to 100 mm, and 2 in beside it where there is room."""
    centimetres = int(max(1, min(10, (room - style.width(" 100 mm")) // 10)))
    scales = [(10.0, centimetres, 2, f" {10 * centimetres} mm")]
    if room > 100 + 2 * INCH + style.width(" 100 mm 2 in") + 8:
        scales.append((INCH, 2, 4, " 2 in"))
    widths = [unit * count + style.width(label) + 8 for unit, count, _, label in scales]
    left = -(sum(widths) - 8) / 2
    for (unit, count, parts, label), width in zip(scales, widths, strict=True):
        ticks = [paths.line((left, 0), (left + unit * count, 0))]
        for step in range(count * parts + 1):
            x = left + step * unit / parts
            ticks.append(paths.line((x, 0), (x, -1 if step % parts else -2)))
        pen.paint(paths.joined(ticks), stroke=Stroke(style.colour, 0.15))
        pen.text(left + unit * count, 0, label, style)
        left += width


def _corners(positions: Sequence[Position]) -> list[paths.Point]:
    return sorted(
        {
            (round(x, 4), round(y, 4))
            for position in positions
            for x in (position.x, position.x + position.width)
            for y in (position.y, position.y + position.height)
        }
    )
