"""Draws tuck boxes, one to a page."""

from functools import partial
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.box_art import draw_box_art
from deckgen.press.box_net import Net, Panel, share_out
from deckgen.press.captions import Captions
from deckgen.press.cover import Cover
from deckgen.press.document import Page
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import small_type
from deckgen.press.surround import CUT, draw_surround, plain_area
from deckgen.press.typesetting import fit

_FOLD_GUIDE = Stroke("#000000", 0.2, (1.2, 0.9))


class Contents(NamedTuple):
    """`card` and `thickness` include any sleeve. `extra` is for the leaflet and the tokens."""

    card: Shape
    cards: int
    thickness: float
    extra: float

    def fits(self, setup: PageSetup) -> bool:
        """Whether a box for just one of the cards does."""
        return bool(share_out(1, self.card, self.thickness, plain_area(setup), self.extra))


def box_pages(cover: Cover, contents: Contents, captions: Captions) -> list[Page]:
    theme, area = captions.theme, plain_area(captions.setup)
    counts = share_out(contents.cards, contents.card, contents.thickness, area, contents.extra)
    if not counts:
        fixes = more_room(captions.setup, contents.fits)
        raise DeckgenError(
            f"No box for {contents.card} mm cards fits on this paper.", "box", [*fixes, Fix("box")]
        )

    def draw(number: int, count: int, net: Net, pen: Pen) -> None:
        words = theme.words
        thickness = f"{contents.thickness:g}".replace(".", words("decimal"))
        page = words("sheet.box", number=number, total=len(counts))
        x, y = draw_surround(pen, page, words("box.legend", thickness=thickness), captions)
        upright = (
            net.size.width + 2 * net.guide <= area.width
            and net.size.height + 2 * net.guide <= area.height
        )
        with (
            pen.at(x, y, turn=0 if upright else 90),
            pen.at(-net.size.width / 2, -net.size.height / 2),
        ):
            draw_box_art(pen, net, cover, count, theme)
            pen.paint(
                paths.joined(paths.line(*guide) for guide in net.fold_guides()), stroke=_FOLD_GUIDE
            )
            pen.paint(paths.joined(paths.line(*cut) for cut in net.cuts()), stroke=CUT)
            _draw_label(pen, net.panels["glue"], words("box.glue"), small_type(theme), turn=90)

    return [
        Page(captions.setup.paper, partial(draw, number, *box), "box")
        for number, box in enumerate(counts, 1)
    ]


def _draw_label(pen: Pen, panel: Panel, text: str, style: Type, turn: int) -> None:
    length, depth = (panel.height, panel.width) if turn % 180 else (panel.width, panel.height)
    with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
        fit(text, style, Shape(length - 8, depth)).draw_round(pen)
