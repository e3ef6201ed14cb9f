"""If one of these fails, reportlab has changed: mend deckgen/draw/reportlab_private.py."""

import re
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from deckgen.draw.reportlab_private import document_of
from tests.support.places import ROOT


def test_reportlab_still_has_the_private_parts_that_we_use():
    canvas = Canvas(BytesIO())
    assert hasattr(canvas, "_doc"), "reportlab's canvas has no _doc any more"
    wanted = ("Reference", "defaultStreamFilters", "idToObject")
    missing = [name for name in wanted if not hasattr(document_of(canvas), name)]
    assert not missing, "reportlab's document has lost these"


def test_no_other_file_uses_them():
    sources = (ROOT / "deckgen").rglob("*.py")
    using = [path.name for path in sources if re.search(r"canvas\._", path.read_text("utf-8"))]
    assert using == ["reportlab_private.py"]
