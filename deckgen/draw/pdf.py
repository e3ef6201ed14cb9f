"""Writes pages to a PDF.

The pen writes the operators itself: reportlab's path and text objects format each number through
several Python calls, which would be the largest cost of a build. Numbers are formatted with `z`,
because the caches take 0.0 and -0.0 for one key, and the bytes must not depend on which came first.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.pdfgeom import bezierArc

from deckgen.core.colours import to_rgb
from deckgen.core.sizes import POINT
from deckgen.draw.paths import Arc, Circle, Figure, Path, Point, Polyline
from deckgen.draw.pdf_fonts import PdfFont
from deckgen.draw.pen import Bitmap, Page, Pen, Stroke
from deckgen.draw.reportlab_private import Document
from deckgen.text.fonts import Face
from deckgen.text.typeface import ALIGNED, BOLD, Align, TextRun, TextStyle

if TYPE_CHECKING:
    from PIL.Image import Image

CREATOR = "deckgen"
ATTACHMENT = "deck.json"

DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge", "": "Simplex"}


class Inks(NamedTuple):
    """How colours are written: as three RGB values, or as four amounts of ink."""

    convert_colour: Callable[[str], tuple[float, ...]] = to_rgb
    convert_picture: Callable[["Image"], "Image"] = lambda image: image


RGB_INKS = Inks()
_JPEG_QUALITY = 88
_CURVE = 6 * "{:z.3f} " + "c "
_HANDLE = 0.5523  # The Bézier handle that best fits a quarter circle of radius 1.


class _RestoreState(AbstractContextManager[None]):
    """Ends what a `q` began. A page has hundreds, and a generator for each would be slower."""

    def __init__(self, canvas: Document) -> None:
        self._canvas = canvas

    def __exit__(self, *error: object) -> None:
        self._canvas.addLiteral("Q")


class PdfPen(Pen):
    def __init__(self, canvas: Document, inks: Inks = RGB_INKS) -> None:
        self._canvas = canvas
        self._restore = _RestoreState(canvas)
        self._inks = inks
        self._forms: dict[Hashable, str] = {}
        self._fonts: dict[Face, PdfFont] = {}
        self._runs: dict[Hashable, str] = {}

    def at(self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1) -> _RestoreState:
        self._canvas.addLiteral(_push_transform(x, y, turn, scale))
        return self._restore

    def clip(self, path: Path) -> _RestoreState:
        self._canvas.addLiteral(f"q {''.join(map(_format_figure, path))}W n")
        return self._restore

    def paint(self, path: Path, fill: str | None = None, stroke: Stroke | None = None) -> None:
        state = f"{self._colour(fill)} " if fill else ""
        if stroke:
            dashes = " ".join(f"{dash:z.2f}" for dash in stroke.dashes)
            state += f"{self._colour(stroke.colour).upper()} {stroke.width:z.3f} w "
            state += f"[{dashes}] 0 d {int(stroke.round_ends)} J 1 j "
        if path:
            operator = "B" if fill and stroke else "f" if fill else "S"
            self._canvas.addLiteral(state + "".join(map(_format_figure, path)) + operator)

    def text(self, x: float, y: float, text: str, style: TextStyle, align: Align = "left") -> None:
        x -= style.width(text) * ALIGNED[align]
        operators = " ".join([self._show_run(run, style.size) for run in style.runs(text)])
        place = f"{POINT:.6f} 0 0 {-POINT:.6f} {x:z.3f} {y:z.3f} Tm"
        self._canvas.addLiteral(f"{self._colour(style.colour)} BT {place} {operators} ET")

    def embed_fonts(self) -> None:
        """Embed the glyphs that were used. Call it once all is drawn."""
        for font in self._fonts.values():
            font.embed(self._canvas)

    def _show_run(self, run: TextRun, size: float) -> str:
        key = run.text, run.font, run.rtl, size
        if key not in self._runs:
            self._runs[key] = self._font(run.font.face).show(run, size * run.font.scale)
        return self._runs[key]

    def _font(self, face: Face) -> PdfFont:
        if face not in self._fonts:
            self._fonts[face] = PdfFont(face, f"F{len(self._fonts)}")
        return self._fonts[face]

    def picture(self, bitmap: Bitmap, width: float, height: float) -> None:
        key = bitmap, self._filters
        if key not in self._forms:
            image = bitmap.recoloured(self._filter_colour) if self._filters else bitmap.image
            stream = _image_stream(self._inks.convert_picture(image), bitmap.is_photograph)
            self._forms[key] = self._canvas.add_art(stream)
        transform = f"q {width:.4f} 0 0 {-height:.4f} {-width / 2:.4f} {height / 2:.4f} cm"
        self._canvas.place(self._forms[key], transform)

    def stamp(
        self,
        draw: Callable[..., None],
        *arguments: Hashable,
        x: float = 0,
        y: float = 0,
        turn: float = 0,
    ) -> None:
        key = (draw, arguments, self._filters)
        name = self._forms.get(key)
        if name is None:
            name = self._forms[key] = self._canvas.add_form(lambda: draw(self, *arguments))
        self._canvas.place(name, _push_transform(x, y, turn, 1))

    def _colour(self, colour: str) -> str:
        return _fill_operator(self._inks.convert_colour(self._filter_colour(colour)))


def _image_stream(image: "Image", is_photograph: bool) -> PDFStream:
    table = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "ColorSpace": f"/Device{image.mode}",
        "BitsPerComponent": 8,
    }
    if not (is_photograph and image.mode == "RGB"):
        return PDFStream(PDFDictionary(table), image.tobytes())
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return PDFStream(PDFDictionary(table | {"Filter": "/DCTDecode"}), jpeg.getvalue())


@lru_cache(maxsize=512)
def _fill_operator(values: tuple[float, ...]) -> str:
    numbers = " ".join(f"{round(value, 4):z.5g}" for value in values)
    return f"{numbers} {'k' if len(values) == 4 else 'rg'}"


@lru_cache(maxsize=1024)
def _push_transform(x: float, y: float, turn: float, scale: float) -> str:
    return f"q {_format_matrix(turn, scale)} {x:z.3f} {y:z.3f} cm"


@lru_cache(maxsize=512)
def _format_matrix(turn: float, scale: float) -> str:
    cosine, sine = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return " ".join(
        f"{value:z.5f}".rstrip("0").rstrip(".") for value in (cosine, -sine, sine, cosine)
    )


@lru_cache(maxsize=4096, typed=True)
def _format_figure(figure: Figure) -> str:
    if isinstance(figure, Polyline):
        first, *rest = figure.steps
        steps = _format_step(first, "m") + "".join([_format_step(step, "l") for step in rest])
        return f"{steps}h " if figure.closed else steps
    if isinstance(figure, Circle):
        x, y, radius = figure
        return _format_round_rect(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    if figure.corner:
        return _format_round_rect(*figure)
    return f"{figure.x:z.3f} {figure.y:z.3f} {figure.width:z.3f} {figure.height:z.3f} re "


def _format_step(step: Point | Arc, operator: str) -> str:
    if not isinstance(step, Arc):
        return f"{step[0]:z.3f} {step[1]:z.3f} {operator} "
    radius, start, end, x, y = step
    curves = bezierArc(x - radius, y - radius, x + radius, y + radius, start, end - start)  # type: ignore[arg-type]
    return _format_step(step.point(start), operator) + "".join(
        [_CURVE.format(*each[2:]) for each in curves]
    )


def _format_round_rect(x: float, y: float, width: float, height: float, corner: float) -> str:
    insets = (0, corner * (1 - _HANDLE), corner)
    left, left_handle, left_end = (f"{x + inset:z.3f}" for inset in insets)
    top, top_handle, top_end = (f"{y + inset:z.3f}" for inset in insets)
    right, right_handle, right_end = (f"{x + width - inset:z.3f}" for inset in insets)
    bottom, bottom_handle, bottom_end = (f"{y + height - inset:z.3f}" for inset in insets)
    across, down = width > 2 * corner, height > 2 * corner
    return "".join(
        (
            f"{right_end} {top} m {right_handle} {top} {right} {top_handle} {right} {top_end} c ",
            f"{right} {bottom_end} l " if down else "",
            f"{right} {bottom_handle} {right_handle} {bottom} {right_end} {bottom} c ",
            f"{left_end} {bottom} l " if across else "",
            f"{left_handle} {bottom} {left} {bottom_handle} {left} {bottom_end} c ",
            f"{left} {top_end} l " if down else "",
            f"{left} {top_handle} {left_handle} {top} {left_end} {top} c h ",
        )
    )


class Metadata(NamedTuple):
    """What a PDF says of itself. `flip` is empty for one-sided printing."""

    title: str = "deckgen"
    subject: str = "Print-and-play cards"
    language: str = "en"
    flip: str = ""
    may_scale: bool = False  # Slides have no true size.


def write_pdf(
    pages: Iterable[Page],
    metadata: Metadata = Metadata(),
    inks: Inks = RGB_INKS,
    record: bytes = b"",
) -> bytes:
    """Return the pages as a PDF. The same pages always give the same bytes."""
    buffer = BytesIO()
    canvas = Document(buffer)
    _set_metadata(canvas, metadata)
    if record:
        _attach_record(canvas, record)
    pen = PdfPen(canvas, inks)
    seen: set[tuple[str, ...]] = set()
    for size, draw, _, bookmarks in pages:
        canvas.setPageSize((size.width / POINT, size.height / POINT))
        for path in bookmarks:
            _add_bookmarks(canvas, path, seen)
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, size.height / POINT)
        draw(pen)
        canvas.showPage()
    pen.embed_fonts()
    canvas.save()
    return buffer.getvalue()


def _add_bookmarks(canvas: Document, path: tuple[str, ...], seen: set[tuple[str, ...]]) -> None:
    """Add a bookmark for each heading on the path that has none yet."""
    for level, heading in enumerate(path):
        if path[: level + 1] not in seen:
            seen.add(path[: level + 1])
            canvas.bookmarkPage(key := str(len(seen)))
            canvas.addOutlineEntry(heading.replace(BOLD, "") or "-", key, level)


def _set_metadata(canvas: Document, metadata: Metadata) -> None:
    canvas.setTitle(metadata.title.replace(BOLD, ""))
    canvas.setAuthor("deckgen")
    canvas.setCreator(CREATOR)
    canvas.setSubject(metadata.subject)
    canvas.setCatalogEntry("Lang", pdfdoc.PDFString(metadata.language))
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.setViewerPreference("PrintScaling", "AppDefault" if metadata.may_scale else "None")
    canvas.setViewerPreference("Duplex", DUPLEX[metadata.flip])


def _attach_record(canvas: Document, record: bytes) -> None:
    """Attach the deck file without pypdf, whose import would add a fifth to a build's time."""
    table, name = pdfdoc.PDFDictionary, pdfdoc.PDFString(ATTACHMENT)
    content = pdfdoc.PDFStream(table({"Type": "/EmbeddedFile"}), record)
    file = table({"Type": "/Filespec", "F": name, "UF": name, "EF": table({"F": content})})
    files = table({"Names": pdfdoc.PDFArray([name, canvas.reference(file)])})
    canvas.setCatalogEntry("Names", table({"EmbeddedFiles": files}))
