"""What an export's writer is, and what it is given."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar, NamedTuple

from deckgen.core.i18n import _
from deckgen.core.notes import Note
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.build import PrintRun
from deckgen.press.sheets import Piece

RULES_FILE = "rules-and-tokens.pdf"
SHEETS_FILE = "sheets.pdf"
BACKS_FILE = "backs.pdf"  # Of the sheets, for a printer that is fed by hand.


class Export(NamedTuple):
    """One export under way. Files are written to `scratch`, and end up in `folder`."""

    run: PrintRun
    booklet: Booklet  # What is printed at home.
    scratch: Path
    folder: Path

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

    @property
    def command(self) -> str:
        """The command whose defaults it has."""
        return "build" if self.prints_at_home else "export"

    @abstractmethod
    def write(self, export: Export) -> list[Note]:
        """Write the files, and return what the user should do with them."""


def unused_bleed(export: Export) -> list[Note]:
    note = _("The cards have the shop's bleed. Your own changes only what you print at home.")
    return [note] if export.run.request.setup.bleed else []
