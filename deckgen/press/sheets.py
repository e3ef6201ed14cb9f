"""Puts pieces on sheets, and draws the sheets' pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from deckgen.core.colours import WHITE, legible, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Side, Stroke, outline
from deckgen.press import marks
from deckgen.press.imposition import PageSetup, Position, SheetGrid, behind, plan_grid, tiled
from deckgen.press.marks import Captions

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
    headings: tuple[str, ...] = ()  # Its bookmark.
    is_optional: bool = False


class Placement(NamedTuple):
    """Where a side is printed, with any back offset. Pages count from 1."""

    id: str
    side: str
    page: int
    position: Position


class Placed(NamedTuple):
    piece: Piece
    front: Position
    back: Position

    def on(self, side: str) -> tuple[Side, Position]:
        return (self.piece.front, self.front) if side == "front" else (self.piece.back, self.back)


class Sheet(NamedTuple):
    """One sheet's pieces. The smaller `tokens` take up `token_cells` cells after `placed`."""

    grid: SheetGrid
    placed: Sequence[Placed]
    tokens: Sequence[Placed] = ()
    token_cells: int = 0

    @property
    def shape(self) -> Shape:
        return self.placed[0].piece.shape

    @property
    def is_optional(self) -> bool:
        return all(each.piece.is_optional for each in self.placed)

    def ground(self, side: str) -> str:
        return self.placed[0].on(side)[0].ground

    def cells(self, side: str) -> Sequence[Position]:
        cells = self.grid.fronts if side == "front" else self.grid.backs
        return cells[: len(self.placed) + self.token_cells]


def impose(pieces: Iterable[Piece], setup: PageSetup, tokens: Sequence[Piece] = ()) -> list[Sheet]:
    """Fill sheets with pieces of one shape without a break, whichever deck they belong to.

    The `tokens` pieces join a part-filled sheet if all of them fit there.
    """
    by_shape: dict[Shape, list[Piece]] = {}
    for piece in pieces:
        by_shape.setdefault(piece.shape, []).append(piece)
    sheets = []
    for shape, group in by_shape.items():
        grid = plan_grid(shape, setup)
        for start in range(0, len(group), len(grid.fronts)):
            batch = group[start : start + len(grid.fronts)]
            sheets.append(Sheet(grid, list(map(Placed, batch, grid.fronts, grid.backs))))
    if not tokens:
        return sheets
    for index, sheet in reversed(list(enumerate(sheets))):
        if with_tokens := _add_tokens(sheet, tokens, setup):
            return [*sheets[:index], with_tokens, *sheets[index + 1 :]]
    return sheets + impose(tokens, setup)


def _add_tokens(sheet: Sheet, tokens: Sequence[Piece], setup: PageSetup) -> Sheet | None:
    fronts: list[Position] = []
    for token_cells, cell in enumerate(sheet.grid.fronts[len(sheet.placed) :], 1):
        fronts += tiled(cell, tokens[0].shape)
        if len(fronts) >= len(tokens):
            backs = (behind(front, setup.paper, sheet.grid.sideways) for front in fronts)
            return sheet._replace(
                tokens=list(map(Placed, tokens, fronts, backs)), token_cells=token_cells
            )
    return None


def placements(sheets: Sequence[Sheet], setup: PageSetup, first_page: int) -> Iterator[Placement]:
    for page, (_, sheet, sides) in enumerate(_page_order(sheets, setup), first_page):
        for side in sides:
            for each in (*sheet.placed, *sheet.tokens):
                _, position = each.on(side)
                yield Placement(each.piece.id, side, page, position.shifted(*_offset(sides, setup)))


def sheet_pages(sheets: Sequence[Sheet], captions: Captions) -> Iterator[Page]:
    setup = captions.setup
    for number, sheet, sides in _page_order(sheets, setup):
        label = captions.theme.words(
            f"sheet.{'-and-'.join(sides)}", number=number, total=len(sheets)
        )
        if sheet.is_optional:
            label += f" · {captions.theme.words('sheet.optional')}"
        bookmarks = dict.fromkeys(each.piece.headings for each in (*sheet.placed, *sheet.tokens))
        yield Page(
            setup.paper, partial(_draw_page, sheet, sides, label, captions), label, tuple(bookmarks)
        )


def _page_order(
    sheets: Sequence[Sheet], setup: PageSetup
) -> Iterator[tuple[int, Sheet, tuple[str, ...]]]:
    for number, sheet in enumerate(sheets, 1):
        for sides in _PAGES[setup.layout]:
            yield number, sheet, sides


def _offset(sides: tuple[str, ...], setup: PageSetup) -> tuple[float, float]:
    """Return the page's offset. Only a second pass through the printer can drift."""
    return setup.back_offset if sides == ("back",) else (0.0, 0.0)


