"""The typeface that comes with deckgen."""

from functools import cache
from pathlib import Path

import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from deckgen.draw.fonts import DISPLAY, HEAVY, REGULAR, Font, Typeface

WEIGHTS = {REGULAR: 400, HEAVY: 700, DISPLAY: 900}


def font_file(weight: str) -> Path:
    return Path(font_source_sans_pro.__file__).parent / "files" / f"SourceSansPro-{weight}.ttf"


@cache
def bundled_typeface() -> Typeface:
    return Typeface(lambda weight: [bundled_font(weight)])


@cache
def bundled_font(weight: str) -> Font:
    # Without asciiReadable, only the glyphs in use are embedded.
    font = TTFont(f"deckgen-{weight}", str(font_file(weight)), asciiReadable=False)
    pdfmetrics.registerFont(font)
    return Font(font, "Source Sans Pro", WEIGHTS[weight])
