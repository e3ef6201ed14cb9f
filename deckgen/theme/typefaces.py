"""The typeface that comes with deckgen."""

from functools import cache
from pathlib import Path

import font_source_sans_pro
import uharfbuzz

from deckgen.core.notes import Notes
from deckgen.draw.faces import Face
from deckgen.draw.fonts import DISPLAY, HEAVY, QUIET, REGULAR, STRONG, Font, Typeface

FAMILY = "Source Sans Pro"
WEIGHTS = {REGULAR: 400, STRONG: 700, QUIET: 400, HEAVY: 700, DISPLAY: 900}
STYLES = {400: "Regular", 700: "Bold", 900: "Black"}


def font_file(style: str) -> Path:
    return Path(font_source_sans_pro.__file__).parent / "files" / f"SourceSansPro-{style}.ttf"


def bundled_typeface(
    language: str = "en", notes: Notes | None = None, title: str | None = None
) -> Typeface:
    return Typeface(lambda role: [bundled_font(role)], language, notes or Notes(), title)


def bundled_font(role: str) -> Font:
    return Font(_bundled_face(WEIGHTS[role]))


@cache
def _bundled_face(weight: int) -> Face:
    return Face(uharfbuzz.Face(font_file(STYLES[weight]).read_bytes()), FAMILY, weight)
