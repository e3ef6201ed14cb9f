"""Writes pages to a PDF."""

import threading
import zlib
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from deckgen.core.lengths import POINT
from deckgen.core.shapes import Shape
from deckgen.draw.fonts import REGULAR
from deckgen.draw.pdf_pen import Inks, PdfPen
from deckgen.draw.pen import Drawing, Pen
from deckgen.draw.reportlab_private import document_of
from deckgen.draw.sides import Side, draw_alone
from deckgen.palette.tones import channels
from deckgen.theme.typefaces import bundled_font

CREATOR = "deckgen"
ATTACHMENT = "deck.json"

# Documents share the font objects, which keep a file position while they are subset.
_ONE_AT_A_TIME = threading.RLock()

DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", "": "Simplex"}


class Page(NamedTuple):
    """`draw` starts at the top left corner. `label` says what it is, unless it is blank."""

    size: Shape
    draw: Drawing
    label: str = ""


class _QuickFlate(pdfdoc.PDFStreamFilterZCompress):
    """Half the time of zlib's usual level, for streams that are a tenth larger."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, 3)


def write_pdf(
    pages: Iterable[Page],
    title: str = "deckgen",
    flip: str = "",
    inks: Inks = channels,
    record: bytes = b"",
) -> bytes:
    """The same pages always give the same bytes. `flip` is empty for one-sided printing."""
    with _ONE_AT_A_TIME:
        # Without an initial font of ours, unembedded Helvetica gets into the file.
        buffer = BytesIO()
        canvas = Canvas(
            buffer,
            invariant=True,
            pageCompression=0,
            pdfVersion=(1, 7),
            initialFontName=bundled_font(REGULAR).glyphs.fontName,  # type: ignore[arg-type]
        )
        # reportlab's own page compression adds ASCII85, which is slow and a quarter larger, and
        # can be turned off only for the whole process.
        document_of(canvas).defaultStreamFilters = [_QuickFlate()]
        _describe(canvas, title, flip)
        if record:
            _attach(canvas, record)
        pen = PdfPen(canvas, inks)
        for size, draw, _ in pages:
            canvas.setPageSize((size.width / POINT, size.height / POINT))
            canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, size.height / POINT)
            draw(pen)
            canvas.showPage()
        canvas.save()
        return buffer.getvalue()


def side_page(side: Side, shape: Shape, bleed: float) -> Page:
    """One side of one card, alone on a page."""

    def draw(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            draw_alone(pen, side, size)

    size = Shape(shape.width + 2 * bleed, shape.height + 2 * bleed)
    return Page(size, draw)


def _describe(canvas: Canvas, title: str, flip: str) -> None:
    canvas.setTitle(title)
    canvas.setAuthor("deckgen")
    canvas.setCreator(CREATOR)
    canvas.setSubject("Print-and-play cards")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", DUPLEX[flip])


def _attach(canvas: Canvas, record: bytes) -> None:
    """By hand, since importing pikepdf would add a fifth to the time of a build."""
    table, name = pdfdoc.PDFDictionary, pdfdoc.PDFString(ATTACHMENT)
    content = pdfdoc.PDFStream(table({"Type": "/EmbeddedFile"}), record)
    file = table({"Type": "/Filespec", "F": name, "UF": name, "EF": table({"F": content})})
    files = table({"Names": pdfdoc.PDFArray([name, document_of(canvas).Reference(file)])})
    canvas.setCatalogEntry("Names", table({"EmbeddedFiles": files}))
