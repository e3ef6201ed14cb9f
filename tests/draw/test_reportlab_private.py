"""If one of these fails, reportlab has changed: mend deckgen/draw/reportlab_private.py."""

import re
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from deckgen.draw.reportlab_private import Document
from tests.support.places import ROOT


def test_reportlab_still_has_the_private_parts_that_we_use():
    assert hasattr(Canvas, "_make_preamble"), "reportlab's canvas has no _make_preamble any more"
    assert hasattr(Canvas(BytesIO()), "_doc"), "reportlab's canvas has no _doc any more"
    document = Document(BytesIO())._doc
    wanted = ("Reference", "defaultStreamFilters", "idToObject", "Pages")
    assert not [name for name in wanted if not hasattr(document, name)], "reportlab has lost these"
    assert "BasicFonts" in document.idToObject, "reportlab keeps its fonts elsewhere"


def test_no_other_file_uses_them():
    sources = (ROOT / "deckgen").rglob("*.py")
    using = [
        path.name for path in sources if re.search(r"\._doc\b|canvas\._", path.read_text("utf-8"))
    ]
    assert using == ["reportlab_private.py"]