def _draw_page(
    sheet: Sheet, sides: tuple[str, ...], label: str, captions: Captions, pen: Pen
) -> None:
    setup = captions.setup
    margins = marks.plan_margins(sheet.grid, setup)
    with pen.at(*_offset(sides, setup)):
        for side in sides:
            _draw_grounds(pen, sheet, side, margins, setup)
            _draw_covers(pen, sheet, side, margins, setup)
            for each in (*sheet.placed, *sheet.tokens):
                art, position = each.on(side)
                with pen.at(*position.centre, turn=position.turn):
                    art.draw(pen)
        if sheet.grid.fills_page:
            return
        if len(sides) == 2:
            marks.draw_fold(pen, margins, setup, upright=sheet.grid.sideways)
        if setup.marks in ("crosses", "edges", "lines"):
            if "front" in sides:
                _draw_cutting_guides(pen, sheet, setup)
            cells = [cell for side in sides for cell in sheet.cells(side)]
            # A back that drifts would carry a remnant of a mark that reached its cut.
            bare = sides == ("front",) and sheet.ground("front") == WHITE
            pen.stamp(marks.draw_crop_marks, tuple(cells), margins, setup, not bare)
        elif setup.marks == "silhouette" and "front" in sides:
            marks.draw_registration(pen, setup.paper)
        marks.draw_caption_and_ruler(pen, label, captions, margins, _offset(sides, setup))


def _draw_grounds(
    pen: Pen, sheet: Sheet, side: str, margins: marks.SheetMargins, setup: PageSetup
) -> None:
    ground, paper = sheet.ground(side), setup.paper
    if ground == WHITE:
        return
    if sheet.grid.fills_page:
        pen.paint(paths.rectangle(-10, -10, paper.width + 20, paper.height + 20), ground)
        return
    grow = max(margins.beside.bleed, margins.above.bleed)
    corner = sheet.shape.width / 2 + grow if sheet.shape.round else 0
    # One path for all the grounds, so that no seam shows between neighbours.
    grounds = paths.joined(
        paths.rectangle(
            x - grow,
            y - grow,
            width + 2 * grow,
            height + 2 * grow,
            corner if index < len(sheet.placed) else 0,
        )
        for index, (x, y, width, height, _) in enumerate(sheet.cells(side))
    )
    with pen.clip(_bleed_area(margins, setup)):
        pen.paint(grounds, ground)


def _bleed_area(margins: marks.SheetMargins, setup: PageSetup) -> paths.Path:
    """Return the outline of all the cards, with their outer bleed."""
    left, top = (setup.margin + band.room - band.bleed for band in (margins.beside, margins.above))
    return paths.rectangle(left, top, setup.paper.width - 2 * left, setup.paper.height - 2 * top)


def _draw_covers(
    pen: Pen, sheet: Sheet, side: str, margins: marks.SheetMargins, setup: PageSetup
) -> None:
    """Draw pictures as far as the outer bleed, and then again over their neighbours' overlap."""
    placed = [each.on(side) for each in sheet.placed]
    if not any(art.cover for art, _ in placed):
        return

    def draw_ground(pen: Pen, bleed: float) -> None:
        pen.paint(paths.centred(*sheet.shape.inset(-bleed).size), sheet.ground(side))

    covers = [(art.cover or draw_ground, position) for art, position in placed]
    outer, area = max(margins.beside.bleed, margins.above.bleed), _bleed_area(margins, setup)
    if sheet.grid.fills_page:
        outer, area = setup.bleed + 3, paths.rectangle(-10, -10, *setup.paper.inset(-10).size)
    with pen.clip(area):
        for bleed, (cover, position) in product((outer, setup.bleed), covers):
            with pen.at(*position.centre, turn=position.turn):
                cover(pen, bleed)


def _draw_cutting_guides(pen: Pen, sheet: Sheet, setup: PageSetup) -> None:
    """Draw marks between the cards. Only fronts get them: on a back, a remnant marks the card."""
    ground, cells = sheet.ground("front"), sheet.cells("front")
    colour = mix(ground, legible(ground), 0.55)
    faint = Stroke(mix(ground, colour, 0.6), 0.15)
    if setup.marks == "crosses":
        pen.stamp(marks.draw_crosses, tuple(cells), setup, colour)
    elif setup.marks == "lines":
        marks.draw_lines(pen, cells, Stroke(colour, 0.15))
    # No mark in the margin leads to a round edge, or to a small piece inside a cell.
    pen.paint(paths.joined(paths.rectangle(*each.front.box) for each in sheet.tokens), stroke=faint)
    if sheet.shape.round:
        for each in sheet.placed:
            with pen.at(*each.front.centre):
                pen.paint(outline(sheet.shape), stroke=faint)
