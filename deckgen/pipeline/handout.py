"""A PDF that holds no cards to cut out, and so has no record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from deckgen.core.iteration import Progress, with_progress
from deckgen.core.notes import Note, Notes
from deckgen.draw.pdf import Metadata, write_pdf
from deckgen.draw.pen import Page
from deckgen.pipeline.file_names import pdf_path
from deckgen.pipeline.request import Request
from deckgen.record.archive import write_output


@dataclass(frozen=True)
class Saved:
    path: Path
    notes: tuple[str, ...]


class HandoutPages(NamedTuple):
    name: str  # Of its file.
    pages: Sequence[Page]
    metadata: Metadata
    advice: Sequence[Note]


class Handout:
    """Worksheets or the like. `advice` says what it holds, and how to use it."""

    def __init__(self, compose: Callable[[Request, Notes], HandoutPages], request: Request) -> None:
        self._compose, self._request, self._notes = compose, request, Notes(*request.notes)
        self.content = compose(request, self._notes)
        self.name, self.advice = self.content.name, tuple(self.content.advice)

    @property
    def notes(self) -> tuple[Note, ...]:
        """Warnings, and choices that were made."""
        return tuple(self._notes)

    @property
    def pages(self) -> int:
        return len(self.content.pages)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the request. The same pages are made again from it."""
        return Handout, (self._compose, self._request)

    def pdf(self, *, progress: Progress | None = None) -> bytes:
        pages = with_progress(self.content.pages, "Drawing", self.pages, progress)
        return write_pdf(pages, self.content.metadata)

    def save(
        self, output: str | PathLike[str] | None = None, *, progress: Progress | None = None
    ) -> Saved:
        """Write the PDF: to `output`, or else where the options say."""
        file_notes = Notes()
        path = pdf_path(
            self._request.options.output if output is None else output, self.name, file_notes
        )
        if write_output(path.parent, {path.name: self.pdf(progress=progress)}, file_notes):
            file_notes.add(f"Replaced {path}, which had other pages.")
        return Saved(path, (*self._notes, *file_notes))
