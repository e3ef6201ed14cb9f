"""Slides: puzzles for a whole class to solve from a screen."""

from deckgen.commands.handout import Handout
from deckgen.commands.lessons import file_name, lessons, request_for
from deckgen.core.english import plural
from deckgen.options.table import Options
from deckgen.pipeline.request import NO_UPLOADS, Uploads
from deckgen.pipeline.theme import choose_theme
from deckgen.pipeline.type_notes import type_notes
from deckgen.press.document import About, Page
from deckgen.press.slides import slide_pages
from deckgen.record.strangers import SLIDES

_USUAL_PUZZLES = 12


def slides(options: Options, uploads: Uploads = NO_UPLOADS) -> Handout:
    request = request_for("slides", options, uploads)
    theme, notes = choose_theme(request)
    level, size = request.deal.difficulty, options.puzzles or _USUAL_PUZZLES
    pages: list[Page] = []
    for title, by_level in lessons("slides", request, {level: 1}, size, theme):
        pages += slide_pages(title, by_level[level], theme)
    name = file_name("slides", request)
    advice = (
        f"It has {plural(len(pages), 'slide')}. Each puzzle's answer is on the next one.",
        "Show it in any PDF viewer's full-screen or presentation mode.",
    )
    return Handout(
        name,
        pages,
        About(options.title or name, SLIDES, theme.words.code),
        options.output,
        advice,
        lambda: [*request.notes, *notes, *type_notes(request, theme)],
    )
