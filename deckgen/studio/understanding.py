"""How the studio reads each control. A mistake in one spoils no other."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from deckgen.commands.palette import whole_palette
from deckgen.commands.uploads import Needs, needs_of
from deckgen.core.errors import DeckgenError
from deckgen.core.lengths import offset_in_words, read_offset
from deckgen.core.reading import decode
from deckgen.core.supplied import Supplied
from deckgen.games.deal import deck_counts, looks_like_a_code
from deckgen.games.roles import ROLES
from deckgen.games.table import DEFAULT_DECK
from deckgen.options.table import Options
from deckgen.studio.address import Query, mistakes_in, place_of, product_of
from deckgen.studio.held_files import references_in
from deckgen.studio.products import FIELDS, FILES, LOST, WORKSHEETS
from deckgen.studio.state import Workshop, names_in
from deckgen.studio.wording import in_page_words


def understood(workshop: Workshop, query: Query) -> dict[str, Any]:
    """The fields that hold no mistake as they were read, the colours, and the files."""
    product, options = product_of(query), readable_options(workshop, query)
    mistakes = list(mistakes_in(query, product))
    mistaken = {name for name, _, _ in mistakes}
    palette = whole_palette(options, workshop.followed_palette)
    symbols = options.symbols is not False if product is WORKSHEETS else palette.symbols
    values = {name: getattr(options, name) for name in FIELDS}
    values |= {
        "symbols": symbols,
        "ids": options.ids is not False,
        "answers": bool(options.answers),
    }
    wanted = _needs(workshop, query).files
    decks = [] if "deck" in mistaken else options.deck or [DEFAULT_DECK]
    return {
        "fields": {name: _as_shown(name, values[name]) for name in FIELDS if name not in mistaken},
        "mistakes": {
            place_of(name, value): in_page_words(error) for name, value, error in mistakes
        },
        "decks": list(deck_counts(decks, None)),
        "colours": {role: palette[role] for role in ROLES},
        "values": dict(palette.colours),
        "names": dict(palette.names),
        "files": {option: _file_names(query, option, options, wanted) for option in FILES},
        "wanted": wanted,
        "class": _class_text(workshop, query),
        "offset": offset_in_words(read_offset(str(options.back_offset))),
        "seedIsCode": looks_like_a_code(options.seed),
    }


def readable_options(workshop: Workshop, query: Query) -> Options:
    """Without the mistakes."""
    wrong = {(name, value) for name, value, _ in mistakes_in(query, product_of(query))}
    good = Query([item for item in query.items(multi=True) if item not in wrong])
    return Options(**shown_values(workshop, good))


def shown_values(workshop: Workshop, query: Query) -> dict[str, Any]:
    """What a reprint leaves unsaid is as in its record."""
    given = {name: value for name, value in workshop.values(query).items() if value is not None}
    return _needs(workshop, query).printing | given


def _needs(workshop: Workshop, query: Query) -> Needs:
    """A record that is missing or broken needs nothing. The preview says what is wrong with it."""
    record = next(references_in(query, ["from_file"]), None)
    if record and product_of(query) is LOST:
        with suppress(DeckgenError):
            return needs_of(Supplied(record.name, workshop.files.content(record)))
    return Needs({}, {})


def _class_text(workshop: Workshop, query: Query) -> str | None:
    """None if the studio does not hold the list that the address names."""
    names = next(references_in(query, ["class_list"]), None)
    if not names or not names.checksum:
        return ""
    try:
        return decode(workshop.files.content(names), "", [])  # The preview gives any warning.
    except DeckgenError:
        return None


def _file_names(
    query: Query, option: str, options: Options, wanted: dict[str, list[str]]
) -> list[str]:
    uploaded = [each.name for each in references_in(query, [option]) if each.checksum]
    settled = names_in(options, option)
    if product_of(query) is LOST:  # The settings may be those of another edition.
        needed = [Path(name).name for name in wanted.get(option, ())]
        settled = [name for name in settled if name in needed]
    return uploaded or settled


def _as_shown(name: str, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    if name == "back_offset":
        return "{:g},{:g}".format(*read_offset(str(value)))
    if isinstance(value, bool) or (name in ("card", "paper") and value):
        return str(value).lower()
    return "" if value is None else str(value)
