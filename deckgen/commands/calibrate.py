"""The sheet that shows which back offset a printer needs."""

from dataclasses import replace

from deckgen.commands.handout import Handout
from deckgen.core.lengths import offset_in_words
from deckgen.core.notes import Note
from deckgen.core.shapes import paper_title
from deckgen.options.table import Options
from deckgen.palette.native import DEFAULT, built_in
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import theme_with
from deckgen.press.calibration import calibration_pages
from deckgen.press.document import About
from deckgen.record.strangers import CALIBRATION


def calibration(options: Options, flags: bool = True) -> Handout:
    """Without `flags`, the sheet speaks of the studio's controls."""
    request = request_of(options, used=("font", "heading_font", "text"))
    setup = request.setup
    notes: list[Note] = []
    theme = theme_with(built_in(DEFAULT), request, notes)
    if not flags:
        theme = replace(theme, words=theme.words.variant("studio"))
    pages = calibration_pages(setup, theme)
    flip = "" if setup.by_hand else setup.flip
    about = About(theme.words("calibrate.title"), CALIBRATION, theme.words.code, flip)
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
    return Handout("calibration", pages, about, options.output, advice, lambda: notes)
