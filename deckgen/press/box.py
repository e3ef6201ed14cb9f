"""Draws tuck boxes, one to a page."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deckgen.core.colours import WHITE
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.box_art import draw_box_art
from deckgen.press.box_net import Net, Panel, plan_boxes
from deckgen.press.content import Cover
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import CUT, Captions, caption_style, draw_surround, plain_area
from deckgen.text.paragraphs import fit, set_parts
from deckgen.text.typeface import SMALLEST
from deckgen.theme.theme import Theme

_FOLD_GUIDE = Stroke("#000000", 0.2, (1.2, 0.9))


class BoxContents(NamedTuple):
    """A box's load. `card` and `thickness` include any sleeve; `extra` is leaflet and tokens."""

    card: Shape
    cards: int
    thickness: float
    extra: float

    def fits(self, setup: PageSetup) -> bool:
        """Return whether a box for just one card fits on the page."""
        return bool(plan_boxes(1, self.card, self.thickness, plain_area(setup), self.extra))


def box_pages(cover: Cover, contents: BoxContents, captions: Captions) -> list[Page]:
    theme, area = captions.theme, plain_area(captions.setup)
    boxes = _plan_boxes(contents, captions.setup, Fix("box"))

    def draw(label: str, count: int, net: Net, pen: Pen) -> None:
        thickness = f"{contents.thickness:g}".replace(".", theme.words("decimal"))
        x, y = draw_surround(pen, label, theme.words("box.legend", thickness=thickness), captions)
        upright = (
            net.size.width + 2 * net.guide <= area.width
            and net.size.height + 2 * net.guide <= area.height
        )
        with pen.at(x, y, turn=0 if upright else 90):
            _draw_net(pen, net, cover, count, theme)

    pages = []
    for number, box in enumerate(boxes, 1):
        label = theme.words("sheet.box", number=number, total=len(boxes))
        page = Page(captions.setup.paper, partial(draw, label, *box))
        pages.append(page._replace(label=label) if len(boxes) > 1 else page)
    return pages


def box_page(cover: Cover, contents: BoxContents, setup: PageSetup, theme: Theme) -> Page:
    """Return the first box, upright on a page that just holds it."""
    count, net = _plan_boxes(contents, setup)[0]
    size = net.size.inset(-net.guide)

    def draw(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            _draw_net(pen, net, cover, count, theme)

    return Page(size, draw)


def _plan_boxes(
    contents: BoxContents, setup: PageSetup, *extra_fixes: Fix
) -> Sequence[tuple[int, Net]]:
    card, cards, thickness, extra = contents
    if boxes := plan_boxes(cards, card, thickness, plain_area(setup), extra):
        return boxes
    fixes = [*more_room(setup, contents.fits), *extra_fixes]
    raise DeckgenError(_("No box for {card} mm cards fits on this paper.", card=card), "box", fixes)


def _draw_net(pen: Pen, net: Net, cover: Cover, count: int, theme: Theme) -> None:
    """Draw the net centred on the origin."""
    with pen.at(-net.size.width / 2, -net.size.height / 2):
        draw_box_art(pen, net, cover, count, theme)
        guides = paths.joined(paths.line(*guide) for guide in net.fold_guides())
        pen.paint(guides, stroke=_FOLD_GUIDE)
        pen.paint(paths.joined(paths.line(*cut) for cut in net.cuts()), stroke=CUT)
        _draw_command(pen, net.panels["base tuck"], cover.command, theme)
        _draw_folding(pen, net.panels["front"])
        glue = net.panels["glue"]
        with pen.at(glue.x + glue.width / 2, glue.y + glue.height / 2, 90):
            room = Shape(glue.height - 8, glue.width)
            fit(theme.words("box.glue"), caption_style(theme), room).draw_centred(pen)


def _draw_folding(pen: Pen, front: Panel) -> None:
    """Show the box as a sleeve with its tab, and then with its lid, in the net's waste."""
    line, shade = Stroke("#505050", 0.25), "#d8d8d8"
    sleeve = (
        (((-14, -7), (-4, -7), (-4, 5), (-14, 5)), shade),
        (((-17, -4), (-14, -7), (-14, 5), (-17, 8)), WHITE),
        (((-17, -4), (-7, -4), (-7, 8), (-17, 8)), WHITE),
        (((-7, -4), (-5.2, -4), (-5.2, 6), (-7, 8)), "#808080"),
    )
    closed = (
        (((9, -4), (19, -4), (20, -7.5), (10, -7.5)), shade),
        (((10, -7.5), (20, -7.5), (18, -8.8), (9.4, -8.8)), WHITE),
        (((6.5, -2), (9, -4), (19, -4), (16.5, -2)), "#808080"),
        (((16.5, -2), (19, -4), (19, 6), (16.5, 8)), shade),
        (((6.5, -2), (16.5, -2), (16.5, 8), (6.5, 8)), WHITE),
    )
    scale = min(1.2, (front.y - 4) / 18, (front.width - 8) / 42)
    with pen.at(front.x + front.width / 2, front.y / 2 - 0.5, scale=scale):
        pen.paint(paths.rectangle(-19, -9, 42, 18), WHITE)  # Over a fold's guide.
        for corners, colour in (*sleeve, *closed):
            pen.paint(paths.polygon(*corners), colour, line)
        pen.paint(paths.line((-1.5, 1), (3.5, 1)), stroke=line)
        pen.paint(paths.polygon((4.3, 1), (2.6, 0), (2.6, 2)), line.colour)


def keep_the_pdf(theme: Theme) -> list[str]:
    """Return the words that stand in for a command."""
    return [theme.words("sheet.spares"), theme.words("sheet.keep-pdf")]


def _draw_command(pen: Pen, flap: Panel, parts: Sequence[str], theme: Theme) -> None:
    style, width = theme.text_style(SMALLEST, theme.page_ink), flap.width - 2 * flap.taper - 1
    text = set_parts(parts, style, width)
    if text.height > flap.height - 1:
        text = set_parts(keep_the_pdf(theme), style, width)
    with pen.at(flap.x + flap.width / 2, flap.y + flap.height / 2):
        text.draw_centred(pen)
