"""Warns of sheets that a home printer is likely to spoil."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Remark
from deckgen.palette.tones import WHITE
from deckgen.press.imposition import PageSetup, plan_grid
from deckgen.press.marks import plan_rim
from deckgen.press.sheets import Sheet

DUPLEX_MARGIN = (
    10.0  # Many printers reach no nearer to the top and bottom when they print both sides.
)
ENOUGH_BLEED = 2.0

_ART_INSET = 3.7  # On a white ground, no colour comes nearer to the cut.


def preflight(sheets: Sequence[Sheet], setup: PageSetup) -> Iterator[Remark]:
    kinds = list({sheet.shape: sheet for sheet in sheets if not sheet.grid.fills_page}.values())
    if not kinds:
        return
    _, above = _clearance(kinds, setup)
    if setup.margin + above < DUPLEX_MARGIN - 0.01:
        yield Caution(
            f"colour comes within {setup.margin + above:.1f} mm of the paper's top and bottom "
            "edges, "
            f"which many printers cannot reach. If yours cannot,",
            Fix("margin", f"{DUPLEX_MARGIN:g}mm"),
        )
    rims = [plan_rim(sheet.grid, setup) for sheet in kinds if _is_coloured(sheet)]
    bleed = min(
        (band.bleed for rim in rims for band in (rim.beside, rim.above)), default=ENOUGH_BLEED
    )
    if bleed < ENOUGH_BLEED - 0.01:
        yield Caution(
            f"the outermost cards keep only {bleed:.1f} mm of bleed, "
            "so a slip shows as a white edge. "
            "To prevent it,",
            Fix("bleed", f"{ENOUGH_BLEED:g}mm"),
        )
    elif not setup.bleed and any(_has_picture(sheet) and not sheet.shape.round for sheet in kinds):
        yield Remark(
            "The backs share their edges, so a slip shows a sliver of the next picture. "
            "To prevent it,",
            Fix("bleed", f"{ENOUGH_BLEED:g}mm"),
        )
    if _is_pushed(kinds, setup):
        yield Caution(
            "the back offset pushes art into the margin. To prevent it,",
            _room_for_offset(kinds, setup),
        )


def _is_coloured(sheet: Sheet) -> bool:
    return _has_picture(sheet) or any(sheet.ground(side) != WHITE for side in ("front", "back"))


def _has_picture(sheet: Sheet) -> bool:
    return sheet.placed[0].piece.back.cover is not None


def _clearance(sheets: Sequence[Sheet], setup: PageSetup) -> tuple[float, float]:
    """How far inside the margin all colour stays: to the left and right, and above and below."""
    beside: list[float] = []
    above: list[float] = []
    for sheet in sheets:
        rim = plan_rim(sheet.grid, setup)
        for found, band in ((beside, rim.beside), (above, rim.above)):
            found.append(
                band.room
                + (
                    -band.bleed
                    if _is_coloured(sheet)
                    else min(_ART_INSET, sheet.shape.short_side / 8)
                )
            )
    return min(beside), min(above)


def _is_pushed(sheets: Sequence[Sheet], setup: PageSetup) -> bool:
    shifts = zip(setup.back_offset, _clearance(sheets, setup), strict=True)
    return setup.layout != "fold" and any(abs(shift) > room + 0.01 for shift, room in shifts)


def _room_for_offset(sheets: Sequence[Sheet], setup: PageSetup) -> Fix:
    """A wider margin helps once it costs a row or a column, since that leaves room to spare."""
    for margin in range(int(setup.margin) + 1, 20):
        wider = setup._replace(margin=margin)
        with suppress(DeckgenError):
            if not _is_pushed(
                [sheet._replace(grid=plan_grid(sheet.shape, wider)) for sheet in sheets], wider
            ):
                return Fix("margin", f"{margin}mm")
    return Fix("layout", "fold")
