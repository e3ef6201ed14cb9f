"""Where cards lie on a sheet. Pure arithmetic, in millimetres from the page's top left."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Fix
from deckgen.core.sizes import CARDS, PAPERS, Shape

MARK_ROOM = 1.0  # Kept for crop marks between the cards and the margin.
CAPTION_ROOM = 4.0  # Kept on two opposite sides, for marks with the caption or the ruler.
FOLD_GAP = 5.0
# Silhouette's marks lie this far in from the page's edges, each in a square that must stay bare.
REGISTRATION_INSET, REGISTRATION_SQUARE = 10.0, 20.0

_TOLERANCE = 1e-6
_SUGGESTED_LENGTHS = (10, 5, 3, 2, 0)  # Of a bleed or a margin, to offer in place of one too large.
_NO_ROOM = {
    "bleed": N_("A bleed of {bleed:g} mm leaves no room for a {card} mm card on {paper} mm paper."),
    "margin": N_(
        "A margin of {margin:g} mm leaves no room for a {card} mm card on {paper} mm paper."
    ),
    "marks": N_("Registration leaves no room for a {card} mm card on {paper} mm paper."),
    "layout": N_("Folding leaves no room for a {card} mm card on {paper} mm paper."),
}


class PageSetup(NamedTuple):
    """How the user prints. Each field is the option of that name."""

    paper: Shape
    layout: str = "duplex"
    flip: str = "long"
    bleed: float = 0.0
    margin: float = 5.0
    back_offset: tuple[float, float] = (0.0, 0.0)
    marks: str = "crosses"

    @property
    def by_hand(self) -> bool:
        return self.layout in ("fronts", "backs")


class Position(NamedTuple):
    """A trimmed card's box, and how far its art is turned anticlockwise."""

    x: float
    y: float
    width: float
    height: float
    turn: int = 0

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.width, self.height

    def shifted(self, right: float, down: float) -> "Position":
        return Position(self.x + right, self.y + down, self.width, self.height, self.turn)


class SheetGrid(NamedTuple):
    """The positions of a sheet, before any back offset. They never move with the number of cards.

    `room` is what lies between the outermost cuts and the margin, across and down. `sideways`
    says that the sheet turns over, or folds, from left to right. A card that `fills_page` leaves
    no margin at all.
    """

    fronts: tuple[Position, ...]
    backs: tuple[Position, ...]
    room: tuple[float, float]
    sideways: bool
    fills_page: bool = False


def behind(position: Position, paper: Shape, sideways: bool) -> Position:
    """Return where a back must go to land behind `position`. The art is never mirrored."""
    if sideways:
        return position._replace(
            x=paper.width - position.x - position.width, turn=-position.turn % 360
        )
    return position._replace(
        y=paper.height - position.y - position.height, turn=(180 - position.turn) % 360
    )


def plan_grid(card: Shape, setup: PageSetup) -> SheetGrid:
    """Return the arrangement that fits the most cards; upright wins a tie."""
    if full_page := _full_page_grid(card, setup):
        return full_page
    if setup.marks == "silhouette" and setup.layout == "fold":
        raise DeckgenError(
            _("Folding would hide the registration marks."),
            "marks",
            [Fix("layout", "duplex", "another"), Fix("marks", "crosses", "another")],
        )
    grid = _best_grid(card, setup)
    if not grid.fronts:
        raise _no_room_error(card, setup)
    if setup.layout in ("duplex", "backs"):
        _check_back_offset(grid, setup)
    return grid


def _full_page_grid(card: Shape, setup: PageSetup) -> SheetGrid | None:
    """Return a grid of one if the paper is already the card's size, with or without bleed."""
    paper, sideways = setup.paper, setup.flip == "long"
    turn = 90 if card.width > card.height else 0
    width, height = sorted(card.size)
    if setup.layout == "fold":
        return None
    for bleed in (0, setup.bleed):
        if math.dist((width + 2 * bleed, height + 2 * bleed), paper.size) < 0.5:
            front = Position(
                (paper.width - width) / 2, (paper.height - height) / 2, width, height, turn
            )
            return SheetGrid(
                (front,), (behind(front, paper, sideways),), (0, 0), sideways, fills_page=True
            )
    return None


