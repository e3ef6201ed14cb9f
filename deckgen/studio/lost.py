"""Reprinting lost cards from an uploaded record, which the page sends with each request."""

from collections.abc import Sequence
from typing import Any

from deckgen.core.batching import batches
from deckgen.core.errors import DeckgenError
from deckgen.options.fields import whole
from deckgen.options.settings import merged
from deckgen.options.table import PRINTING, Options
from deckgen.pipeline.booklet import compose
from deckgen.pipeline.cards import audited_cards
from deckgen.pipeline.file_names import file_stem
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import choose_theme
from deckgen.pipeline.user_files import mentions
from deckgen.record.model import Record
from deckgen.record.read import record_in
from deckgen.studio import views
from deckgen.studio.answers import Download, named, told
from deckgen.studio.state import Query, Workshop, typed_options

_PER_PAGE = 30


def cards_in(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    """One page of the record's cards, as pictures to click."""
    record = _record(data, query)
    groups = list(batches([card.id for card in record.cards], _PER_PAGE))
    step = whole("page", 0, 99_999)(query.get("step", 0)) % len(groups)
    run = _run(workshop, record, query, groups[step])
    return {
        "pictures": views.thumbnails([piece for pack in run.packs for piece in pack.pieces()]),
        "step": step,
        "jumps": [f"{group[0]} to {group[-1]}" for group in groups],
        "byHand": run.request.setup.backing == "fronts",
        "advice": told(run, compose(run))["advice"][1:],
    }


def reprint(workshop: Workshop, data: bytes, query: Query) -> Download:
    if not query.get("ids"):
        raise DeckgenError("Click the cards that you have lost.")
    run = _run(workshop, _record(data, query), query, query["ids"].split(","))
    return named(f"{file_stem(run)}.pdf", compose(run).pdf())


def _record(data: bytes, query: Query) -> Record:
    record, _ = record_in(data, query.get("name", "")[-100:], "which ends in .json")
    return record


def _run(workshop: Workshop, record: Record, query: Query, ids: Sequence[str]) -> PrintRun:
    """The page's paper settings win over the record's. Its colours and games do not."""
    page = Query([item for item in query.items(multi=True) if item[0] in PRINTING])
    printing = {
        name: value
        for name, value in merged(workshop.settings, typed_options(page)).items()
        if name in PRINTING
    }
    own = {name: workshop.settings[name] for name in record.files if name in workshop.settings}
    request = request_of(Options(only=ids, **printing, **own), record=record)
    for name, found in mentions(request.files).items():
        if [each.sha256 for each in found] != [each.sha256 for each in record.files[name]]:
            raise DeckgenError(
                f"These cards were printed with another {name} file than this edition's."
            )
    theme, notes = choose_theme(request)
    return PrintRun(request, audited_cards(request), theme, notes)
