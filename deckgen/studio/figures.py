"""The pictures in the row of figures, and of a user's own."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.file_types import data_uri
from deckgen.core.notes import Notes
from deckgen.core.reading import LARGEST_PICTURE, read_user_file
from deckgen.core.sizes import Shape
from deckgen.draw.pdf import Metadata, write_pdf
from deckgen.draw.pen import Page, Pen
from deckgen.draw.raster import png_bytes, rasterise
from deckgen.games.pointup.art import draw_circle
from deckgen.options.files import paths_by_kind
from deckgen.options.parsers import FIGURES
from deckgen.options.table import Options
from deckgen.pipeline.request import read_request
from deckgen.pipeline.theme import make_theme
from deckgen.studio.job import Job
from deckgen.theme.pictures import open_drawing

_FIGURE_SLOTS = ("yellow", "blue", "green", "red")


@cache
def figure_picture(name: str) -> bytes:
    """Return a PNG of a built-in figure."""
    theme = make_theme(read_request("build", Options(figure=name)), Notes())

    def draw(pen: Pen) -> None:
        draw_circle(pen, (10, 10), 9.5, 0, _FIGURE_SLOTS[FIGURES.index(name)], theme)

    return png_bytes(next(rasterise(write_pdf([Page(Shape(20, 20), draw)], Metadata()), dpi=150)))


def own_figure(job: Job) -> str:
    """Return the user's figure as it was drawn, playable or not, or "" if none can be shown."""
    with suppress(DeckgenError):  # The preview says why.
        named = (
            read_user_file(Path(each), LARGEST_PICTURE)
            for each in paths_by_kind(job.options)["figure"]
        )
        for file in job.uploads.get("figure") or named:
            return data_uri("png", png_bytes(open_drawing(file, 160, Notes())))
    return ""
