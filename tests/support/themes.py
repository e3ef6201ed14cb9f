"""Themes, for tests that draw without a whole build."""

from deckgen.core.notes import Notes
from deckgen.options.table import parse_layer
from deckgen.pipeline.request import make_request
from deckgen.pipeline.theme import playable_theme


def theme_of(notes=None, **options):
    return playable_theme(make_request("build", parse_layer(options)), notes or Notes())
