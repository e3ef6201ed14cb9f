"""A PDF that holds no cards to cut out, and so has no record."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from deckgen.core.notes import Note
from deckgen.core.progress import Progress, tracked
from deckgen.pipeline.file_names import pdf_path
from deckgen.press.document import Page, write_pdf
from deckgen.record.archive import replace_own


@dataclass(frozen=True)
class Saved:
    path: Path
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Handout:
    """`notes` are warnings and choices made; `advice` says what it holds, and how to use it."""

    name: str
    notes: tuple[Note, ...]
    advice: tuple[Note, ...]
    _pages: Sequence[Page] = field(repr=False)
    _output: str | PathLike[str] = field(repr=False)
    _flip: str = field(default="", repr=False)

    @property
    def pages(self) -> int:
        return len(self._pages)

    def pdf(self, *, progress: Progress | None = None) -> bytes:
        drawn = tracked(self._pages, "Drawing", self.pages, progress)
        return write_pdf(drawn, f"deckgen {self.name}", self._flip)

    def save(
        self, output: str | PathLike[str] | None = None, *, progress: Progress | None = None
    ) -> Saved:
        """Write the PDF: to `output`, or else where the options say."""
        path, about_path = pdf_path(self._output if output is None else output, self.name)
        kept = replace_own(path.parent, {path.name: self.pdf(progress=progress)})
        return Saved(path, (*self.notes, *about_path, *kept))