def tiled(cell: Position, shape: Shape) -> list[Position]:
    """Tile small pieces in the middle of an empty cell, where the cuts between cards miss them."""
    columns, rows = int(cell.width // shape.width), int(cell.height // shape.height)
    left = cell.x + (cell.width - columns * shape.width) / 2
    top = cell.y + (cell.height - rows * shape.height) / 2
    return [
        Position(left + column * shape.width, top + row * shape.height, shape.width, shape.height)
        for row in range(rows)
        for column in range(columns)
    ]


def _best_grid(card: Shape, setup: PageSetup) -> SheetGrid:
    flips = (False, True) if setup.layout == "fold" else (setup.flip == "long",)
    narrow, wide = MARK_ROOM, CAPTION_ROOM
    if setup.marks == "silhouette":
        narrow = max(narrow, REGISTRATION_INSET - 0.5 - setup.margin)
        wide = max(wide, REGISTRATION_INSET + REGISTRATION_SQUARE + 3 - setup.margin)
    grids = [
        _grid(card, setup, turn, sideways, reserved)
        for turn in (0, 90)
        for sideways in flips
        for reserved in ((narrow, wide), (wide, narrow))
    ]
    return max(grids, key=lambda grid: len(grid.fronts))


def _grid(
    card: Shape, setup: PageSetup, turn: int, sideways: bool, reserved: tuple[float, float]
) -> SheetGrid:
    width, height = (card.height, card.width) if turn else (card.width, card.height)
    folded = setup.layout == "fold"
    paper, margin, bleed = setup.paper, setup.margin, setup.bleed
    lefts = _card_offsets(paper.width, width, margin + reserved[0], bleed, folded and sideways)
    tops = _card_offsets(paper.height, height, margin + reserved[1], bleed, folded and not sideways)
    fronts = tuple(Position(left, top, width, height, turn) for top in tops for left in lefts)
    room = (fronts[0].x - margin, fronts[0].y - margin) if fronts else (0.0, 0.0)
    return SheetGrid(
        fronts, tuple(behind(position, paper, sideways) for position in fronts), room, sideways
    )


def _card_offsets(
    page: float, card: float, inset: float, bleed: float, halved: bool
) -> list[float]:
    """Return where cards begin on one axis: centred, or against the fold in the first half."""
    pitch = card + 2 * bleed
    space = page / 2 - FOLD_GAP - inset if halved else page - 2 * inset
    count = math.floor(space / pitch + _TOLERANCE)
    first = page / 2 - FOLD_GAP - count * pitch if halved else (page - count * pitch) / 2
    return [first + bleed + step * pitch for step in range(count)]


def _check_back_offset(grid: SheetGrid, setup: PageSetup) -> None:
    limits = [max(0, room + setup.margin - setup.bleed) for room in grid.room]
    shifts = list(zip(setup.back_offset, limits, strict=True))
    if any(abs(shift) > limit + _TOLERANCE for shift, limit in shifts):
        right, down = (
            math.copysign(min(abs(shift), math.floor(10 * limit) / 10), shift)
            for shift, limit in shifts
        )
        x, y = setup.back_offset
        cause = _("A back offset of {x:g},{y:g} mm pushes cards off the page.", x=x, y=y)
        fix = Fix("back_offset", f"{right:zg},{down:zg}", "a smaller")
        raise DeckgenError(cause, "back_offset", [fix])


def more_room(setup: PageSetup, fits: Callable[[PageSetup], bool]) -> list[Fix]:
    """Return for each option the first change to it alone with which `fits` is true."""
    papers = sorted(PAPERS.items(), key=lambda paper: paper[1].width * paper[1].height)
    candidates: list[tuple[Fix, Any]] = []
    for option in ("bleed", "margin"):
        for length in _SUGGESTED_LENGTHS:
            if length < getattr(setup, option):
                candidates.append((Fix(option, f"{length}mm", "a smaller"), length))
    candidates.append((Fix("marks", "crosses", "another"), "crosses"))
    candidates.append((Fix("layout", "duplex", "another"), "duplex"))
    candidates += [(Fix("paper", name, "a larger"), paper) for name, paper in papers]
    fixes: dict[str, Fix] = {}
    for fix, value in candidates:
        if fix.option not in fixes and fits(setup._replace(**{fix.option: value})):
            fixes[fix.option] = fix
    return list(fixes.values())


def _no_room_error(card: Shape, setup: PageSetup) -> DeckgenError:
    """Return an error that names the first setting without which the card would fit."""
    fixes = more_room(setup, lambda candidate: bool(_best_grid(card, candidate).fronts))
    values = {"card": card, "paper": setup.paper, "bleed": setup.bleed, "margin": setup.margin}
    default = PageSetup(setup.paper)
    for fix in fixes:
        is_usual_margin = fix.option == "margin" and setup.margin <= default.margin
        if fix.option in _NO_ROOM and not is_usual_margin:
            return DeckgenError(_(_NO_ROOM[fix.option], **values), fix.option, fixes)
    if _best_grid(card, default).fronts:
        defaults = (Fix("margin", "5mm"), Fix("layout", "duplex"), Fix("marks", "crosses"))
        cause = N_(
            "The bleed, margin, layout and marks together leave no room for a {card} mm card "
            "on {paper} mm paper."
        )
        return DeckgenError(
            _(cause, **values),
            "bleed" if setup.bleed else "margin",
            [*fixes, Fix("bleed", "0mm", also=defaults)],
        )
    smaller = [
        Fix("card", name, "a smaller")
        for name in ("square", "mini")
        if _best_grid(CARDS[name], setup).fronts
    ]
    return DeckgenError(
        _("There is no room for a {card} mm card on {paper} mm paper.", **values),
        "card" if setup.paper in PAPERS.values() else "paper",
        [*smaller[:1], *(fixes or [Fix("paper", kind="a larger")])],
    )
