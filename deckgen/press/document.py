"""Writes pages to a PDF."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfbase import pdfdoc

from deckgen.core.lengths import POINT
from deckgen.core.shapes import Shape
from deckgen.draw.fonts import BOLD
from deckgen.draw.pdf_pen import SCREEN, Inks, PdfPen
from deckgen.draw.pen import Drawing, Pen
from deckgen.draw.reportlab_private import Document
from deckgen.draw.sides import Side, draw_alone

CREATOR = "deckgen"
ATTACHMENT = "deck.json"

DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", "": "Simplex"}


class Page(NamedTuple):
    """`draw` starts at the top left corner. `label` tells it from others under its bookmark.

    `bookmarks` has the path of headings, such as part, set and game, for each thing on it.
    """

    size: Shape
    draw: Drawing
    label: str = ""
    bookmarks: tuple[tuple[str, ...], ...] = ()

    def under(self, *headings: str) -> "Page":
        """With those headings above its bookmarks. Empty ones are left out."""
        above = tuple(filter(None, headings))
        return self._replace(bookmarks=tuple((*above, *path) for path in self.bookmarks or [()]))


class About(NamedTuple):
    """What a PDF says of itself. `flip` is empty for one-sided printing."""

    title: str = "deckgen"
    subject: str = "Print-and-play cards"
    language: str = "en"
    flip: str = ""


def write_pdf(
    pages: Iterable[Page], about: About = About(), inks: Inks = SCREEN, record: bytes = b""
) -> bytes:
    """The same pages always give the same bytes."""
    buffer = BytesIO()
    canvas = Document(buffer)
    _describe(canvas, about)
    if record:
        _attach(canvas, record)
    pen = PdfPen(canvas, inks)
    marked: set[tuple[str, ...]] = set()
    for size, draw, _, bookmarks in pages:
        canvas.setPageSize((size.width / POINT, size.height / POINT))
        for path in bookmarks:
            _mark(canvas, path, marked)
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, size.height / POINT)
        draw(pen)
        canvas.showPage()
    pen.embed_fonts()
    canvas.save()
    return buffer.getvalue()


def _mark(canvas: Document, path: tuple[str, ...], marked: set[tuple[str, ...]]) -> None:
    """A bookmark for each heading on the path that has none yet."""
    for level, heading in enumerate(path):
        if path[: level + 1] not in marked:
            marked.add(path[: level + 1])
            canvas.bookmarkPage(key := str(len(marked)))
            canvas.addOutlineEntry(heading.replace(BOLD, "") or "-", key, level)


def side_page(side: Side, shape: Shape, bleed: float) -> Page:
    """One side of one card, alone on a page."""

    def draw(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            draw_alone(pen, side, shape, bleed)

    size = Shape(shape.width + 2 * bleed, shape.height + 2 * bleed)
    return Page(size, draw)


def _describe(canvas: Document, about: About) -> None:
    canvas.setTitle(about.title.replace(BOLD, ""))
    canvas.setAuthor("deckgen")
    canvas.setCreator(CREATOR)
    canvas.setSubject(about.subject)
    canvas.setCatalogEntry("Lang", pdfdoc.PDFString(about.language))
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", DUPLEX[about.flip])


def _attach(canvas: Document, record: bytes) -> None:
    """By hand, since importing pikepdf would add a fifth to the time of a build."""
    table, name = pdfdoc.PDFDictionary, pdfdoc.PDFString(ATTACHMENT)
    content = pdfdoc.PDFStream(table({"Type": "/EmbeddedFile"}), record)
    file = table({"Type": "/Filespec", "F": name, "UF": name, "EF": table({"F": content})})
    files = table({"Names": pdfdoc.PDFArray([name, canvas.stored(file)])})
    canvas.setCatalogEntry("Names", table({"EmbeddedFiles": files}))
