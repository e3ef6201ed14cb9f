"""Print-and-play card decks. What `__all__` lists is the public API; all else is private.

import deckgen
deck = deckgen.deal(deckgen.Options(deck="16-varied", paper="letter"))
print(deck["16v-07"].answers, deck.save().pdf)
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from deckgen.core.errors import DeckgenError

if _TYPE_CHECKING:
    from deckgen.api import *  # noqa: F403

__version__ = "1.4.0"
__all__ = [
    "Built",
    "Deck",
    "DeckgenError",
    "Handout",
    "NumberCard",
    "Options",
    "PuzzleCard",
    "__version__",
    "build",
    "check",
    "deal",
    "load",
    "slides",
    "solve",
    "worksheets",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that `deckgen --help` loads neither reportlab nor shapely."""
    if name not in __all__:
        raise AttributeError(f"module 'deckgen' has no attribute {name!r}")
    return getattr(_import_module("deckgen.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
