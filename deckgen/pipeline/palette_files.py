"""Writes a palette file to edit, and a preview of real cards as each kind of vision sees them."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.core.sizes import Shape
from deckgen.core.writing import output_path, write_new_file
from deckgen.draw import paths
from deckgen.draw.pdf import Metadata, write_pdf
from deckgen.draw.pen import Page, Pen, Side, draw_as_picture
from deckgen.draw.raster import png_bytes, rasterise
from deckgen.games.table import GAMES, palette_file, validate_roles
from deckgen.palette.load import load_palette
from deckgen.palette.native import DEFAULT
from deckgen.palette.vision import VIEW_NAMES, VIEWS, simulate
from deckgen.pipeline.handout import Saved
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import make_theme
from deckgen.record.archive import write_output
from deckgen.text.fonts import HEAVY
from deckgen.theme.theme import Theme

_GAP = 4.0
_ROW = 64.0  # Its height.
_LABEL = 10.0  # Its height.

Specimen = tuple[Side, Shape]


def new_palette(name: str, source: str | None, notes: Notes) -> Path:
    palette = validate_roles(load_palette(DEFAULT if source is None else source, notes))
    path = output_path(name if name.lower().endswith(".toml") else f"{name}.toml")
    write_new_file(path, palette_file(palette))
    return path


def save_preview(request: Request, output: str) -> Saved:
    """Write the preview to a PNG or a PDF, or into a folder."""
    path = output_path(output)
    if path.suffix.lower() not in (".png", ".pdf"):
        if path.suffix and not path.is_dir():
            raise DeckgenError(f"A preview cannot be a {path.suffix} file. Use .png or .pdf.")
        path /= "palette-preview.png"
    notes = Notes(*request.notes)
    data = palette_preview(make_theme(request, notes))
    if path.suffix.lower() == ".png":
        data = png_bytes(next(rasterise(data, dpi=96)))
    write_output(path.parent, {path.name: data}, notes)
    return Saved(path, tuple(notes))


def palette_preview(theme: Theme) -> bytes:
    """Return a one-page PDF with a row of cards for each kind of vision."""
    specimens = [(side, game.shape) for game in GAMES for side in game.sample_sides(theme)]
    width = math.fsum(_ROW * shape.width / shape.height + _GAP for _, shape in specimens) + _GAP
    size = Shape(width, len(VIEWS) * (_ROW + _LABEL) + _GAP)
    return write_pdf(
        [Page(size, partial(_draw_rows, specimens, size, theme))],
        Metadata("deckgen palette preview"),
    )


def _draw_rows(specimens: Sequence[Specimen], size: Shape, theme: Theme, pen: Pen) -> None:
    pen.paint(paths.rectangle(0, 0, size.width, size.height), "#ececec")
    for row, view in enumerate(VIEWS):
        left, top = _GAP, row * (_ROW + _LABEL) + _LABEL
        pen.text(left, top - 2, VIEW_NAMES[view], theme.text_style(16, "#222222", HEAVY))
        seen = pen.recoloured(partial(simulate, view=view))
        for side, shape in specimens:
            scale = _ROW / shape.height
            with seen.at(left + scale * shape.width / 2, top + _ROW / 2, scale=scale):
                draw_as_picture(seen, side, shape)
            left += scale * shape.width + _GAP
