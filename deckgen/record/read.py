"""Reads a record, from a deck file or from the PDF that carries it."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from deckgen.core.colours import SLOTS, to_screen_hex
from deckgen.core.errors import DeckgenError, choose, did_you_mean, error_context, quote
from deckgen.core.file_types import binary_kind, text_kind
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes, WarningNote
from deckgen.core.reading import (
    check_format,
    check_size,
    decode,
    normalise_key,
    read_bytes,
    typed_field,
)
from deckgen.core.sizes import CARDS, Shape
from deckgen.games.deal import Deal, read_sets
from deckgen.games.table import BACK_NAMES, BACKS, DECKS, GAME_OF, ROLES, Card, deal_code, normalise
from deckgen.options.files import RECORDED_KINDS
from deckgen.options.merging import deal_from, resolve
from deckgen.options.parsers import FIGURES
from deckgen.options.table import MOST_CARDS, OPTIONS, Options, stored_in
from deckgen.palette.model import Palette, read_colour
from deckgen.palette.native import DEFAULT, built_in, read_table
from deckgen.record.model import LARGEST_FILE, LOOK_OPTIONS, NEWEST_FORMAT, FileRef, Record

_ID = re.compile(r"[A-Z0-9][A-Z0-9_-]{0,11}")  # Ids go on the cards, and into file names.


_KEYS: dict[str, Sequence[str]] = {
    "": (
        "format",
        "seed",
        "code",
        "files",
        "palette",
        "look",
        "deal",
        "printing",
        "cards",
        "placements",
    ),
    "look": (
        *LOOK_OPTIONS,
        "symbols",
        "names",
        "background",
        "ink",
        "backs",
        "dark",
        "majority",
        "cmyk",
    ),
    "deal": ("decks", "count", "difficulty", "arrangement", "sets", "card"),
    "printing": stored_in("printing"),
    "files": RECORDED_KINDS,
}
# These take their keys as a palette file does, in any spelling.
_COLOUR_KEYS: dict[str, Sequence[str]] = {
    "palette": (*SLOTS, "background", "ink", "symbols", "backs", "format"),
    "backs": BACK_NAMES,
    "names": SLOTS,
    "cmyk": ROLES,
}


def read_record(path: Path, notes: Notes) -> Record:
    with error_context("from_file", str(path)):
        data = read_bytes(path, LARGEST_FILE)
    beside = path.with_suffix(".json")
    if not beside.exists() and path.with_name("deck.json").exists():
        beside = path.with_name("deck.json")
    return load_record(data, str(path), notes, str(beside))


def load_record(data: bytes, name: str, notes: Notes, beside: str = "") -> Record:
    """Read the record in a file's content. `name` and `beside`, its deck file, are for messages."""
    with error_context("from_file", name):
        if b"%PDF-" in data[:1024] and not data.lstrip().startswith(b"{"):
            data = _read_attachment(data, beside)
        if kind := binary_kind(data) or text_kind(text := decode(data, name, notes)):
            raise _no_record_error(kind)
        document = parse_record(text)
        if "format" not in document:
            raise DeckgenError(
                _('"format" is missing. Add "format": 1, or give the file that a build wrote.')
            )
        check_format(document["format"], NEWEST_FORMAT)
        options = _read_options(document)
        cards = _read_cards(typed_field(document, "cards", list))
        deal = _read_deal(document, options.card)
        code, palette = _read_code(document), _read_palette(document)
        record = Record(deal, code, cards, palette, options, _read_files(document))
    notes.add(*(WarningNote(f"{name}: {message}") for message in _unknown_keys(document, cards)))
    return record


