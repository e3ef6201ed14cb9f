"""Parts that every game's rules and box share."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from deckgen.core.colours import WHITE, legible, mix
from deckgen.core.sizes import POINT, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Drawing, Pen, Side, Stroke, draw_as_picture, outline
from deckgen.games.game import Pack
from deckgen.press.blocks import (
    Block,
    Columns,
    Frame,
    Heading,
    Picture,
    SmallPrint,
    Strip,
    Text,
    draw_stack,
    stack_height,
    strips_of,
    text_strips,
)
from deckgen.text.fonts import DISPLAY, STRONG
from deckgen.text.paragraphs import Paragraph, fit, start_align
from deckgen.text.typeface import BOLD
from deckgen.text.words import Words
from deckgen.theme.theme import Theme

LOGO_ROOM = Shape(40, 15)

_ART_HEIGHT = 27.0
_PADDING = 6.0
_ART_SHARE = 0.38
_WIDE_BANNER = 150.0  # A wider one has room for the logo beside the title.
_MIN_TITLE_SIZE = 14.0
_MIN_WIDTH_FOR_ART = 110.0  # A narrower banner needs all its width for words.


def fan(sides: Sequence[Side], shape: Shape) -> Picture:
    """Spread the cards out, the last on top."""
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


def splay(behind: Sequence[Side], leader: Side, shape: Shape) -> Picture:
    """Show one card in front and one behind it on either side, separated by white rims."""
    step = 0.5 * shape.width

    def draw(pen: Pen) -> None:
        for side, place in (*zip(behind, (-1, 1), strict=True), (leader, 0)):
            scale = 0.84 if place else 1
            with pen.at(place * step, abs(place) * 0.06 * shape.height, -13 * place, scale):
                pen.paint(outline(shape, 1.6, 5), WHITE)
                draw_as_picture(pen, side, shape)

    return Picture(2 * step + 0.84 * shape.width + 0.16 * shape.height, shape.height + 4, draw)


def banner(
    table: str, colour: str, art: Picture, pack: Pack[Any], brief: bool, **values: object
) -> list[Block]:
    """Return the rules' banner and the goal, from that table of texts.

    Its art, or any title's picture, stands below it in the leaflet.
    """
    words, game = pack.theme.words, table.partition(".")[0]
    name, tagline = words(f"{game}.title"), words(f"{table}.tagline", **values)
    if pack.title:
        tagline = f"{BOLD}{pack.title}{BOLD} · {tagline}"
    return [
        Banner(name, tagline, words(f"{game}.facts", **values), colour, art, brief),
        Goal(f"{BOLD}{words('rules.goal')}:{BOLD} {words(f'{table}.goal', **values)}"),
    ]


class Goal(NamedTuple):
    """The first sentence of the rules, in larger type."""

    text: str

    def strips(self, frame: Frame) -> Iterator[Strip]:
        first, *rest = frame.lines(
            self.text, frame.theme.text_style(1.2 * frame.size, frame.accent)
        )
        return iter((first._replace(gap=2), *rest))


class Banner(NamedTuple):
    title: str
    tagline: str
    facts: str
    colour: str
    art: Picture
    art_below: bool

    def strips(self, frame: Frame) -> Iterator[Strip]:
        ground = frame.theme.palette["back-ground"]
        if ground == WHITE and not frame.theme.palette.monochrome:
            ground = mix(self.colour, WHITE, 0.86)
        ink = legible(ground, frame.accent, WHITE, ratio=4.5)
        art_width = _ART_SHARE * frame.width if frame.width >= _MIN_WIDTH_FOR_ART else 0
        inner = frame._replace(width=frame.width - art_width - 2 * _PADDING)
        stack = self._lay_out_text(inner, ground, ink, beside_logo=frame.width > _WIDE_BANNER)
        height = stack_height(stack) + 1.5 * _PADDING
        if height + 1.5 > frame.height:  # Plain lines can run on over a page's end.
            yield from strips_of((Heading(self.title), Text(self.tagline), Text(self.facts)), frame)
            return

        def draw_art(pen: Pen, x: float, y: float, room: Shape, ground: str) -> None:
            if title := frame.theme.title_picture:
                with pen.at(x, y):
                    title.on(ground, frame.accent).draw(pen, room)
            else:
                self.art.draw_within(pen, x, y, room)

        def draw(pen: Pen) -> None:
            box = paths.rectangle(0, 0, frame.width, height, 4)
            pen.paint(box, ground, Stroke(ink, 0.4) if ground == WHITE else None)
            with pen.at(frame.across(_PADDING, inner.width), 0.75 * _PADDING):
                draw_stack(pen, stack)
            if art_width:
                x = frame.across(frame.width - art_width / 2 - 2)
                draw_art(pen, x, height / 2, Shape(art_width - 3, height - 5), ground)

        yield Strip(height + 1.5, draw, starts_section=True, starts_game=True)
        if self.art_below:  # On a small panel, it goes with the goal to the next.
            room = Shape(frame.width, min(_ART_HEIGHT, frame.height / 2))
            centre = room.width / 2, room.height / 2
            yield Strip(
                room.height,
                lambda pen: draw_art(pen, *centre, room, WHITE),
                gap=2,
                keep_with_next=True,
            )

    def _lay_out_text(self, frame: Frame, ground: str, ink: str, beside_logo: bool) -> list[Strip]:
        """Lay out the text, with the logo beside the title unless that would need three lines."""
        theme, logo = frame.theme, frame.theme.logo
        style = theme.heading(3.3 * frame.size, ink)
        room = Shape(min(LOGO_ROOM.width, frame.width), LOGO_ROOM.height)
        plaque = logo.plaque_within(room).width if logo else 0

        def fit_title(width: float) -> Paragraph:
            """Fit the title: a long one shrinks to two lines, and to more only at the smallest."""
            height = 1.6 * style.size * POINT
            return fit(self.title, style, Shape(width, height), _MIN_TITLE_SIZE, cut=False)

        narrowed = fit_title(frame.width - plaque - 3) if logo and beside_logo else None
        beside = narrowed if narrowed and len(narrowed.lines) <= 2 else None
        stack = [
            *text_strips(beside or fit_title(frame.width), frame.across(0), start_align(style)),
            *frame.lines(self.tagline, theme.text_style(1.15 * frame.size, ink)),
            *frame.lines(self.facts, theme.text_style(frame.size, mix(ground, ink, 0.75), STRONG)),
        ]
        if not logo:
            return stack

        def draw_logo(pen: Pen) -> None:
            x = frame.width - plaque / 2 if beside else plaque / 2
            with pen.at(frame.across(x), room.height / 2 - 2):
                logo.draw(pen, room)

        if not beside:
            return [Strip(room.height - 3, draw_logo), *stack]
        # The tagline starts below the logo, however low the title is.
        lower = max(0, room.height - 3 - beside.height)
        return [Strip(lower, draw_logo), stack[0]._replace(gap=0), *stack[1:]]


def frieze(draw: Callable[[Pen, int], None]) -> Picture:
    """Put five small pictures in a row, each within 4 mm of its origin."""

    def draw_row(pen: Pen) -> None:
        for index in range(5):
            with pen.at(9.2 * (index - 2)):
                draw(pen, index)

    return Picture(49, 11.5, draw_row)


class Pile(NamedTuple):
    """Something on the table, with its label. It is drawn within 10 mm of its origin."""

    label: str
    draw: Drawing


def pile(side: Side, shape: Shape, depth: int = 1) -> Drawing:
    def draw(pen: Pen) -> None:
        for layer in reversed(range(depth)):
            with pen.at(0.45 * layer, 0.45 * layer, scale=19 / shape.long_side):
                draw_as_picture(pen, side, shape)

    return draw


def table(piles: Sequence[Pile]) -> Block:
    """Show what lies on the table, side by side."""
    cells: list[list[Block]] = [
        [Picture(21, 21, each.draw), Text(each.label, "centre")] for each in piles
    ]
    return Columns(cells, least=14)


def section(heading: str, *texts: str) -> list[Block]:
    return [Heading(heading), *map(Text, texts)]


def span(low: int, high: int) -> str:
    return f"{low}–{high}" if low < high else str(low)


def with_details(steps: Sequence[str], details: Sequence[str], places: Sequence[int]) -> list[str]:
    """Append each detail to the step at its place. A translator's lists may have any lengths."""
    merged = list(steps)
    for detail, place in zip(details, chain(places, repeat(-1)), strict=False):
        merged[min(place, len(merged) - 1)] += f" {detail}"
    return merged


def against_the_pile(game: str, words: Words, **values: object) -> list[Block]:
    ways = (words(f"{game}.{way}", **values) for way in ("alone", "together"))
    return section(words("rules.alone-heading"), " ".join(ways))


def credit(key: str, words: Words) -> Block:
    return SmallPrint(f"{words(key)} {words('rules.own-details')}")


def draw_set_letter(
    pen: Pen, letter: str, x: float, baseline: float, height: float, colour: str, theme: Theme
) -> None:
    """Draw the set's letter in bold, so that a child can sort a mixed heap."""
    style = theme.text_style(10, colour, DISPLAY)
    style = style._replace(size=10 * height / style.cap_height).fitted(letter, 1.2 * height)
    pen.text(x, baseline, letter, style, "centre")
