"""The sheet that shows which back offset a printer needs."""

from deckgen.commands.handout import Handout
from deckgen.core.shapes import paper_title
from deckgen.options.table import Options
from deckgen.palette.native import DEFAULT, built_in
from deckgen.pipeline.advice import offset_in_words
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import theme_with
from deckgen.press.calibration import calibration_pages


def calibration(options: Options) -> Handout:
    request = request_of(options)
    setup = request.setup
    pages = calibration_pages(setup, theme_with(built_in(DEFAULT), request))
    advice = [
        f"Print it on both sides of plain {paper_title(setup.paper)} paper, flip on {setup.flip} "
        "edge, at 100 %. Hold it to the light, and follow the steps on it."
    ]
    if setup.back_offset != (0, 0):
        advice.insert(0, offset_in_words(setup.back_offset))
    return Handout("calibration", (), tuple(advice), pages, options.output, setup.flip)
