"""A whole build. The command line, the API, the exports and the studio all use this one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from deckgen.core.iteration import Progress
from deckgen.core.notes import Notes
from deckgen.games.game import Pack
from deckgen.games.table import Card
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.cards import audit_cards, deal_cards, make_packs
from deckgen.pipeline.file_names import file_stem, pdf_path
from deckgen.pipeline.preflight import deck_notes
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import playable_theme
from deckgen.record.archive import write_output
from deckgen.theme.theme import Theme


def build(
    request: Request, progress: Progress | None = None, cards: Sequence[Card] = ()
) -> "PrintRun":
    """Deal, audit, draw and impose a deck, which `PrintRun.save` then writes.

    `cards` are those of an earlier build of the same deal, which need not be dealt again.
    """
    notes = Notes(*request.notes)
    theme = playable_theme(request, notes)  # First, since dealing takes a while.
    if not cards:
        cards = deal_cards(request, progress)
        audit_cards(cards, request, progress)
    packs = make_packs(request, cards, theme)  # They draw each card's face and back.
    notes.add(*deck_notes(request, packs))
    impose = cache(lambda: Booklet(request, cards, packs, notes))  # Single cards need no paper.
    return PrintRun(request, theme, tuple(cards), packs, impose, notes, progress)


@dataclass(frozen=True, kw_only=True)
class Built:
    """What a build wrote. `notes` are warnings and choices made; `advice` is how to print."""

    pdf: Path
    deck_file: Path
    seed: str
    cards: int
    pages: int
    sheets: int
    notes: tuple[str, ...]
    advice: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class PrintRun:
    """Audited cards with their look. `booklet` returns their pages, imposed on its first call."""

    request: Request
    theme: Theme
    cards: tuple[Card, ...]
    packs: Sequence[Pack[Any]]
    booklet: Callable[[], Booklet]
    notes: Notes
    progress: Progress | None

    @property
    def name(self) -> str:
        """The stem of its files' names."""
        return file_stem(self.request, self.cards)

    def pdf(self) -> bytes:
        return self.booklet().pdf(self.progress)

    def save(self, output: str | PathLike[str] | None = None) -> Built:
        """Write the PDF and the deck file: to `output`, or else where the options say."""
        booklet, file_notes = self.booklet(), Notes()
        output = self.request.options.output if output is None else output
        path = pdf_path(output, self.name, file_notes)
        deck_file = path.with_suffix(".json")
        files = {path.name: self.pdf(), deck_file.name: booklet.deck_file}
        write_output(path.parent, files, file_notes, booklet.deck_file)
        return Built(
            pdf=path,
            deck_file=deck_file,
            seed=self.request.deal.seed,
            cards=len(self.cards),
            pages=len(booklet.pages),
            sheets=booklet.paper_used,
            notes=(*self.notes, *file_notes),
            advice=tuple(printing_advice(booklet)),
        )
