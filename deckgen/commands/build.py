"""A whole build: from options to the PDF and the deck file."""

from deckgen.commands.built import Built
from deckgen.core.notes import Note
from deckgen.core.progress import Progress
from deckgen.options.table import Options
from deckgen.palette.native import DEFAULT, built_in
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.booklet import compose
from deckgen.pipeline.file_names import file_stem, pdf_path
from deckgen.pipeline.print_run import prepare
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import theme_with
from deckgen.press.document import write_pdf
from deckgen.record.archive import replace_own


def build(options: Options, progress: Progress | None = None) -> tuple[Built, list[Note]]:
    """The result, and its notes before they were turned into text."""
    run = prepare(options, progress)
    booklet = compose(run)
    pdf, said = pdf_path(run.request.output, file_stem(run))
    deck_file = pdf.with_suffix(".json")
    files = {pdf.name: booklet.pdf(progress), deck_file.name: booklet.deck_file}
    notes = [*run.notes, *booklet.notes, *said, *replace_own(pdf.parent, files, booklet.deck_file)]
    built = Built(
        pdf=pdf,
        deck_file=deck_file,
        seed=run.request.deal.seed,
        cards=len(run.cards),
        pages=len(booklet.pages),
        sheets=booklet.paper_used,
        notes=tuple(map(str, notes)),
        advice=tuple(map(str, printing_advice(booklet, run))),
    )
    return built, notes


def calibration_pdf(request: Request) -> bytes:
    from deckgen.press.calibration import calibration_pages

    pages = calibration_pages(request.setup, theme_with(built_in(DEFAULT), request))
    return write_pdf(pages, "deckgen calibration", request.setup.flip)
