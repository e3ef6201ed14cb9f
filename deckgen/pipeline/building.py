"""A whole build: from options to the PDF and the deck file."""

from deckgen.core.progress import Progress
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.built import Built
from deckgen.pipeline.compose import compose, setup_of
from deckgen.pipeline.keeping import replace_own
from deckgen.pipeline.naming import file_stem, pdf_path
from deckgen.pipeline.options import Options
from deckgen.pipeline.print_run import prepare
from deckgen.press.calibration import calibration_pages
from deckgen.press.document import write_pdf
from deckgen.theme.words import load_words


def build(options: Options, progress: Progress | None = None) -> Built:
    run = prepare(options, progress)
    booklet = compose(run)
    pdf = pdf_path(options, file_stem(run))
    deck_file = pdf.with_suffix(".json")
    files = {pdf.name: booklet.pdf(progress), deck_file.name: booklet.deck_file}
    notes = [*run.notes, *replace_own(pdf.parent, files, booklet.deck_file)]
    if options.answers and "answers" not in booklet.parts and options.layout != "backs":
        notes.append("These decks have no answer key.")
    return Built(
        pdf=pdf,
        deck_file=deck_file,
        seed=run.record.seed,
        cards=len(run.record.cards),
        pages=len(booklet.pages),
        sheets=booklet.paper_used,
        notes=tuple(notes),
        advice=tuple(printing_advice(booklet, run)),
    )


def calibration_pdf(options: Options) -> bytes:
    pages = calibration_pages(setup_of(options), load_words(options.lang))
    return write_pdf(pages, "deckgen calibration", options.flip)
