"""Names the files that people give in place of a record."""

import re
from collections.abc import Sequence

# The subjects of deckgen's PDFs that hold no cards. Earlier releases said so only in the title.
WORKSHEETS, SLIDES, CALIBRATION = "Worksheets", "Slides", "Calibration sheet"
_BY_ENDING = {
    WORKSHEETS: "a PDF of worksheets",
    SLIDES: "a PDF of slides",
    CALIBRATION: "the calibration sheet",
    "-worksheets": "a PDF of worksheets",
    " calibration": "the calibration sheet",
    " palette preview": "a palette preview",
}


def kind_of_text(text: str) -> str:
    """Nothing for what may be a deck file."""
    text = text.lstrip()
    if not text:
        return "an empty file"
    if text.startswith("<"):
        return "an SVG picture" if "<svg" in text[:2000] else "a web page or other markup"
    if text.startswith(("{", "[")) and not re.match(r"\[[\w.-]+\]\s*\n\s*\S", text):
        return ""
    if re.search(r"^[\w-]+ *= *\S", text[:5000], re.M):
        return "a settings, palette or text file"
    if '"cards"' in text:  # A deck file that has lost its start.
        return ""
    return "some other kind of file" if "\0" in text else "plain text"


def kind_of_own_pdf(said: Sequence[str]) -> str:
    """From its title and its subject."""
    return next(
        (kind for text in said for end, kind in _BY_ENDING.items() if text.endswith(end)), ""
    )
