"""Release 1.1's two routes for lost cards, whose requests each carry the record."""

from typing import Any

from deckgen.studio.address import Query, changed, step_of
from deckgen.studio.answers import advice_for, cards_to_choose, make
from deckgen.studio.downloads import Download, pdf_of
from deckgen.studio.products import LOST
from deckgen.studio.state import Job, Workshop


def cards_in(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    job = _job(workshop, data, changed(query, ids=None))
    return {
        **cards_to_choose(job, step_of(query, "step")),
        "byHand": job.request.setup.layout == "fronts",
        "advice": advice_for(make(job))[1:],
    }


def reprint(workshop: Workshop, data: bytes, query: Query) -> Download:
    return pdf_of(_job(workshop, data, query))


def _job(workshop: Workshop, data: bytes, query: Query) -> Job:
    record = workshop.files.hold("from_file", query.get("name", ""), data)
    return workshop.job(changed(query, make=LOST.name, file=str(record), lost=query.get("ids")))
