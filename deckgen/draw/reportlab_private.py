"""The one place that reaches into reportlab's private parts, where it has no public way."""

from typing import Any

from reportlab.pdfgen.canvas import Canvas


def document_of(canvas: Canvas) -> Any:
    """It holds the PDF's objects and fonts, and says how streams are packed."""
    return canvas._doc  # type: ignore[attr-defined]
