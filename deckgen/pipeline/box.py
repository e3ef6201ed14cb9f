"""A pack's box, and the leaflet that goes into it."""

from itertools import chain
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Note
from deckgen.games.game import Pack
from deckgen.games.table import title_of
from deckgen.pipeline.request import Request
from deckgen.press.box import Contents, box_pages
from deckgen.press.captions import Captions
from deckgen.press.cover import Cover
from deckgen.press.document import Page
from deckgen.press.pocket import PocketLeaflet, pocket_leaflet

_SLEEVE = 0.2  # Millimetres that a thick sleeve adds to a card.


def boxed(
    pack: Pack[Any], request: Request, captions: Captions, with_rules: bool
) -> tuple[list[list[Page]], list[Note]]:
    """The pages of each sheet, and what there is to say about them."""
    name = title_of(pack.game.name)
    notes: list[Note] = []
    leaflet = _leaflet(pack, request, captions) if with_rules else None
    if with_rules and not leaflet:
        notes.append(
            Caution(
                f"the leaflet for {name}'s box does not fit these cards and this paper, so it is "
                "left out. The full rules are still there. To get it,",
                Fix("card", kind="a larger"),
                Fix("paper", kind="larger"),
            )
        )
    boxes = box_pages(cover_of(pack), box_contents(pack, request, leaflet), captions)
    if len(boxes) > 1:
        notes.append(
            f"One box for {name} would not fit on this paper, "
            f"so its cards go into {len(boxes)} boxes."
        )
    return [[box] for box in boxes] + (leaflet.sheets() if leaflet else []), notes


def _leaflet(pack: Pack[Any], request: Request, captions: Captions) -> PocketLeaflet | None:
    """None if it cannot be set, or would make the box too thick for the paper."""
    others = pack.game.other_rules(pack, brief=True).values()
    blocks = [*pack.game.rules(pack, brief=True), *chain(*others)]
    leaflet = pocket_leaflet(blocks, pack.shape, captions)
    return leaflet if box_contents(pack, request, leaflet).fits(request.setup) else None


def cover_of(pack: Pack[Any]) -> Cover:
    cover = pack.game.cover(pack)
    if letter := pack.cards[0].set:
        return cover._replace(name=f"{cover.name} {letter}", title=f"{cover.title} {letter}")
    return cover


def box_contents(pack: Pack[Any], request: Request, leaflet: PocketLeaflet | None) -> Contents:
    card, thickness = pack.shape, request.thickness
    if sleeve := request.sleeves:
        if sleeve.short_side < card.short_side or sleeve.long_side < card.long_side:
            raise DeckgenError(
                f"A {card} mm card does not fit a {sleeve} mm sleeve.",
                "sleeves",
                [Fix("sleeves", f"{card.width + 2:g}x{card.height + 2:g}", "larger")],
            )
        card, thickness = sleeve, round(thickness + _SLEEVE, 3)
    return Contents(
        card, len(pack.cards), thickness, leaflet.layers * request.thickness if leaflet else 0
    )
