"""The sheet that shows which back offset a printer needs."""

from deckgen.commands.handout import Handout
from deckgen.core.shapes import paper_title
from deckgen.options.table import Options
from deckgen.palette.native import DEFAULT, built_in
from deckgen.pipeline.advice import offset_in_words
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import theme_with
from deckgen.press.calibration import calibration_pages
from deckgen.press.document import About
from deckgen.record.strangers import CALIBRATION


def calibration(options: Options) -> Handout:
    request = request_of(options)
    setup = request.setup
    theme = theme_with(built_in(DEFAULT), request)
    pages = calibration_pages(setup, theme)
    about = About(theme.words("calibrate.title"), CALIBRATION, theme.words.code, setup.flip)
    advice = [
        f"Print it on both sides of plain {paper_title(setup.paper)} paper, flip on {setup.flip} "
        "edge, at 100 %. Hold it to the light, and follow the steps on it."
    ]
    if setup.back_offset != (0, 0):
        advice.insert(0, offset_in_words(setup.back_offset))
    return Handout("calibration", pages, about, options.output, advice)
