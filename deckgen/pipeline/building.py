"""A whole build: from options to the PDF and the deck file."""

from deckgen.core.progress import Progress
from deckgen.core.words import load_words
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.built import Built
from deckgen.pipeline.compose import compose, setup_of
from deckgen.pipeline.job import prepare
from deckgen.pipeline.keeping import replace_own
from deckgen.pipeline.naming import file_stem, pdf_path
from deckgen.pipeline.options import Options
from deckgen.press.calibration import calibration_pages
from deckgen.press.document import write_pdf


def build(options: Options, progress: Progress | None = None) -> Built:
    job = prepare(options, progress)
    booklet = compose(job)
    pdf = pdf_path(options, file_stem(job))
    deck_file = pdf.with_suffix(".json")
    files = {pdf.name: booklet.pdf(progress), deck_file.name: booklet.record}
    notes = [*job.notes, *replace_own(pdf.parent, files, booklet.record)]
    if options.answers and "answers" not in booklet.parts and options.layout != "backs":
        notes.append("These decks have no answer key.")
    return Built(
        pdf=pdf,
        deck_file=deck_file,
        seed=job.saved.seed,
        cards=len(job.saved.cards),
        pages=len(booklet.pages),
        sheets=booklet.paper_used,
        notes=tuple(notes),
        advice=tuple(printing_advice(booklet, job)),
    )


def calibration_pdf(options: Options) -> bytes:
    pages = calibration_pages(setup_of(options), load_words(options.lang))
    return write_pdf(pages, "deckgen calibration", options.flip)
