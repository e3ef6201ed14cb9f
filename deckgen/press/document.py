"""Writes pages to a PDF."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfbase import pdfdoc

from deckgen.core.lengths import POINT
from deckgen.draw.fonts import BOLD
from deckgen.draw.pdf_pen import SCREEN, Inks, PdfPen
from deckgen.draw.reportlab_private import Document
from deckgen.draw.sides import Page

CREATOR = "deckgen"
ATTACHMENT = "deck.json"

DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", "": "Simplex"}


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
