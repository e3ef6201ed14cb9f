"""Puts pieces on sheets, and draws the sheets' pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side, outline
from deckgen.palette.tones import WHITE, legible, mix
from deckgen.press import marks
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.imposition import Grid, PageSetup, Position, plan_grid

# For each layout, the pages of one sheet and the sides on each.
_PAGES = {
    "duplex": (("front",), ("back",)),
    "fold": (("front", "back"),),
    "fronts": (("front",),),
    "backs": (("back",),),
}


class Piece(NamedTuple):
    """Anything to cut out. Pieces of one shape must share their grounds, as they share edges."""

    id: str
    shape: Shape
    front: Side
    back: Side


class Placement(NamedTuple):
    """Where a side is printed, with any back offset. Pages count from 1."""

    id: str
    side: str
    page: int
    position: Position


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    pieces: Sequence[Piece]

    @property
    def shape(self) -> Shape:
        return self.pieces[0].shape

    def positions(self, side: str) -> Sequence[Position]:
        return (self.grid.fronts if side == "front" else self.grid.backs)[: len(self.pieces)]


def impose(pieces: Iterable[Piece], setup: PageSetup) -> list[Sheet]:
    """Pieces of one shape fill sheets without a break, whichever deck they belong to."""
    by_shape: dict[Shape, list[Piece]] = {}
    for piece in pieces:
        by_shape.setdefault(piece.shape, []).append(piece)
    sheets = []
    for shape, group in by_shape.items():
        grid = plan_grid(shape, setup)
        size = len(grid.fronts)
        sheets += [Sheet(grid, group[start : start + size]) for start in range(0, len(group), size)]
    return sheets


def placements(sheets: Sequence[Sheet], setup: PageSetup, first_page: int) -> Iterator[Placement]:
    for page, (_, sheet, sides) in enumerate(_printed(sheets, setup), first_page):
        for side in sides:
            for piece, position in zip(sheet.pieces, sheet.positions(side), strict=True):
                yield Placement(piece.id, side, page, position.shifted(*_offset(sides, setup)))


def sheet_pages(sheets: Sequence[Sheet], captions: Captions) -> Iterator[Page]:
    setup = captions.setup
    for number, sheet, sides in _printed(sheets, setup):
        label = captions.theme.words(
            f"sheet.{'-and-'.join(sides)}", number=number, total=len(sheets)
        )
        yield Page(setup.paper, partial(_draw_page, sheet, sides, label, captions))


def _printed(
    sheets: Sequence[Sheet], setup: PageSetup
) -> Iterator[tuple[int, Sheet, tuple[str, ...]]]:
    for number, sheet in enumerate(sheets, 1):
        for sides in _PAGES[setup.backing]:
            yield number, sheet, sides


def _offset(sides: tuple[str, ...], setup: PageSetup) -> tuple[float, float]:
    """Only a second pass through the printer can drift."""
    return setup.back_offset if sides == ("back",) else (0.0, 0.0)


def _draw_page(
    sheet: Sheet, sides: tuple[str, ...], label: str, captions: Captions, pen: Pen
) -> None:
    setup = captions.setup
    rim = marks.plan_rim(sheet.grid, setup)
    with pen.at(*_offset(sides, setup)):
        for side in sides:
            _draw_sides(pen, sheet, side, rim, setup)
        if "front" in sides:
            # Only fronts get marks between cards: on a back, a remnant would mark the card.
            _draw_cutting_guides(pen, sheet, setup)
        if len(sides) == 2:
            marks.draw_fold(pen, rim, setup, upright=sheet.grid.sideways)
        bare = sides == ("front",) and sheet.pieces[0].front.ground == WHITE
        positions = [position for side in sides for position in sheet.positions(side)]
        marks.draw_crop_marks(pen, positions, rim, setup, bled=not bare)
        marks.draw_caption_and_ruler(pen, label, captions, rim)


def _draw_sides(pen: Pen, sheet: Sheet, side: str, rim: marks.Rim, setup: PageSetup) -> None:
    sides = [piece.front if side == "front" else piece.back for piece in sheet.pieces]
    positions = sheet.positions(side)
    if sides[0].ground != WHITE:
        left, top = (setup.margin + band.room - band.bleed for band in (rim.beside, rim.above))
        block = paths.rectangle(
            left, top, setup.paper.width - 2 * left, setup.paper.height - 2 * top
        )
        grow = max(rim.beside.bleed, rim.above.bleed)
        corner = sheet.shape.width / 2 + grow if sheet.shape.round else 0
        # One path for all the grounds, so that no seam shows between neighbours.
        grounds = paths.joined(
            paths.rectangle(x - grow, y - grow, width + 2 * grow, height + 2 * grow, corner)
            for x, y, width, height, _ in positions
        )
        with pen.inside(block):
            pen.paint(grounds, sides[0].ground)
    for each, position in zip(sides, positions, strict=True):
        with pen.at(*position.centre, turn=position.turn):
            each.draw(pen)


def _draw_cutting_guides(pen: Pen, sheet: Sheet, setup: PageSetup) -> None:
    ground = sheet.pieces[0].front.ground
    colour = mix(ground, legible(ground), 0.55)
    marks.draw_crosses(pen, sheet.positions("front"), setup, colour)
    if sheet.shape.round:
        for position in sheet.positions("front"):
            with pen.at(*position.centre):
                pen.paint(outline(sheet.shape), stroke=Stroke(mix(ground, colour, 0.6), 0.15))
