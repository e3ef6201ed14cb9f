"""The one place that reaches into reportlab's private parts, where it has no public way."""

import zlib
from collections.abc import Callable
from typing import IO, Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

# Forms clip to their box, so it is larger than any art.
_FORM = "/Type /XObject /Subtype /Form /BBox [-5000 -5000 5000 5000]"


class _FastFlate(pdfdoc.PDFStreamFilterZCompress):
    """A filter that takes half the time of zlib's default level, for streams a tenth larger."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, 3)


class _ContentStream(pdfdoc.PDFObject):
    """The stream of a page or a form, in a third of the time that reportlab's objects take.

    It is compressed at once, since the text of a thousand pages would be most of the memory.
    """

    def __init__(self, text: str, entries: str = "") -> None:
        data = _FastFlate().encode(text)
        head = f"<< {entries} /Filter /FlateDecode /Length {len(data)} >>\nstream\n"
        self._bytes = head.encode() + data + b"\nendstream\n"

    def format(self, document: object) -> bytes:
        return self._bytes


class Document(Canvas):
    """A canvas that takes fonts, pictures and forms made by deckgen."""

    _doc: Any
    _code: list[str]

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, invariant=True, pageCompression=0, pdfVersion=(1, 7))
        # reportlab's own page compression adds ASCII85, which is slow and a quarter larger, and
        # can be turned off only for the whole process.
        self._doc.defaultStreamFilters = [_FastFlate()]
        self._fonts = self._doc.idToObject[pdfdoc.BasicFonts]
        self._references: dict[str, str] = {}  # Of pictures and forms, by name.
        self._placed: dict[str, None] = {}  # The names in the form that is open, or on all pages.
        self._page_resources = pdfdoc.PDFDictionary({"Font": self.reference(self._fonts)})

    def _make_preamble(self) -> None:
        self._preamble = ""  # reportlab's own would bring unembedded Helvetica into the file.

    def showPage(self) -> None:  # noqa: N802
        """End the page. Pages share their resources, or saving would take half as long again."""
        super().showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents, page.stream = self.reference(_ContentStream(page.stream)), None
        page.Resources = self.reference(self._page_resources)

    def save(self) -> None:
        self._page_resources["XObject"] = self._format_xobjects()
        super().save()

    def reference(self, value: pdfdoc.PDFObject) -> Any:
        return self._doc.Reference(value)

    def add_font(self, name: str, font: pdfdoc.PDFDictionary) -> None:
        """Register a font, which every page and form can then use by that name."""
        self._fonts[name] = self.reference(font)

    def add_art(self, art: pdfdoc.PDFObject) -> str:
        """Store a picture or a form, and return the name by which `place` draws it."""
        name = f"/Art{len(self._references)}"
        self._references[name] = self._format_reference(art)
        return name

    def add_form(self, draw: Callable[[], None]) -> str:
        """Store what is drawn, in place of showing it."""
        outer = self._code, self._placed
        self._code, self._placed = [], {}
        draw()
        fonts = self._format_reference(self._fonts)
        resources = f"<< /Font {fonts} /XObject {self._format_xobjects()} >>"
        form = _ContentStream("\n".join(self._code), f"{_FORM} /Resources {resources}")
        self._code, self._placed = outer
        return self.add_art(form)

    def place(self, name: str, transform: str) -> None:
        """Draw a form or a picture, after operators that save the state and move it."""
        self._code.append(f"{transform} {name} Do Q")
        self._placed[name] = None

    def _format_reference(self, value: pdfdoc.PDFObject) -> str:
        return str(self.reference(value).format(self._doc), "ascii")

    def _format_xobjects(self) -> str:
        return f"<< {' '.join(f'{name} {self._references[name]}' for name in self._placed)} >>"
