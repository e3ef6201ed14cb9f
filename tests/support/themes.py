"""Themes, for tests that draw without a whole build."""

from deckgen.core.notes import Notes
from deckgen.options.table import Options
from deckgen.pipeline.request import read_request
from deckgen.pipeline.theme import playable_theme


def theme_of(notes=None, **options):
    return playable_theme(read_request("build", Options(**options)), notes or Notes())
