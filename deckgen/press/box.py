"""Draws tuck boxes, one to a page."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY, Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.palette.tones import legible, mix
from deckgen.press.blocks import Picture
from deckgen.press.box_net import Net, Panel, share_out, tuck_box
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.marks import draw_ruler, small_type
from deckgen.press.typesetting import draw_line, leading, wrap
from deckgen.theme.theme import Theme

CUT = Stroke("#000000", 0.3)
FOLD_DASHES = (1.6, 1.2)

_HEAD, _FOOT = 9.0, 4.0  # For the caption and legend, and for the ruler.


class Cover(NamedTuple):
    """What a box shows. Beside a user's title, `name` still tells the boxes apart."""

    name: str
    title: str
    facts: str
    small_print: str
    front: Picture
    back: Picture


class Contents(NamedTuple):
    card: Shape
    cards: int
    thickness: float


def box_pages(cover: Cover, contents: Contents, captions: Captions) -> Iterator[Page]:
    theme, small = captions.theme, small_type(captions.theme)
    paper, margin = captions.setup.paper, captions.setup.margin + 0.5
    area = Shape(paper.width - 2 * margin, paper.height - 2 * margin - _HEAD - _FOOT)
    counts = share_out(contents.cards, contents.card, contents.thickness, area)

    def draw(number: int, count: int, pen: Pen) -> None:
        words = captions.theme.words
        page = words("sheet.box", number=number, total=len(counts))
        texts = (
            captions.fitting(page, small._replace(size=5), area.width),
            words("box.legend", thickness=f"{contents.thickness:g}".replace(".", words("decimal"))),
        )
        for row, text in enumerate(texts):
            pen.text(
                paper.width / 2,
                margin + 2.5 + 3.5 * row,
                text,
                small.fitted(text, area.width),
                "centre",
            )
        with pen.at(paper.width / 2, paper.height - margin - 0.3):
            draw_ruler(pen, area.width, small)
        net = tuck_box(contents.card, count * contents.thickness)
        upright = net.size.width <= area.width and net.size.height <= area.height
        with (
            pen.at(paper.width / 2, margin + _HEAD + area.height / 2, turn=0 if upright else 90),
            pen.at(-net.size.width / 2, -net.size.height / 2),
        ):
            _draw_net(pen, net, theme, words("box.glue"))
            _draw_cover(pen, net, cover, words.counted("cards", count), theme)

    for number, count in enumerate(counts, 1):
        yield Page(paper, partial(draw, number, count))


def _draw_net(pen: Pen, net: Net, theme: Theme, glue: str) -> None:
    ground = theme.palette["back-ground"]
    # What is tucked away or glued stays bare: it saves ink, and glue holds better.
    shown = [name for name, panel in net.panels.items() if not panel.taper]
    pen.paint(paths.joined(paths.rectangle(*net.panels[name][:4]) for name in shown), ground)
    folds = (paths.line(*net.fold(name)) for name, panel in net.panels.items() if panel.parent)
    pen.paint(
        paths.joined(folds), stroke=Stroke(mix(ground, legible(ground), 0.5), 0.25, FOLD_DASHES)
    )
    pen.paint(paths.joined(paths.line(*cut) for cut in net.cuts()), stroke=CUT)
    _draw_label(pen, net.panels["glue"], glue, small_type(theme), turn=90)


def _draw_cover(pen: Pen, net: Net, cover: Cover, cards: str, theme: Theme) -> None:
    ink = theme.ink_on(theme.palette["back-ground"], ratio=4.5)
    front = net.panels["front"]
    unit = min(front.width, front.height) / 65
    title = theme.type(27 * unit, ink, DISPLAY).fitted(cover.title, front.width - 9)
    title = title._replace(size=max(title.size, 11 * unit))
    small = theme.type(7.5 * unit, ink)
    _draw_face(
        pen,
        front,
        (cover.title, title),
        cover.front,
        (cover.facts, small.fitted(cover.facts, 0.88 * front.width)),
    )
    count = theme.type(12 * unit, ink, DISPLAY)
    _draw_face(pen, net.panels["back"], (cards, count), cover.back, (cover.small_print, small))
    for name, turn, text in (
        ("left", 90, cover.title),
        ("right", -90, cover.name),
        ("lid", 180, cover.name),
        ("base", 0, cover.title),
    ):
        _draw_label(pen, net.panels[name], text, theme.type(20 * unit, ink, HEAVY), turn)


def _draw_face(
    pen: Pen, panel: Panel, head: tuple[str, Type], art: Picture, foot: tuple[str, Type]
) -> None:
    """Text at the top and the bottom, and art in what they leave."""
    rim, middle = 0.06 * panel.width, panel.x + panel.width / 2
    head_lines, foot_lines = (
        wrap(text, style, panel.width - 2 * rim) for text, style in (head, foot)
    )
    top = panel.y + rim + len(head_lines) * leading(head[1])
    bottom = panel.y + panel.height - rim - len(foot_lines) * leading(foot[1])
    for lines, style, start in (
        (head_lines, head[1], panel.y + rim),
        (foot_lines, foot[1], bottom),
    ):
        for row, line in enumerate(lines):
            draw_line(pen, middle, start + (row + 0.75) * leading(style), line, "centre")
    scale = min((panel.width - 2 * rim) / art.width, max(bottom - top - rim, 1) / art.height)
    with pen.at(middle, (top + bottom) / 2, scale=scale):
        art.draw(pen)


def _draw_label(pen: Pen, panel: Panel, text: str, style: Type, turn: int) -> None:
    length, depth = (panel.height, panel.width) if turn % 180 else (panel.width, panel.height)
    style = style._replace(size=min(style.size, 1.8 * depth)).fitted(text, length - 8)
    with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
        pen.text(0, style.cap_height / 2, text, style, "centre")
