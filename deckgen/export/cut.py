"""An SVG of cut paths for each sheet, for a cutting machine."""

from collections.abc import Iterator, Sequence
from functools import partial

import shapely

from deckgen.core.errors import DeckgenError
from deckgen.core.progress import tracked
from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.export.exporting import SHEETS_FILE, Export, Format
from deckgen.press.imposition import Position

LARGEST_CORNER = 3 * SAFE_MARGIN  # A larger radius would cut into the safe area's corner.


def cut(corner: float) -> Format:
    if corner > LARGEST_CORNER:
        raise DeckgenError(
            f"Corners of {corner:g} mm would cut into the art. Use at most {LARGEST_CORNER:g} mm."
        )
    return Format("cut", partial(_write, corner), prints_cards_at_home=True)


def _write(corner: float, export: Export) -> list[str]:
    sheets, setup = export.booklet.sheets, export.booklet.setup
    digits = max(2, len(str(len(sheets))))
    for number, sheet in enumerate(tracked(sheets, "Tracing", len(sheets), export.progress), 1):
        positions = sheet.positions("front")
        elements = _circles(positions) if sheet.shape.round else _paths(positions, corner)
        path = export.scratch / f"sheet-{number:0{digits}}.svg"
        path.write_text(_svg(setup.paper, elements), encoding="utf-8", newline="\n")
    first = "Fold and glue each sheet, lay" if setup.backing == "fold" else "Lay each sheet"
    return [
        f"Each SVG has the number in the caption of its sheet in {SHEETS_FILE}.",
        f"{first} fronts up with its top left corner at the machine's origin, and cut.",
        f"Check that your software shows the drawing as {setup.paper} mm.",
    ]


def _svg(paper: Shape, elements: Iterator[str]) -> str:
    width, height = f"{paper.width:g}", f"{paper.height:g}"
    body = "".join(f"    {element}\n" for element in elements)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n'
        f'  <g fill="none" stroke="#ff0000" stroke-width="0.1">\n{body}  </g>\n</svg>\n'
    )


def _circles(positions: Sequence[Position]) -> Iterator[str]:
    for position in positions:
        x, y = position.centre
        yield f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{position.width / 2:.3f}"/>'


def _paths(positions: Sequence[Position], corner: float) -> Iterator[str]:
    across, down, arcs = [], [], []
    for position in positions:
        left, top, right, bottom = (
            position.x,
            position.y,
            position.x + position.width,
            position.y + position.height,
        )
        across += [[(left + corner, y), (right - corner, y)] for y in (top, bottom)]
        down += [[(x, top + corner), (x, bottom - corner)] for x in (left, right)]
        arcs += [
            ((right - corner, top), (right, top + corner)),
            ((right, bottom - corner), (right - corner, bottom)),
            ((left + corner, bottom), (left, bottom - corner)),
            ((left, top + corner), (left + corner, top)),
        ]
    for edges in (across, down):
        # The union drops an edge that two cards share, and the merge makes one cut of a whole row.
        lines = shapely.union_all([shapely.LineString(edge) for edge in edges], grid_size=1e-3)
        for line in shapely.get_parts(shapely.line_merge(lines)):
            yield '<path d="M {:.3f} {:.3f} L {:.3f} {:.3f}"/>'.format(*line.bounds)
    for start, end in arcs if corner else ():
        yield '<path d="M {:.3f} {:.3f} A {r:g} {r:g} 0 0 1 {:.3f} {:.3f}"/>'.format(
            *start, *end, r=corner
        )
