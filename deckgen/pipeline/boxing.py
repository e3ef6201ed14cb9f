"""A pack's box, and the leaflet that goes into it."""

from itertools import chain
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Note
from deckgen.games.game import Pack
from deckgen.games.table import title_of
from deckgen.pipeline.request import Request
from deckgen.press.box import Contents, box_pages
from deckgen.press.captions import Captions
from deckgen.press.cover import Cover
from deckgen.press.document import Page
from deckgen.press.pocket import PocketLeaflet

_SLEEVE = 0.2  # Millimetres that a thick sleeve adds to a card.


def boxed(
    pack: Pack[Any], request: Request, captions: Captions, with_rules: bool
) -> tuple[list[list[Page]], list[Note]]:
    """The pages of each sheet, and what there is to say about them."""
    game, leaflet = pack.game, None
    if with_rules:
        others = game.other_rules(pack, brief=True).values()
        leaflet = PocketLeaflet(
            [*game.rules(pack, brief=True), *chain(*others)], pack.shape, captions
        )
    boxes = box_pages(cover_of(pack), box_contents(pack, request, leaflet), captions)
    split = (
        f"One box for {title_of(game.name)} would not fit on this paper, "
        f"so its cards go into {len(boxes)} boxes."
    )
    sheets = [[box] for box in boxes] + (leaflet.sheets() if leaflet else [])
    return sheets, [split] if boxes[1:] else []


def cover_of(pack: Pack[Any]) -> Cover:
    cover = pack.game.cover(pack)
    if letter := pack.cards[0].set:
        return cover._replace(name=f"{cover.name} {letter}", title=f"{cover.title} {letter}")
    return cover


def box_contents(pack: Pack[Any], request: Request, leaflet: PocketLeaflet | None) -> Contents:
    card, thickness = pack.shape, request.thickness
    if sleeve := request.sleeves:
        if sleeve.short_side < card.short_side or max(sleeve[:2]) < max(card[:2]):
            raise DeckgenError(
                f"A {card} mm card does not fit a {sleeve} mm sleeve. Give larger --sleeves.",
                "sleeves",
            )
        card, thickness = sleeve, round(thickness + _SLEEVE, 3)
    return Contents(
        card, len(pack.cards), thickness, leaflet.layers * request.thickness if leaflet else 0
    )
