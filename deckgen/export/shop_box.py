"""A box, its leaflet and die lines for other people's presses: nothing here is meant for home."""

from functools import partial
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke, outline
from deckgen.games.game import Pack
from deckgen.pipeline.box import box_contents, cover_of, leaflet_blocks
from deckgen.pipeline.request import Request
from deckgen.press.box_art import draw_box_art
from deckgen.press.box_net import Net, tuck_box
from deckgen.press.pocket import bound_leaflet

# Die lines are drawn in these, and a shop's file then turns them into spot colours of those names.
DIE_COLOURS = {"Cut": "#ec008c", "Crease": "#00aeef"}
_CUT, _CREASE = Stroke(DIE_COLOURS["Cut"], 0.25), Stroke(DIE_COLOURS["Crease"], 0.25, (2, 1.5))
_RULES_ROOM = 1.5  # Millimetres of the box's depth, for a leaflet on thin paper.
_LARGEST_NET = 1000.0


class ShopBox:
    """One box for all of a pack's cards. It is drawn from its top left corner."""

    def __init__(self, pack: Pack[Any], request: Request) -> None:
        contents = box_contents(pack, request, None)
        self._pack, self._cover = pack, cover_of(pack, request)
        self.net: Net = tuck_box(
            contents.card, contents.cards * contents.thickness + contents.extra + _RULES_ROOM
        )
        if self.net.size.long_side > _LARGEST_NET:
            fixes = [Fix("count", kind="a lower"), Fix("box")]
            raise DeckgenError(
                _("No shop makes a box for {count} cards.", count=contents.cards), "box", fixes
            )

    def draw_art(self, pen: Pen, bleed: float) -> None:
        pack = self._pack
        draw_box_art(pen, self.net, self._cover, len(pack.cards), pack.theme, bleed)

    def draw_cuts(self, pen: Pen) -> None:
        pen.paint(paths.joined(paths.line(*cut) for cut in self.net.cuts()), stroke=_CUT)

    def draw_creases(self, pen: Pen) -> None:
        folded = (name for name, panel in self.net.panels.items() if panel.parent)
        pen.paint(paths.joined(paths.line(*self.net.fold(name)) for name in folded), stroke=_CREASE)

    def pages(self, bleed: float) -> tuple[Page, Page]:
        """Return the art, and its die line on a page of the same size."""

        def draw_die_line(pen: Pen) -> None:
            self.draw_cuts(pen)
            self.draw_creases(pen)

        art = Page(self.net.size, partial(self.draw_art, bleed=bleed))
        return _with_bleed(art, bleed), _with_bleed(Page(self.net.size, draw_die_line), bleed)


def card_die_line(shape: Shape, bleed: float) -> Page:
    def draw(pen: Pen) -> None:
        with pen.at(shape.width / 2, shape.height / 2):
            pen.paint(outline(shape), stroke=_CUT)

    return _with_bleed(Page(shape, draw), bleed)


def leaflet_panels(pack: Pack[Any], request: Request, bleed: float) -> list[Page]:
    """Return a page for each panel, in reading order, or none if the cards are too small."""
    if not (leaflet := bound_leaflet(leaflet_blocks(pack, request), pack.shape, pack.theme)):
        return []
    draws = (partial(leaflet.draw_panel, index) for index in range(len(leaflet.stacks)))
    return [_with_bleed(Page(leaflet.panel, draw), bleed) for draw in draws]


def _with_bleed(page: Page, bleed: float) -> Page:
    def draw(pen: Pen) -> None:
        with pen.at(bleed, bleed):
            page.draw(pen)

    return Page(Shape(*page.size.inset(-bleed).size), draw)
