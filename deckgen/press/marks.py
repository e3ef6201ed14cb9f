"""What a page carries besides its pieces: crop marks, the caption, a legend and the ruler."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deckgen.core.sizes import INCH, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.imposition import (
    CAPTION_ROOM,
    MARK_ROOM,
    REGISTRATION_INSET,
    REGISTRATION_SQUARE,
    PageSetup,
    Position,
    SheetGrid,
)
from deckgen.text.paragraphs import fit
from deckgen.text.typeface import SMALLEST, TextStyle, Typeface
from deckgen.text.words import Words
from deckgen.theme.theme import Theme

MARK = Stroke("#000000", 0.2)
CUT = Stroke("#000000", 0.25)

_OUTER_BLEED = 3.0
_MARK_LENGTH = 4.0
_CROSS_ARM = 1.5  # Well short of the safe margin, so a cross never touches art.
_STRIP_HEIGHT = 2.9  # The height of the caption and of the ruler.
_CLEARANCE = 0.1  # Keeps ink clear of the margin after rounding to a printer's dots.
_AMPLE_ROOM = 9.0
_MAX_CAPTION_ASCENT = 1.0  # As a share of its size.

LONG_SEED = 60  # Characters as shown. A longer seed may be cut short on small paper.

_MIN_SEED_CHARS = 8
_INVISIBLE = r"[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_UNSEEN = rf"^ | $| (?= )|(?<= ) |[^\S ]|{_INVISIBLE}|<U\+"

_LINE_HEIGHT = 3.4
_HEAD, _FOOT = 8.0, 4.0


class Captions(NamedTuple):
    """What captions are made of. `deal` is what else it takes to deal the cards again, in words."""

    decks: str
    seed: str
    deal: Sequence[str]
    setup: PageSetup
    theme: Theme

    def fitting(self, page: str, style: TextStyle, width: float, printing: bool = True) -> str:
        """Return the fullest caption for the page that fits the width, or else the briefest."""
        for caption in self._candidates(page, printing):
            if style.width(caption) <= width:
                break
        return caption

    def _candidates(self, page: str, printing: bool) -> Iterator[str]:
        how = "fold" if self.setup.layout == "fold" else f"flip-{self.setup.flip}"
        steps = (self.theme.words(f"sheet.{how}"), self.theme.words("sheet.scale"))

        def caption(seed: str, *rest: str) -> str:
            named = seed and self.theme.words("sheet.seed", seed=seed)
            parts = (self.decks, named, *self.deal, page, *rest)
            return " · ".join(filter(None, parts))

        seed = self.seed[:400] if can_be_typed(self.seed[:400], self.theme.typeface) else ""
        if not re.fullmatch(r"[A-Za-z0-9_-]*", seed):
            seed = f"“{seed}”"
        if printing:
            yield caption(seed, *steps)
        yield caption(seed)
        for letters in reversed(range(_MIN_SEED_CHARS, len(seed) - 1, _MIN_SEED_CHARS)):
            yield caption(f"{seed[:letters]}…")


def can_be_typed(seed: str, typeface: Typeface) -> bool:
    """Return whether every character of the seed shows in print as what it is."""
    return not re.search(_UNSEEN, seed) and not typeface.unprintable(seed)


class Band(NamedTuple):
    """How the room between the outermost cut and the margin is used, measured from the cut."""

    room: float
    bleed: float
    marks_end: float


class SheetMargins(NamedTuple):
    """The bands to the left and right of the cards, and those above and below them."""

    beside: Band
    above: Band
    caption_above: bool


def caption_style(theme: Theme) -> TextStyle:
    """Return the caption's style. Its strip has a fixed height, so a tall font is made smaller."""
    return theme.text_style(7 * min(1, _MAX_CAPTION_ASCENT / theme.typeface.reach[0]), "#404040")


