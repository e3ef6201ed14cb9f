"""What an export's writer is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from deckgen.core.iteration import Progress
from deckgen.core.notes import Note
from deckgen.games.game import Pack
from deckgen.games.table import Card
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.request import Request
from deckgen.press.sheets import Piece

RULES_FILE = "rules-and-tokens.pdf"
SHEETS_FILE = "sheets.pdf"
BACKS_FILE = "backs.pdf"  # Of the sheets, for a printer that is fed by hand.


class Export(NamedTuple):
    """One export under way. Files are written to `scratch`, and end up in `folder`."""

    request: Request
    cards: Sequence[Card]
    packs: Sequence[Pack[Any]]
    booklet: Booklet
    scratch: Path
    folder: Path
    progress: Progress | None

    @property
    def tokens(self) -> list[Piece]:
        """The pieces of a booklet that has no cards."""
        return [each.piece for sheet in self.booklet.sheets for each in sheet.placed]


class Writer(ABC):
    """Writes one kind of export. It takes its `choices` as keywords, and checks them at once."""

    choices: ClassVar[tuple[str, ...]]
    name: str  # It ends the folder's name.
    prints_at_home = False  # If so, the PDF beside its files has the cards too.
    makes_boxes = False

    @abstractmethod
    def write(self, export: Export) -> list[Note]:
        """Write the files, and return what the user should do with them."""


def unused_bleed(export: Export) -> list[Note]:
    note = "The cards have the shop's bleed. Your own changes only what you print at home."
    return [note] if export.request.setup.bleed else []
