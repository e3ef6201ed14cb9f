"""A PDF that holds no cards to cut out, and so has no record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from deckgen.core.notes import Note
from deckgen.core.progress import Progress, tracked
from deckgen.pipeline.file_names import pdf_path
from deckgen.press.document import About, Page, write_pdf
from deckgen.record.archive import replace_own


@dataclass(frozen=True)
class Saved:
    path: Path
    notes: tuple[str, ...]


class Handout:
    """Worksheets or the like. `advice` says what it holds, and how to use it."""

    def __init__(
        self,
        name: str,
        pages: Sequence[Page],
        about: About,
        output: str | PathLike[str],
        advice: Sequence[Note],
        notes: Callable[[], Sequence[Note]] = tuple,
    ) -> None:
        self.name, self.advice = name, tuple(advice)
        self._pages, self._about, self._output, self._notes = pages, about, output, notes

    @property
    def notes(self) -> tuple[Note, ...]:
        """Warnings, and choices that were made."""
        return tuple(self._notes())

    @property
    def pages(self) -> int:
        return len(self._pages)

    def pdf(self, *, progress: Progress | None = None) -> bytes:
        drawn = tracked(self._pages, "Drawing", self.pages, progress)
        return write_pdf(drawn, self._about)

    def save(
        self, output: str | PathLike[str] | None = None, *, progress: Progress | None = None
    ) -> Saved:
        """Write the PDF: to `output`, or else where the options say."""
        path, about_path = pdf_path(self._output if output is None else output, self.name)
        kept = replace_own(path.parent, {path.name: self.pdf(progress=progress)})
        return Saved(path, (*self.notes, *about_path, *kept))
