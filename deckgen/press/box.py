"""Draws tuck boxes, one to a page."""

from functools import partial
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.palette.tones import WHITE, mix
from deckgen.press.blocks import Picture
from deckgen.press.box_net import Net, Panel, share_out
from deckgen.press.captions import Captions
from deckgen.press.cover import Cover
from deckgen.press.document import Page
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import small_type
from deckgen.press.surround import CUT, draw_surround, plain_area
from deckgen.press.typesetting import set_text
from deckgen.theme.logo import Logo, room_on
from deckgen.theme.theme import Theme

_FOLD_GUIDE = Stroke("#000000", 0.2, (1.2, 0.9))


class Contents(NamedTuple):
    """`card` and `thickness` include any sleeve. `extra` is the thickness of the leaflet."""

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
        Page(
            captions.setup.paper, partial(draw, number, *box), "box", ((theme.words("parts.net"),),)
        )
        for number, box in enumerate(counts, 1)
    ]


def draw_box_art(
    pen: Pen, net: Net, cover: Cover, cards: int, theme: Theme, bleed: float = 0
) -> None:
    """What is tucked away or glued stays bare: it saves ink, and glue holds better."""
    ground = theme.palette["back-ground"]
    if ground == WHITE and not theme.palette.monochrome:
        ground = mix(cover.colour, WHITE, 0.88)
    # The lid's tuck shows through the thumb notch.
    walls = {"front": ground, "back": ground} | dict.fromkeys(
        ("left", "right", "lid", "base", "lid tuck"), cover.colour
    )
    if bleed:
        for name, colour in walls.items():
            x, y, width, height, *_ = net.panels[name]
            pen.paint(
                paths.rectangle(x - bleed, y - bleed, width + 2 * bleed, height + 2 * bleed), colour
            )
    for name, colour in walls.items():
        pen.paint(paths.polygon(*net.corners(name)), colour)

    ink, front = theme.ink_on(ground, ratio=4.5), net.panels["front"]
    unit = min(front.width, front.height) / 65
    title = theme.type(27 * unit, ink, DISPLAY).fitted(cover.title, front.width - 9)
    title = title._replace(size=max(title.size, 11 * unit))
    small = theme.type(7.5 * unit, ink)
    notch = net.notch().bounds[3] - front.y - 0.05 * front.width
    below_notch = front._replace(y=front.y + notch, height=front.height - notch)
    facts = small.fitted(cover.facts, 0.88 * front.width)
    _draw_face(
        pen, below_notch, (cover.title, title), cover.front, (cover.facts, facts), theme.logo
    )
    count = (theme.words.counted("cards", cards), theme.type(12 * unit, ink, DISPLAY))
    _draw_face(
        pen,
        net.panels["back"],
        count,
        cover.back,
        (cover.small_print, small._replace(size=6.5 * unit)),
        None,
    )
    for name, turn, text in (
        ("left", 90, cover.title),
        ("right", -90, cover.name),
        ("lid", 180, cover.name),
        ("base", 0, cover.title),
    ):
        _draw_side(pen, net.panels[name], turn, text, cover, theme)


def _draw_side(pen: Pen, panel: Panel, turn: int, text: str, cover: Cover, theme: Theme) -> None:
    """The name, and the frieze: below it on a deep box, and beside it on a thin one."""
    length, depth = (panel.height, panel.width) if turn % 180 else (panel.width, panel.height)
    style = theme.type(min(21, 1.7 * depth), theme.ink_on(cover.colour), DISPLAY)
    if depth > 20:
        style, wide = style.fitted(text, length - 8), min(0.72 * length, 1.4 * depth)
        tall = wide * cover.frieze.height / cover.frieze.width
        gap = 0.5 * style.cap_height + 1  # Clear of letters that hang below the line.
        words_at, plaque_at = (0.0, -(gap + tall) / 2), (0.0, (gap + style.cap_height) / 2)
    else:
        wide = min(0.45 * length, 0.62 * depth * cover.frieze.width / cover.frieze.height)
        style = style.fitted(text, length - wide - 11)
        words_at, plaque_at = (-wide / 2 - 1.5, 0), (style.width(text) / 2 + 1.5, 0)
    with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
        pen.text(words_at[0], words_at[1] + style.cap_height / 2, text, style, "centre")
        with pen.at(*plaque_at, scale=wide / cover.frieze.width):
            width, height, draw, _ = cover.frieze
            pen.paint(paths.centred(width, height, height / 2), theme.palette["background"])
            draw(pen)


def _draw_face(
    pen: Pen,
    panel: Panel,
    head: tuple[str, Type],
    art: Picture,
    foot: tuple[str, Type],
    logo: Logo | None,
) -> None:
    """Text at the top and the bottom, and art in what they leave."""
    rim, middle = 0.06 * panel.width, panel.x + panel.width / 2
    above, below = (set_text(text, style, panel.width - 2 * rim) for text, style in (head, foot))
    top, bottom = panel.y + rim + above.height, panel.y + panel.height - rim - below.height
    above.draw(pen, middle, panel.y + rim, "centre")
    below.draw(pen, middle, bottom, "centre")
    if logo:
        room = room_on(Shape(panel.width, panel.height))
        bottom -= room.height + 1
        with pen.at(middle, bottom + room.height / 2):
            logo.draw(pen, room)
    scale = min((panel.width - 2 * rim) / art.width, max(bottom - top - rim, 1) / art.height)
    with pen.at(middle, (top + bottom) / 2, scale=scale):
        art.draw(pen)


def _draw_label(pen: Pen, panel: Panel, text: str, style: Type, turn: int) -> None:
    length, depth = (panel.height, panel.width) if turn % 180 else (panel.width, panel.height)
    style = style._replace(size=min(style.size, 1.8 * depth)).fitted(text, length - 8)
    with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
        pen.text(0, style.cap_height / 2, text, style, "centre")
