"""Print-and-play card decks. What `__all__` lists is the public API; all else is private.

import deckgen

built = deckgen.build(deckgen.Options(deck="16-varied", paper="letter"))
print(built.pdf)
"""

from deckgen.commands.built import Built
from deckgen.core.errors import DeckgenError
from deckgen.core.progress import Progress as _Progress
from deckgen.core.version import VERSION as __version__  # noqa: N811
from deckgen.options.table import Options

__all__ = ["Built", "DeckgenError", "Options", "__version__", "build"]


def build(options: Options | None = None, *, progress: _Progress | None = None) -> Built:
    """Write the PDF and the deck file, as `deckgen build` does. No settings file is read.

    `progress` is called with a stage's name, the steps done, and the steps in all.
    """
    # Imported late, so that `--help` and `solve` load neither reportlab nor shapely.
    from deckgen.commands import build as building

    built, _ = building.build(options or Options(), progress)
    return built
