"""The one place that reaches into reportlab's private parts, where it has no public way."""

import zlib
from collections.abc import Callable
from typing import IO, Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

# Forms clip to their box, so it is larger than any art.
_FORM = "/Type /XObject /Subtype /Form /BBox [-5000 -5000 5000 5000]"


class _QuickFlate(pdfdoc.PDFStreamFilterZCompress):
    """Half the time of zlib's usual level, for streams that are a tenth larger."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, 3)


class _Operators(pdfdoc.PDFObject):
    """The stream of a page or a form, in a third of the time that reportlab's objects take.

    It is compressed at once, since the text of a thousand pages would be most of the memory.
    """

    def __init__(self, text: str, entries: str = "") -> None:
        data = _QuickFlate().encode(text)
        head = f"<< {entries} /Filter /FlateDecode /Length {len(data)} >>\nstream\n"
        self._written = head.encode() + data + b"\nendstream\n"

    def format(self, document: object) -> bytes:
        return self._written


class Document(Canvas):
    """A canvas that takes fonts, pictures and forms of our own making."""

    _doc: Any
    _code: list[str]

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, invariant=True, pageCompression=0, pdfVersion=(1, 7))
        # reportlab's own page compression adds ASCII85, which is slow and a quarter larger, and
        # can be turned off only for the whole process.
        self._doc.defaultStreamFilters = [_QuickFlate()]
        self._fonts = self._doc.idToObject[pdfdoc.BasicFonts]
        self._addresses: dict[str, str] = {}  # Of pictures and forms, by name.
        self._placed: dict[str, None] = {}  # The names in the form that is open, or on all pages.
        self._for_pages = pdfdoc.PDFDictionary({"Font": self.stored(self._fonts)})

    def _make_preamble(self) -> None:
        self._preamble = ""  # reportlab's own would bring unembedded Helvetica into the file.

    def showPage(self) -> None:  # noqa: N802
        """All pages share one list of resources. One for each makes saving half as slow again."""
        super().showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents, page.stream = self.stored(_Operators(page.stream)), None
        page.Resources = self.stored(self._for_pages)

    def save(self) -> None:
        self._for_pages["XObject"] = self._listed()
        super().save()

    def stored(self, value: pdfdoc.PDFObject) -> Any:
        """A reference to it."""
        return self._doc.Reference(value)

    def add_font(self, name: str, font: pdfdoc.PDFDictionary) -> None:
        """Every page and form can then use it by that name."""
        self._fonts[name] = self.stored(font)

    def add_art(self, art: pdfdoc.PDFObject) -> str:
        """Store a picture or a form, and give the name by which `place` draws it."""
        name = f"/Art{len(self._addresses)}"
        self._addresses[name] = self._address(art)
        return name

    def add_form(self, draw: Callable[[], None]) -> str:
        """Store what is drawn, in place of showing it."""
        outer = self._code, self._placed
        self._code, self._placed = [], {}
        draw()
        resources = f"<< /Font {self._address(self._fonts)} /XObject {self._listed()} >>"
        form = _Operators("\n".join(self._code), f"{_FORM} /Resources {resources}")
        self._code, self._placed = outer
        return self.add_art(form)

    def place(self, name: str, moved: str) -> None:
        """Draw a form or a picture, after operators that save the state and move it."""
        self._code.append(f"{moved} {name} Do Q")
        self._placed[name] = None

    def _address(self, value: pdfdoc.PDFObject) -> str:
        return str(self.stored(value).format(self._doc), "ascii")

    def _listed(self) -> str:
        return f"<< {' '.join(f'{name} {self._addresses[name]}' for name in self._placed)} >>"
