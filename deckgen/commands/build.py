"""Writes a print run's PDF and deck file."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from deckgen.core.progress import Progress
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.file_names import file_stem, pdf_path
from deckgen.pipeline.print_run import PrintRun
from deckgen.record.archive import replace_own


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


def build(
    run: PrintRun, booklet: Booklet, output: str | PathLike[str], progress: Progress | None
) -> Built:
    pdf, about_path = pdf_path(output, file_stem(run))
    deck_file = pdf.with_suffix(".json")
    files = {pdf.name: booklet.pdf(progress), deck_file.name: booklet.deck_file}
    kept = replace_own(pdf.parent, files, booklet.deck_file)
    return Built(
        pdf=pdf,
        deck_file=deck_file,
        seed=run.request.deal.seed,
        cards=len(run.cards),
        pages=len(booklet.pages),
        sheets=booklet.paper_used,
        notes=(*run.notes, *booklet.notes, *about_path, *kept),
        advice=tuple(printing_advice(booklet, run)),
    )
