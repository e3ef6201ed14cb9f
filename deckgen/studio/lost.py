"""Release 1.1's two routes for lost cards, whose requests each carry the record."""

from typing import Any

from deckgen.commands.preview import Preview
from deckgen.studio.address import Query, changed, step_of
from deckgen.studio.answers import cards_to_choose
from deckgen.studio.downloads import Download, pdf_of
from deckgen.studio.products import LOST
from deckgen.studio.state import Job, Workshop
from deckgen.studio.wording import in_page_words


def cards_in(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    job = _job(workshop, data, changed(query, ids=None))
    deck = Preview(job.options, job.uploads)
    return {
        **cards_to_choose(job, step_of(query, "step")),
        "byHand": deck.by_hand,
        "advice": list(map(in_page_words, deck.advice[1:])),
    }


def reprint(workshop: Workshop, data: bytes, query: Query) -> Download:
    return pdf_of(_job(workshop, data, query))


def _job(workshop: Workshop, data: bytes, query: Query) -> Job:
    record = workshop.files.hold("from_file", query.get("name", ""), data)
    return workshop.job(changed(query, make=LOST.name, file=str(record), lost=query.get("ids")))