def plan_margins(grid: SheetGrid, setup: PageSetup) -> SheetMargins:
    """Divide the room round the cards. Bleed and marks shrink to fit; the margin never does."""

    def band(room: float, captioned: bool) -> Band:
        free = room - _CLEARANCE - (_STRIP_HEIGHT if captioned else 0)
        bleed = max(setup.bleed, min(_OUTER_BLEED, free - MARK_ROOM))
        return Band(room, bleed, min(free, bleed + _MARK_LENGTH))

    beside, above = grid.room
    spare_beside, spare_above = beside - setup.bleed, above - setup.bleed
    caption_above = spare_above >= min(_AMPLE_ROOM, max(spare_beside, CAPTION_ROOM))
    if setup.marks == "silhouette":
        caption_above = above > beside
    return SheetMargins(band(beside, not caption_above), band(above, caption_above), caption_above)


def draw_crop_marks(
    pen: Pen,
    positions: Sequence[Position],
    margins: SheetMargins,
    setup: PageSetup,
    has_bleed: bool,
) -> None:
    """Draw a mark at both ends of every cut, starting where any bleed ends."""

    def spans(band: Band, page: float) -> list[tuple[float, float]]:
        cut = setup.margin + band.room
        outer, inner = cut - band.marks_end, cut - (band.bleed if has_bleed else 0)
        return [(outer, inner), (page - outer, page - inner)]

    corners = _corners(positions)
    lines = []
    for y in sorted({y for _, y in corners}):
        for start, end in spans(margins.beside, setup.paper.width):
            lines.append(paths.line((start, y), (end, y)))
    for x in sorted({x for x, _ in corners}):
        for start, end in spans(margins.above, setup.paper.height):
            lines.append(paths.line((x, start), (x, end)))
    pen.paint(paths.joined(lines), stroke=MARK)


def draw_fold(pen: Pen, margins: SheetMargins, setup: PageSetup, upright: bool) -> None:
    paper = setup.paper
    length, band = (paper.height, margins.above) if upright else (paper.width, margins.beside)
    half = length / 2 - setup.margin - band.room + band.marks_end
    with pen.at(paper.width / 2, paper.height / 2, turn=90 if upright else 0):
        pen.paint(paths.line((-half, 0), (half, 0)), stroke=MARK._replace(dashes=(2, 1.5)))


def draw_crosses(pen: Pen, positions: Sequence[Position], setup: PageSetup, colour: str) -> None:
    """Draw a cross at every corner, to guide the scissors once the sheet is in strips."""
    edge = setup.margin + _CLEARANCE
    lines = []
    for x, y in _corners(positions):
        left, right = max(x - _CROSS_ARM, edge), min(x + _CROSS_ARM, setup.paper.width - edge)
        top, bottom = max(y - _CROSS_ARM, edge), min(y + _CROSS_ARM, setup.paper.height - edge)
        lines += [paths.line((left, y), (right, y)), paths.line((x, top), (x, bottom))]
    pen.paint(paths.joined(lines), stroke=MARK._replace(colour=colour))


def draw_lines(pen: Pen, positions: Sequence[Position], stroke: Stroke) -> None:
    """Draw every cut, from one end of the cards to the other."""
    across, down = (sorted(set(values)) for values in zip(*_corners(positions), strict=True))
    lines = [paths.line((x, down[0]), (x, down[-1])) for x in across]
    lines += [paths.line((across[0], y), (across[-1], y)) for y in down]
    pen.paint(paths.joined(lines), stroke=stroke)


def draw_registration(pen: Pen, paper: Shape) -> None:
    """Draw a Silhouette machine's marks: a square, and an L at each of two other corners."""
    near, arm = REGISTRATION_INSET, REGISTRATION_SQUARE
    right, bottom = paper.width - near, paper.height - near
    pen.paint(paths.rectangle(near, near, 5, 5), MARK.colour)
    corners = (
        paths.line((right - arm, near), (right, near), (right, near + arm)),
        paths.line((near, bottom - arm), (near, bottom), (near + arm, bottom)),
    )
    pen.paint(paths.joined(corners), stroke=MARK._replace(width=0.3))


