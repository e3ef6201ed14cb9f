"""A box and rules for a print shop: with bleed, and with nothing that is meant for home."""

from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.games.game import Pack
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.box import box_contents, cover_of
from deckgen.pipeline.request import Request
from deckgen.press.box import draw_box_art
from deckgen.press.box_net import tuck_box
from deckgen.press.document import Page
from deckgen.press.leaflet import leaflet_pages

_RULES_ROOM = 1.5  # Millimetres of the box's depth, for the folded rules.
_DIE = "#ec008c"  # Pure magenta, as die lines usually are.


def box_and_die_line(pack: Pack[Any], request: Request, bleed: float) -> tuple[Page, Page]:
    """Two pages of one size. On the second, cuts are solid and folds are dashed."""
    card, cards, thickness, _ = box_contents(pack, request, None)
    net = tuck_box(card, cards * thickness + _RULES_ROOM)
    if net.size.long_side > 1000:
        raise DeckgenError(
            f"No shop makes a box for {cards} cards.",
            "box",
            [Fix("count", kind="a lower"), Fix("box")],
        )

    def draw_art(pen: Pen) -> None:
        draw_box_art(pen, net, cover_of(pack), cards, pack.theme, bleed)

    def draw_die_line(pen: Pen) -> None:
        folds = (paths.line(*net.fold(name)) for name, panel in net.panels.items() if panel.parent)
        pen.paint(paths.joined(paths.line(*cut) for cut in net.cuts()), stroke=Stroke(_DIE, 0.25))
        pen.paint(paths.joined(folds), stroke=Stroke(_DIE, 0.25, (2, 1.5)))

    return _with_bleed(Page(net.size, draw_art), bleed), _with_bleed(
        Page(net.size, draw_die_line), bleed
    )


def plain_rules(pack: Pack[Any], request: Request, bleed: float) -> list[Page]:
    captions = captions_of(request, pack.theme, "")
    every = (pack.game.rules(pack, brief=False), *pack.game.other_rules(pack, brief=False).values())
    return [
        _with_bleed(page, bleed) for blocks in every for page in leaflet_pages(blocks, "", captions)
    ]


def _with_bleed(page: Page, bleed: float) -> Page:
    def draw(pen: Pen) -> None:
        with pen.at(bleed, bleed):
            page.draw(pen)

    return Page(Shape(page.size.width + 2 * bleed, page.size.height + 2 * bleed), draw)