def _read_options(document: dict[str, Any]) -> Options:
    """Read the look and the printing. What a look leaves out is as release 1.0 drew it."""
    look = {"style": "wedge", "finish": "bold", "ids": True} | _section(document, "look")
    printing = _section(document, "printing")
    with error_context(place="look"):
        names = (name for name in LOOK_OPTIONS if name in look and name != "card")
        values = {name: OPTIONS[name].read(look[name]) for name in names}
        if "figure" in look:  # Never a path, which a reprint would open.
            values["figure"] = choose(N_("figure"), look["figure"], FIGURES)
        if look.get("card"):
            values["card"] = OPTIONS["card"].read(typed_field(look, "card", str))
    with error_context(place="printing"):
        names = (name for name in printing if name in _KEYS["printing"])
        return Options(**values, **{name: OPTIONS[name].read(printing[name]) for name in names})


def _read_attachment(pdf: bytes, beside: str) -> bytes:
    from deckgen.record.provenance import examine_pdf, kind_of_own_pdf

    found = examine_pdf(BytesIO(pdf), LARGEST_FILE)
    if found.record:
        return check_size(found.record, LARGEST_FILE)
    if kind := kind_of_own_pdf(found.labels):
        raise _no_record_error(kind)
    cause = _(
        "This PDF holds no record of its cards: it is older, damaged, or saved by another program."
    )
    advice = _("Give the PDF just as deckgen made it.")
    if beside:
        advice = _("Give the deck file that was written beside it, {file}.", file=beside)
    raise DeckgenError(f"{cause} {advice}")


def _no_record_error(kind: str) -> DeckgenError:
    cause = _(
        "This is {kind}, which holds no record of cards. "
        "Give the PDF of the cards, or its deck file.",
        kind=kind,
    )
    return DeckgenError(cause)


def parse_record(
    text: str | bytes, keep: Callable[[dict[str, Any]], object] = lambda table: table
) -> dict[str, Any]:
    """Parse a deck file. `keep` is as `json`'s `object_hook`: its result replaces each table."""
    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: keep(_reject_duplicates(pairs)))
    except json.JSONDecodeError as error:
        cause = _(
            "line {number}: The file is cut off, or is not JSON ({error}). "
            "Give the deck file as deckgen made it, or fix that line.",
            number=error.lineno,
            error=error.msg,
        )
        raise DeckgenError(cause) from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict):
        raise DeckgenError(
            _("This is nested too deeply, or is no deck file. Give the PDF of the cards.")
        )
    return document