def draw_caption_and_ruler(
    pen: Pen, label: str, captions: Captions, margins: SheetMargins, offset: paths.Point
) -> None:
    """Draw them above and below the cards, or up their sides where that has more room.

    The pen has been moved by `offset`. Either is left out if that would take it off the paper.
    """
    paper, margin = captions.setup.paper, captions.setup.margin
    if margins.caption_above:
        length, depth, band, turn = paper.width, paper.height, margins.above, 0
        along, across = offset
    else:
        length, depth, band, turn = paper.height, paper.width, margins.beside, 90
        across, along = offset
    registered = captions.setup.marks == "silhouette"
    taken = REGISTRATION_INSET + REGISTRATION_SQUARE if registered else 0
    length -= 2 * (max(margin, taken, abs(along)) + 1)
    limit = depth / 2 - margin - _CLEARANCE
    outer = min(limit, limit - band.room + band.marks_end + _STRIP_HEIGHT + 1.5)
    style = caption_style(captions.theme)
    with pen.at(paper.width / 2, paper.height / 2, turn):
        text = captions.fitting(label, style._replace(size=min(style.size, SMALLEST)), length)
        nearest = limit - band.room + band.bleed + _STRIP_HEIGHT - _CLEARANCE
        above, below = (min(outer, depth / 2 - _CLEARANCE + shift) for shift in (across, -across))
        if above >= min(nearest, outer):
            fit(text, style, Shape(length, _STRIP_HEIGHT + 0.5)).draw_centred(pen, 0, 1.2 - above)
        if below >= min(nearest, outer):
            pen.stamp(draw_ruler, length, style, captions.theme.words, y=below - 0.4)


def draw_ruler(pen: Pen, room: float, style: TextStyle, words: Words) -> None:
    """Draw up to 100 mm, and 2 in beside it where there is room, centred on the origin."""
    centimetres = int(max(1, min(10, (room - style.width(" 100 mm")) // 10)))
    scales = [(10.0, centimetres, 2, f" {10 * centimetres} mm")]
    inches = " " + words("sheet.inches", count=2)
    if room > 100 + 2 * INCH + style.width(f" 100 mm{inches}") + 8:
        scales.append((INCH, 2, 4, inches))
    widths = [unit * count + style.width(label) + 8 for unit, count, _, label in scales]
    left = -(math.fsum(widths) - 8) / 2
    for (unit, count, parts, label), width in zip(scales, widths, strict=True):
        ticks = [paths.line((left, 0), (left + unit * count, 0))]
        for step in range(count * parts + 1):
            x = left + step * unit / parts
            ticks.append(paths.line((x, 0), (x, -1 if step % parts else -2)))
        pen.paint(paths.joined(ticks), stroke=Stroke(style.colour, 0.15))
        pen.text(left + unit * count, 0, label, style)
        left += width


def _corners(positions: Sequence[Position]) -> list[paths.Point]:
    corners = set()
    for left, top, width, height, _ in positions:
        for x, y in product((left, left + width), (top, top + height)):
            corners.add((round(x, 4), round(y, 4)))
    return sorted(corners)


def plain_area(setup: PageSetup) -> Shape:
    """Return the room that `draw_surround` leaves."""
    margin = setup.margin + 0.5
    return Shape(setup.paper.width - 2 * margin, setup.paper.height - 2 * margin - _HEAD - _FOOT)


def centred_area(setup: PageSetup) -> Shape:
    """Return the part of `plain_area` that is centred, and so the same on both sides.

    It stays on the paper when the back offset moves it.
    """
    area = plain_area(setup)
    right, down = (2 * max(0, abs(shift) - setup.margin) for shift in setup.back_offset)
    return Shape(area.width - right, area.height - (_HEAD - _FOOT) - down)


def draw_surround(pen: Pen, page: str, legend: str, captions: Captions) -> tuple[float, float]:
    """Draw the caption, legend and ruler, and return the centre of the room that is left."""
    paper, margin = captions.setup.paper, captions.setup.margin + 0.5
    area, style = plain_area(captions.setup), caption_style(captions.theme)
    page = f"{page} · {captions.theme.words('sheet.optional')}"
    caption = captions.fitting(page, style._replace(size=min(style.size, SMALLEST)), area.width)
    fit(caption, style, Shape(area.width, _LINE_HEIGHT)).draw_centred(
        pen, paper.width / 2, margin + 1.5
    )
    paragraph = fit(legend, style, Shape(area.width, _HEAD - 2.4))
    paragraph.draw(pen, paper.width / 2, margin + 2.9, "centre")
    with pen.at(paper.width / 2, paper.height - margin - 0.3):
        draw_ruler(pen, area.width, style, captions.theme.words)
    return paper.width / 2, margin + _HEAD + area.height / 2
