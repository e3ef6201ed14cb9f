"""A file of cuts for each sheet, for a cutting machine."""

from collections.abc import Iterator, Sequence

import shapely

from deckgen.core.errors import DeckgenError, choose
from deckgen.core.i18n import N_, _
from deckgen.core.iteration import with_progress
from deckgen.core.notes import Note
from deckgen.core.sizes import SAFE_MARGIN, Shape, read_length
from deckgen.draw import paths
from deckgen.draw.paths import Arc, Point
from deckgen.draw.svg_pen import path_data
from deckgen.export.writer import SHEETS_FILE, Export, Writer
from deckgen.press.imposition import PageSetup
from deckgen.press.sheets import Placed

LARGEST_CORNER = 3 * SAFE_MARGIN  # A larger radius would cut into the safe area's corner.

Cut = tuple[Point, Point] | Arc


class CutWriter(Writer):
    choices = ("corner_radius", "format")
    name = "cut"
    prints_at_home = True

    def __init__(self, corner_radius: str | float = 0, format: str = "svg") -> None:
        self._corner = read_length(str(corner_radius))
        self._format = choose(N_("format"), format, ("svg", "dxf"))
        if self._corner > LARGEST_CORNER:
            raise DeckgenError(
                f"Corners of {self._corner:g} mm would cut into the art. "
                f"Use at most {LARGEST_CORNER:g} mm."
            )

    def write(self, export: Export) -> list[Note]:
        sheets, setup = export.booklet.sheets, export.run.request.setup
        digits = max(2, len(str(len(sheets))))
        serialise = _to_svg if self._format == "svg" else _to_dxf
        tracked = with_progress(sheets, "Tracing", len(sheets), export.run.progress)
        for number, sheet in enumerate(tracked, 1):
            cuts: list[Cut] = []
            for group in filter(None, (sheet.placed, sheet.tokens)):
                cuts += _trace(group, self._corner)
            path = export.scratch / f"sheet-{number:0{digits}}.{self._format}"
            path.write_text(serialise(setup.paper, cuts), "utf-8", newline="\n")
        return _advice(self._format, setup)


def _advice(ending: str, setup: PageSetup) -> list[Note]:
    if setup.marks == "silhouette":
        placing = _("Turn registration marks on, 10 mm in from each edge and 20 mm long, and cut.")
    elif setup.layout == "fold":
        placing = _(
            "Fold and glue each sheet, "
            "lay it fronts up with its top left corner at the machine's origin, and cut."
        )
    else:
        placing = _(
            "Lay each sheet fronts up with its top left corner at the machine's origin, and cut."
        )
    return [
        _(
            "Each {format} has the number in the caption of its sheet in {file}.",
            format=ending.upper(),
            file=SHEETS_FILE,
        ),
        _(
            "Check that your software shows the drawing at its true size, on a {paper} mm page.",
            paper=setup.paper,
        ),
        placing,
    ]


def _trace(group: Sequence[Placed], corner: float) -> Iterator[Cut]:
    """Yield the cuts round pieces that all have one shape."""
    shape = group[0].piece.shape
    if shape.round:
        for each in group:
            for start in (0, 180):
                yield Arc(shape.width / 2, start, start + 180, *each.front.centre)
        return
    corner = min(corner, 0.16 * shape.short_side)  # A token cannot take a card's corners.
    across, down = [], []
    for left, top, width, height, _turn in (each.front for each in group):
        right, bottom = left + width, top + height
        across += [[(left + corner, y), (right - corner, y)] for y in (top, bottom)]
        down += [[(x, top + corner), (x, bottom - corner)] for x in (left, right)]
        if corner:
            yield Arc(corner, 0, 90, right - corner, bottom - corner)
            yield Arc(corner, 90, 180, left + corner, bottom - corner)
            yield Arc(corner, 180, 270, left + corner, top + corner)
            yield Arc(corner, 270, 360, right - corner, top + corner)
    for edges in (across, down):
        # The union drops an edge that two cards share, and the merge makes one cut of a whole row.
        lines = shapely.union_all([shapely.LineString(edge) for edge in edges], grid_size=1e-3)
        for line in shapely.get_parts(shapely.line_merge(lines)):
            yield line.bounds[:2], line.bounds[2:]


def _to_svg(paper: Shape, cuts: Sequence[Cut]) -> str:
    """Write one compound path, since Cricut's software rearranges separate ones."""
    path = paths.joined(
        paths.line(cut) if isinstance(cut, Arc) else paths.line(*cut) for cut in cuts
    )
    width, height = f"{paper.width:g}", f"{paper.height:g}"
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n'
        f'  <path fill="none" stroke="#ff0000" stroke-width="0.1" d="{path_data(path)}"/>\n</svg>\n'
    )


def _to_dxf(paper: Shape, cuts: Sequence[Cut]) -> str:
    """Write DXF release 12, the plainest kind. Its y runs upwards, and its angles anticlockwise."""
    pairs: list[tuple[int, object]] = [
        (0, "SECTION"),
        (2, "HEADER"),
        (9, "$ACADVER"),
        (1, "AC1009"),
    ]
    pairs += [(9, "$INSUNITS"), (70, 4), (9, "$LIMMIN"), (10, 0), (20, 0)]  # 4 is millimetres.
    pairs += [(9, "$LIMMAX"), (10, paper.width), (20, paper.height)]
    pairs += [(0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for cut in cuts:
        if isinstance(cut, Arc):
            pairs += [
                (0, "ARC"),
                (8, "CUT"),
                (10, cut.x),
                (20, paper.height - cut.y),
                (40, cut.radius),
            ]
            pairs += [(50, 360 - cut.end), (51, 360 - cut.start)]
        else:
            (x, y), (end_x, end_y) = cut
            pairs += [(0, "LINE"), (8, "CUT"), (10, x), (20, paper.height - y)]
            pairs += [(11, end_x), (21, paper.height - end_y)]
    pairs += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(
        f"{code}\n{round(value, 4) if isinstance(value, float) else value}\n"
        for code, value in pairs
    )
