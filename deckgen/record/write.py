"""Writes a record as a deck file, with where each side was printed."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from typing import Any

from deckgen.core.colours import SLOTS, parse_cmyk
from deckgen.games.deal import Deal
from deckgen.games.table import BACKS, GAME_OF, Card, shuffled_game
from deckgen.options.parsers import FIGURES
from deckgen.options.table import OPTIONS, stored_in, texts_of
from deckgen.press.imposition import Position
from deckgen.press.sheets import Placement
from deckgen.record.model import LOOK_OPTIONS, Record


def deck_file(record: Record, placements: Iterable[Placement]) -> bytes:
    """Encode line by line, since joining the lines would hold a large deck's record three times."""
    file = BytesIO()
    file.writelines(line.encode() for line in _lines(record, placements))
    return file.getvalue()


def _lines(record: Record, placements: Iterable[Placement]) -> Iterator[str]:
    """Yield JSON with a line for each card, which is easy to edit."""
    palette, options, texts = record.palette, record.options, texts_of(record.options)
    look = {
        "card": options.card and str(options.card),
        "style": options.style,
        "finish": options.finish,
        "symbols": palette.symbols,
        "names": dict(palette.names),
        "background": palette["background"],
        "ink": palette["ink"],
        # Release 1.0 refuses a key under `backs` that it does not know.
        "backs": {name: palette[f"back-{name}"] for name in ("ground", *BACKS)},
        "dark": palette["back-dark"],
    }
    if palette["back-majority"] != palette["back-dark"]:
        look["majority"] = palette["back-majority"]
    for name in LOOK_OPTIONS:  # Left out at their defaults, since older releases warn of new keys.
        if name not in look and getattr(options, name) != OPTIONS[name].default:
            look[name] = texts[name]
    if look.get("figure") not in FIGURES[1:]:  # The user's own is among the files.
        look.pop("figure", None)
    if inks := {role: value for role, value in palette.colours.items() if parse_cmyk(value)}:
        look["cmyk"] = dict(sorted(inks.items()))
    files = {option: [each._asdict() for each in found] for option, found in record.files.items()}
    colours = {slot: palette[slot] for slot in SLOTS}
    yield "{\n"
    for key, value in {
        "format": max(GAME_OF[card.deck].record_format(card) for card in record.cards),
        "seed": record.deal.seed,
        **({"code": record.code} if record.code else {}),
        "palette": colours,
        "look": look,
        "deal": _deal_record(record.deal),
        "printing": {name: texts[name] for name in stored_in("printing")},
        **({"files": files} if files else {}),
    }.items():
        yield f'  "{key}": {json.dumps(value)},\n'
    yield from _rows("cards", map(_card_record, record.cards))
    yield ",\n"
    yield from _rows("placements", _placement_records(placements))
    yield "\n}\n"


def _deal_record(deal: Deal) -> dict[str, Any] | None:
    if not deal.decks:
        return None
    game = shuffled_game(deal)
    keys = ("decks", "count", "difficulty", "arrangement")
    card = {"card": str(deal.shape or game.shape)} if game and deal.scattered else {}
    return {key: getattr(deal, key) for key in keys} | {"sets": str(deal.sets)} | card


def _rows(key: str, rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f'  "{key}": ['
    for index, row in enumerate(rows):
        yield f"{',' if index else ''}\n    {json.dumps(row)}"
    yield "\n  ]"


def _card_record(card: Card) -> dict[str, Any]:
    letter = {"set": card.set} if card.set else {}
    return {"id": card.id, "deck": card.deck, **letter, **GAME_OF[card.deck].to_record(card)}


def _placement_records(placements: Iterable[Placement]) -> Iterator[dict[str, Any]]:
    rounded = cache(_round_position)  # Every sheet has the same few places.
    for card, side, page, position in placements:
        yield {"card": card, "side": side, "page": page, **rounded(position)}


def _round_position(position: Position) -> dict[str, float]:
    return {key: round(value, 3) for key, value in position._asdict().items()}
