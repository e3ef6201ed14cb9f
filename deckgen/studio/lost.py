"""Reprinting lost cards from an uploaded record, which the page sends with each request."""

from collections.abc import Sequence
from typing import Any

from deckgen.commands.preview import Preview
from deckgen.commands.uploads import Uploads
from deckgen.core.batching import batches
from deckgen.core.errors import DeckgenError
from deckgen.core.supplied import Supplied
from deckgen.options.fields import whole
from deckgen.options.settings import merged
from deckgen.options.table import Options, recorded_as
from deckgen.studio.answers import Download, named, told
from deckgen.studio.state import Query, Workshop, typed_options

_PER_PAGE = 30


def cards_in(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    """One page of the record's cards, as pictures to click."""
    whole_deck = _reprint(workshop, data, query, ())
    groups = list(batches(whole_deck.ids, _PER_PAGE))
    step = whole("page", 0, 99_999)(query.get("step", 0)) % len(groups)
    return {
        "pictures": whole_deck.thumbnails(groups[step]),
        "step": step,
        "jumps": [f"{group[0]} to {group[-1]}" for group in groups],
        "byHand": whole_deck.by_hand,
        "advice": told(whole_deck)["advice"][1:],
    }


def reprint(workshop: Workshop, data: bytes, query: Query) -> Download:
    if not query.get("ids"):
        raise DeckgenError("Click the cards that you have lost.")
    built = _reprint(workshop, data, query, query["ids"].split(","))
    return named(f"{built.name}.pdf", built.pdf())


def _reprint(workshop: Workshop, data: bytes, query: Query, ids: Sequence[str]) -> Preview:
    """The page's paper settings win over the record's. Its colours and games do not."""
    page = Query([item for item in query.items(multi=True) if item[0] in recorded_as("printing")])
    chosen = merged(workshop.settings, typed_options(page))
    usable = {name: chosen[name] for name in recorded_as("printing", "file") if name in chosen}
    record = Supplied(query.get("name", "")[-100:], data)
    return Preview(Options(only=ids, rules=False, **usable), Uploads(record))