def _reject_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dict, and refuse duplicate keys, of which Python would silently keep the last."""
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = quote([key for key, _value in pairs])
        raise DeckgenError(_("A key stands twice among {keys}. Remove one.", keys=keys))
    return record


def _read_cards(records: list[Any]) -> list[Card]:
    if not 1 <= len(records) <= MOST_CARDS:
        cause = _(
            "It holds {count} cards. A deck file takes 1 to {most}.",
            count=len(records),
            most=MOST_CARDS,
        )
        raise DeckgenError(cause)
    cards: dict[str, Card] = {}
    for number, record in enumerate(records, 1):
        with error_context(place=_("card {number}", number=number)):
            card_id = typed_field(record, "id", str).strip().upper()
            if not _ID.fullmatch(card_id) or card_id in cards:
                cause = _(
                    "The id {id} is taken or malformed. "
                    "Give each card its own, of up to 12 letters, digits and hyphens.",
                    id=quote(card_id),
                )
                raise DeckgenError(cause)
        with error_context(place=card_id):
            deck = choose(N_("deck"), typed_field(record, "deck", str), DECKS)
            letter = read_sets(str(record["set"])).first if "set" in record else ""
            card = GAME_OF[deck].from_record(card_id, deck, record)
            cards[card_id] = card._replace(id=card_id, set=letter)
    return list(cards.values())


def _read_palette(document: dict[str, Any]) -> Palette:
    look = _section(document, "look")
    with error_context(place="palette"):
        palette = read_table(_known_colours(document, "palette"), _default_palette())
    with error_context(place="look"):
        table: dict[str, Any] = {
            key: look[key] for key in ("background", "ink", "symbols") if key in look
        }
        table["backs"] = _known_colours(look, "backs")
        table |= {slot: {"name": name} for slot, name in _known_colours(look, "names").items()}
        palette = read_table(table, palette)
        if "dark" in look:
            palette = palette.recoloured({"back-dark": read_colour(look["dark"])})
        elif palette["back-ground"] == built_in(DEFAULT)["back-dark"]:
            palette = palette.recoloured({"back-dark": palette["back-ground"]})
        if majority := look.get("majority", palette.colours.get("back-dark")):
            palette = palette.recoloured({"back-majority": read_colour(majority)})
        inks = {role: read_colour(value) for role, value in _known_colours(look, "cmyk").items()}
    # Inks count only while the colour beside them has not been edited.
    valid = {
        role: ink for role, ink in inks.items() if to_screen_hex(ink) == palette.colours.get(role)
    }
    return palette.recoloured(valid)


def _default_palette() -> Palette:
    """Return the palette that a record without colours has always meant."""
    default = built_in(DEFAULT)
    colours = {role: default[role] for role in (*SLOTS, "background", "ink")}
    backs = {
        f"back-{name}": value for name, value in {"ground": default["back-dark"], **BACKS}.items()
    }
    return Palette(colours | backs)


def _read_files(document: dict[str, Any]) -> dict[str, list[FileRef]]:
    files = _section(document, "files")
    with error_context(place="files"):
        return {
            option: [
                FileRef(typed_field(each, "name", str), typed_field(each, "sha256", str))
                for each in typed_field(files, option, list)[:20]
            ]
            for option in RECORDED_KINDS
            if option in files
        }


def _read_code(document: dict[str, Any]) -> str:
    code = typed_field(document, "code", str) if "code" in document else ""
    if not re.fullmatch("[A-Za-z0-9]{0,6}", code):
        raise DeckgenError(
            _("The code {code} is malformed. Use up to 6 letters and digits.", code=quote(code))
        )
    return code


def _section(document: dict[str, Any], key: str) -> dict[str, Any]:
    return {} if document.get(key) is None else typed_field(document, key, dict)


def _known_colours(parent: dict[str, Any], name: str) -> dict[str, Any]:
    """Return a table of colours without the keys that only a later release knows."""
    table = _section(parent, name)
    return {key: value for key, value in table.items() if normalise_key(key) in _COLOUR_KEYS[name]}


def _read_deal(document: dict[str, Any], printed_on: Shape | None) -> Deal:
    with error_context(place="seed"):
        seed = OPTIONS["seed"].read(document.get("seed", ""))
    if not (saved := _section(document, "deal")):
        return Deal(seed)
    with error_context(place="deal"):
        values = {name: saved.get(name) for name in ("count", "difficulty", "arrangement", "card")}
        given = Options(**values, deck=saved.get("decks") or None, set=saved.get("sets"))
    deal = deal_from(resolve("build", given), seed)
    if given.card:
        return deal
    # Release 1.1 saved only the shape that it printed on. The code tells if that was a reprint.
    guesses = [normalise(replace(deal, shape=shape)) for shape in (printed_on, *CARDS.values())]
    return next(
        (guess for guess in guesses if deal_code(guess) == document.get("code")), guesses[0]
    )


def _unknown_keys(document: dict[str, Any], cards: Sequence[Card]) -> Iterator[str]:
    places: list[tuple[dict[str, Any], Sequence[str]]] = [
        (_section(document, key) if key else document, valid) for key, valid in _KEYS.items()
    ]
    for name, valid in _COLOUR_KEYS.items():
        table = _section(document if name == "palette" else _section(document, "look"), name)
        places.append(({normalise_key(key): value for key, value in table.items()}, valid))
    for record, card in zip(document["cards"], cards, strict=True):
        places.append((record, ("id", "deck", "set", *GAME_OF[card.deck].to_record(card))))
    unknown = {key: valid for given, valid in places for key in given if key not in valid}
    for key, valid in islice(unknown.items(), 10):
        cause = _("The unknown key {key} is ignored.", key=quote(key))
        yield f"{cause} {did_you_mean(key, valid)}".strip()
