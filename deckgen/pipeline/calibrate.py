"""The sheet that shows which back offset a printer needs."""

from dataclasses import replace

from deckgen.core.notes import Notes
from deckgen.core.sizes import offset_in_words, paper_title
from deckgen.draw.pdf import Metadata
from deckgen.pipeline.handout import HandoutPages
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import make_theme
from deckgen.press.calibration import calibration_pages


def compose_calibration(request: Request, notes: Notes, flags: bool = True) -> HandoutPages:
    """Lay out the sheet. Without `flags`, it speaks of the studio's controls."""
    setup, theme = request.setup, make_theme(request, notes)
    if not flags:
        theme = replace(theme, words=theme.words.variant("studio"))
    pages = calibration_pages(setup, theme)
    flip = "" if setup.by_hand else setup.flip
    title, subject = theme.words("calibrate.title"), theme.words("subjects.calibration")
    metadata = Metadata(title, subject, theme.words.code, flip)
    paper = f"plain {paper_title(setup.paper)} paper"
    how = f"Print it on both sides of {paper}, flip on {setup.flip} edge, at 100 %."
    if setup.by_hand:
        how = (
            f"Print page 1 on {paper} at 100 %. Turn it over its {setup.flip} edge, load it as "
            "you will load the cards, and print page 2."
        )
    advice = [f"{how} Hold it to the light, and follow the steps on it."]
    if setup.back_offset != (0, 0):
        advice.insert(0, offset_in_words(setup.back_offset))
    return HandoutPages("calibration", pages, metadata, advice)
