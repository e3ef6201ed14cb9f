"""The typeface that comes with deckgen."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from deckgen.draw.fonts import Typeface


def font_file(weight: str) -> Traversable:
    return files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"


@cache
def bundled_typeface() -> Typeface:
    return Typeface(_load)


def _load(weight: str) -> TTFont:
    # Without asciiReadable, only the glyphs in use are embedded.
    font = TTFont(f"deckgen-{weight}", str(font_file(weight)), asciiReadable=False)
    pdfmetrics.registerFont(font)
    return font
