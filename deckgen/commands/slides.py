"""Slides: puzzles for a whole class to solve from a screen."""

from deckgen.commands.handout import Contents
from deckgen.commands.lessons import file_name, lessons
from deckgen.core.english import plural
from deckgen.core.notes import Notes
from deckgen.draw.sides import Page
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import playable_theme
from deckgen.press.document import About
from deckgen.press.slides import slide_pages
from deckgen.record.strangers import SLIDES


def compose_slides(request: Request, notes: Notes) -> Contents:
    theme, level = playable_theme(request, notes), request.deal.difficulty
    pages: list[Page] = []
    for title, by_level in lessons("slides", request, {level: 1}, request.puzzles, theme):
        pages += slide_pages(title, by_level[level], theme)
    name = file_name("slides", request)
    advice = (
        f"It has {plural(len(pages), 'slide')}. Each puzzle's answer is on the next one.",
        "Show it in any PDF viewer's full-screen or presentation mode.",
    )
    return Contents(name, pages, About(request.title or name, SLIDES, theme.words.code), advice)
