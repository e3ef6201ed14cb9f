"""Print-and-play card decks. What `__all__` lists is the public API; all else is private.

import deckgen

deck = deckgen.deal(deckgen.Options(deck="16-varied", paper="letter"))
print(deck["16v-07"].answers, deck.save().pdf)
"""

# Commands are imported when they are first used, so that `--help` and `solve` load neither
# reportlab nor shapely.
from dataclasses import replace as _replace
from importlib import import_module as _import_module
from os import PathLike as _PathLike
from os import fspath as _fspath
from typing import TYPE_CHECKING as _TYPE_CHECKING

from deckgen.core.errors import DeckgenError
from deckgen.core.progress import Progress as _Progress
from deckgen.core.version import VERSION as __version__  # noqa: N811
from deckgen.options.table import Options

if _TYPE_CHECKING:
    from deckgen.commands.build import Built
    from deckgen.commands.check import check
    from deckgen.commands.deck import Deck
    from deckgen.commands.handout import Handout
    from deckgen.commands.solve import solve

__all__ = [
    "Built",
    "Deck",
    "DeckgenError",
    "Handout",
    "Options",
    "__version__",
    "build",
    "check",
    "deal",
    "load",
    "slides",
    "solve",
    "worksheets",
]

_LATE = {"Built": "build", "Deck": "deck", "Handout": "handout", "check": "check", "solve": "solve"}


def __getattr__(name: str) -> object:
    if name not in _LATE:
        raise AttributeError(f"module 'deckgen' has no attribute {name!r}")
    return getattr(_import_module(f"deckgen.commands.{_LATE[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def deal(options: Options | None = None, *, progress: _Progress | None = None) -> "Deck":
    """Deal and audit the cards. Nothing is written, and no settings file is read.

    `progress` is called with a stage's name, the steps done, and the steps in all.
    """
    from deckgen.commands.deck import deal

    return deal(options or Options(), progress)


def load(
    path: str | _PathLike[str], options: Options | None = None, *, progress: _Progress | None = None
) -> "Deck":
    """The cards of a PDF or a deck file, audited again. The options apply as beside `--from`."""
    return deal(_replace(options or Options(), from_file=_fspath(path)), progress=progress)


def build(options: Options | None = None, *, progress: _Progress | None = None) -> "Built":
    """Write the PDF and the deck file, as `deckgen build` does."""
    return deal(options, progress=progress).save()


def worksheets(options: Options | None = None) -> "Handout":
    """A different worksheet for each child, and an answer key. Nothing is written."""
    from deckgen.commands.worksheets import worksheets

    return worksheets(options or Options())


def slides(options: Options | None = None) -> "Handout":
    """Puzzles and their answers for a projector. Nothing is written."""
    from deckgen.commands.slides import slides

    return slides(options or Options())
