"""Parts that every game's rules and box share."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY
from deckgen.draw.pen import Drawing, Pen
from deckgen.draw.sides import Side, draw_as_picture, outline
from deckgen.games.game import Pack
from deckgen.palette.tones import WHITE
from deckgen.press.banner import Banner
from deckgen.press.blocks import Block, Columns, Custom, Frame, Heading, Items, Picture, Text
from deckgen.theme.theme import Theme

_ART = 27.0


def fan(sides: Sequence[Side], shape: Shape) -> Picture:
    """Cards spread out, the last on top."""
    step, tilt = 0.62 * shape.width, 9.0
    middle = (len(sides) - 1) / 2
    arm = step / math.radians(tilt)

    def draw(pen: Pen) -> None:
        for index, side in enumerate(sides):
            place = index - middle
            x, y = paths.polar(arm, tilt * place - 90)
            with pen.at(x, y + arm - 0.04 * shape.width, turn=-tilt * place):
                draw_as_picture(pen, side, shape)

    width = shape.width + 2 * middle * (step + 0.08 * shape.height)
    return Picture(width, shape.height + 0.25 * middle * shape.width, draw)


def spread(behind: Sequence[Side], leader: Side, shape: Shape) -> Picture:
    """One card in front, and two that peep out on either side. A white rim parts them."""
    step = 0.5 * shape.width

    def draw(pen: Pen) -> None:
        for side, place in (*zip(behind, (-1, 1), strict=True), (leader, 0)):
            scale = 0.84 if place else 1
            with pen.at(place * step, abs(place) * 0.06 * shape.height, -13 * place, scale):
                pen.paint(outline(shape, 1.6, 5), WHITE)
                draw_as_picture(pen, side, shape)

    return Picture(2 * step + 0.84 * shape.width + 0.16 * shape.height, shape.height + 4, draw)


def banner(
    game: str, colour: str, art: Picture, pack: Pack[Any], brief: bool, **values: object
) -> list[Block]:
    """In the `brief` leaflet, which is too narrow for art beside the words, it stands below."""
    words = pack.theme.words
    name, tagline = words(f"{game}.title"), words(f"{game}.tagline", **values)
    if pack.title:
        name, tagline = pack.title, f"{name} · {tagline}"

    def draw_art(pen: Pen, frame: Frame) -> None:
        with pen.at(
            frame.width / 2, _ART / 2, scale=min(_ART / art.height, frame.width / art.width)
        ):
            art.draw(pen)

    head = Banner(name, tagline, words(f"{game}.facts"), colour, art)
    return [head, Custom(_ART, draw_art, gap=2)] if brief else [head]


def frieze(draw: Callable[[Pen, int], None]) -> Picture:
    """Five small pictures in a row, each within 4 mm of its origin."""

    def draw_row(pen: Pen) -> None:
        for index in range(5):
            with pen.at(9.2 * (index - 2)):
                draw(pen, index)

    return Picture(49, 11.5, draw_row)


class Heap(NamedTuple):
    """Something on the table, with its label. It is drawn within 10 mm of its origin."""

    label: str
    draw: Drawing


def pile(side: Side, shape: Shape, depth: int = 1) -> Drawing:
    def draw(pen: Pen) -> None:
        for layer in reversed(range(depth)):
            with pen.at(0.45 * layer, 0.45 * layer, scale=19 / shape.long_side):
                draw_as_picture(pen, side, shape)

    return draw


def table(heaps: Sequence[Heap]) -> Block:
    """What lies on the table, side by side."""
    cells: list[list[Block]] = [
        [Picture(21, 21, heap.draw), Text(heap.label, "centre")] for heap in heaps
    ]
    return Columns(cells, least=16)


def section(heading: str, *texts: str) -> list[Block]:
    return [Heading(heading), *map(Text, texts)]


def house_rules(rules: Sequence[str], pack: Pack[Any]) -> list[Block]:
    return [
        *section(pack.theme.words("rules.house"), pack.theme.words("rules.house-note")),
        Items(rules),
    ]


def draw_set_letter(
    pen: Pen, letter: str, x: float, baseline: float, height: float, colour: str, theme: Theme
) -> None:
    """Bold, so that a child can sort a mixed heap."""
    style = theme.type(10, colour, DISPLAY)
    style = style._replace(size=10 * height / style.cap_height).fitted(letter, 1.2 * height)
    pen.text(x, baseline, letter, style, "centre")
