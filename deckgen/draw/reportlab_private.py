"""The one place that reaches into reportlab's private parts, where it has no public way."""

import zlib
from typing import IO, Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas


class _QuickFlate(pdfdoc.PDFStreamFilterZCompress):
    """Half the time of zlib's usual level, for streams that are a tenth larger."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, 3)


class Document(Canvas):
    """A canvas that takes fonts and pictures of our own making."""

    _doc: Any
    _code: list[str]
    _formsinuse: list[str]

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, invariant=True, pageCompression=0, pdfVersion=(1, 7))
        # reportlab's own page compression adds ASCII85, which is slow and a quarter larger, and
        # can be turned off only for the whole process.
        self._doc.defaultStreamFilters = [_QuickFlate()]
        fonts = {"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)}
        self._for_plain_forms = pdfdoc.PDFDictionary(fonts)
        self._for_pages = pdfdoc.PDFDictionary(fonts | {"XObject": pdfdoc.PDFDictionary()})

    def _make_preamble(self) -> None:
        self._preamble = ""  # reportlab's own would bring unembedded Helvetica into the file.

    def showPage(self) -> None:  # noqa: N802
        """Compressed at once, since the text of a thousand pages would be most of the memory."""
        super().showPage()
        page, compressing = self._doc.Pages.pages[-1], _QuickFlate()
        described = pdfdoc.PDFDictionary({"Filter": f"/{compressing.pdfname}"})
        page.Contents = pdfdoc.PDFStream(described, compressing.encode(page.stream))
        page.stream = None

    def _setXObjects(self, page_or_form: Any) -> None:  # noqa: N802
        """All pages share one list of resources. One for each makes saving half as slow again."""
        named = self._doc.xobjDict(self._formsinuse)
        if isinstance(page_or_form, pdfdoc.PDFPage):
            self._for_pages["XObject"].dict.update(named.dict)
            page_or_form.Resources = self.stored(self._for_pages)
        elif named.dict:
            page_or_form.XObjects = named
        else:
            page_or_form.Resources = self.stored(self._for_plain_forms)

    def stored(self, value: pdfdoc.PDFObject) -> Any:
        """A reference to it."""
        return self._doc.Reference(value)

    def add_font(self, name: str, font: pdfdoc.PDFDictionary) -> None:
        """Every page and form can then use it by that name."""
        self._doc.idToObject[pdfdoc.BasicFonts].dict[name] = self.stored(font)

    def add_picture(self, name: str, picture: pdfdoc.PDFStream) -> None:
        """`place` can then draw it by that name."""
        self._doc.Reference(picture, self._doc.getXObjectName(name))

    def place(self, name: str, moved: str) -> None:
        """Draw a form or a picture, after operators that save the state and move it.

        `doForm` would list the form anew for each of a page's hundreds of circles.
        """
        self._code.append(f"{moved} /{pdfdoc.xObjectName(name)} Do Q")
        if name not in self._formsinuse:
            self._formsinuse.append(name)
