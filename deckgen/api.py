"""The public API, which `deckgen` offers under its own name."""

from os import PathLike, fspath

from deckgen.commands.check import check as check
from deckgen.commands.deck import Built as Built
from deckgen.commands.deck import Deck as Deck
from deckgen.commands.handout import Handout as Handout
from deckgen.commands.lessons import compose_slides, compose_worksheets
from deckgen.commands.solve import solve as solve
from deckgen.core.iteration import Progress
from deckgen.games.pointup.cards import PuzzleCard as PuzzleCard
from deckgen.games.tipstop.cards import NumberCard as NumberCard
from deckgen.options.table import Options as Options
from deckgen.options.table import layer_of, parse_layer
from deckgen.pipeline.request import make_request


def deal(options: Options | None = None, *, progress: Progress | None = None) -> Deck:
    """Deal and audit the cards. Nothing is written, and no settings file is read.

    `progress` is called with a stage's name, the steps done, and the steps in all.
    """
    return Deck(make_request("build", layer_of(options)), progress=progress)


def load(
    path: str | PathLike[str], options: Options | None = None, *, progress: Progress | None = None
) -> Deck:
    """Open a PDF or a deck file, and audit its cards. The options apply as beside `--from`."""
    flags = layer_of(options) | parse_layer({"from_file": fspath(path)})
    return Deck(make_request("build", flags), progress=progress)


def build(options: Options | None = None, *, progress: Progress | None = None) -> Built:
    """Write the PDF and the deck file, as `deckgen build` does."""
    return deal(options, progress=progress).save()


def worksheets(options: Options | None = None) -> Handout:
    """Make a different worksheet for each child, and an answer key. Nothing is written."""
    return Handout(compose_worksheets, make_request("worksheet", layer_of(options)))


def slides(options: Options | None = None) -> Handout:
    """Make puzzles and their answers for a projector. Nothing is written."""
    return Handout(compose_slides, make_request("slides", layer_of(options)))
