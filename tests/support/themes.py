"""Themes, for tests that draw without a whole build."""

from deckgen.options.table import Options
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import choose_theme


def theme_of(**options):
    theme, _ = choose_theme(request_of(Options(**options)))
    return theme
