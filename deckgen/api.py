"""The public API, which `deckgen` offers under its own name."""

from dataclasses import replace
from os import PathLike, fspath

from deckgen.core.errors import quote
from deckgen.core.iteration import Progress
from deckgen.deck import Deck as Deck
from deckgen.games.pointup.cards import PuzzleCard as PuzzleCard
from deckgen.games.tipstop.cards import NumberCard as NumberCard
from deckgen.options.table import Options as Options
from deckgen.pipeline.build import Built as Built
from deckgen.pipeline.check import check as check
from deckgen.pipeline.handout import Handout as Handout
from deckgen.pipeline.lessons import compose_slides, compose_worksheets
from deckgen.pipeline.request import read_request
from deckgen.pipeline.solve import solve as solve


def deal(options: Options | None = None, *, progress: Progress | None = None) -> Deck:
    """Deal and audit the cards. Nothing is written, and no settings file is read.

    `progress` is called with a stage's name, the steps done, and the steps in all.
    """
    return Deck(read_request("build", _checked(options)), progress)


def load(
    path: str | PathLike[str], options: Options | None = None, *, progress: Progress | None = None
) -> Deck:
    """Open a PDF or a deck file, and audit its cards. The options apply as beside `--from`."""
    return deal(replace(_checked(options), from_file=fspath(path)), progress=progress)


def build(options: Options | None = None, *, progress: Progress | None = None) -> Built:
    """Write the PDF and the deck file, as `deckgen build` does."""
    return deal(options, progress=progress).save()


def worksheets(options: Options | None = None) -> Handout:
    """Make a different worksheet for each child, and an answer key. Nothing is written."""
    return Handout(compose_worksheets, read_request("worksheet", _checked(options)))


def slides(options: Options | None = None) -> Handout:
    """Make puzzles and their answers for a projector. Nothing is written."""
    return Handout(compose_slides, read_request("slides", _checked(options)))


def _checked(options: Options | None) -> Options:
    if options and not isinstance(options, Options):
        raise TypeError(
            f'Give deckgen.Options(...), such as Options(deck="all"), not {quote(options)}.'
        )
    return options or Options()
