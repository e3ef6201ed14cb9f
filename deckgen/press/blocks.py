"""What a leaflet is made of. Each block splits itself into strips, which pages never split."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Literal, NamedTuple, Protocol

from deckgen.core.colours import WHITE, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Drawing, Pen, Side, Stroke, draw_as_picture
from deckgen.text.fonts import HEAVY
from deckgen.text.paragraphs import Paragraph, breaks_a_word, fit, set_parts, set_text, start_align
from deckgen.text.typeface import Align, TextStyle
from deckgen.theme.theme import Theme

_MIN_TEXT_WIDTH = 30.0
_PICTURE_WIDTH = 48.0  # A picture beside text takes more than its share to reach this.
_FULL_SIZE = 11.0  # Points. With smaller type, pictures shrink too.


class Strip(NamedTuple):
    """A horizontal slice of a block, which is never split between pages.

    `gap` is the space above, dropped at the top of a page. `starts_game` begins a game's rules.
    """

    height: float
    draw: Drawing
    gap: float = 0.0
    keep_with_next: bool = False
    starts_section: bool = False
    starts_game: bool = False


class Frame(NamedTuple):
    """The room that a block has, and the body type's size in points."""

    width: float
    height: float
    size: float
    theme: Theme

    @property
    def body(self) -> TextStyle:
        return self.theme.text_style(self.size, self.theme.page_ink)

    def across(self, x: float, width: float = 0) -> float:
        """Return the left edge of something that lies `x` from the side at which lines start."""
        return self.width - x - width if self.theme.words.rtl else x

    def lines(self, text: str, style: TextStyle, indent: float = 0) -> Iterator[Strip]:
        paragraph = set_text(text, style, self.width - indent)
        return text_strips(paragraph, self.across(indent), start_align(style))

    @property
    def accent(self) -> str:
        return self.theme.accent


class Block(Protocol):
    def strips(self, frame: Frame) -> Iterator[Strip]: ...


class Text(NamedTuple):
    text: str
    align: Literal["start", "centre"] = "start"

    def strips(self, frame: Frame) -> Iterator[Strip]:
        if self.align == "start":
            return frame.lines(self.text, frame.body)
        paragraph = set_text(self.text, frame.body, frame.width)
        if breaks_a_word(self.text, frame.body, frame.width):  # Better to shrink a label.
            paragraph = fit(self.text, frame.body, Shape(frame.width, frame.height), cut=False)
        return text_strips(paragraph, frame.width / 2, "centre")


class SmallPrint(NamedTuple):
    text: str

    def strips(self, frame: Frame) -> Iterator[Strip]:
        style = frame.theme.text_style(9, mix(frame.theme.page_ink, WHITE, 0.3))
        first, *rest = frame.lines(self.text, style)
        return iter((first._replace(gap=4, starts_section=True), *rest))


class Command(NamedTuple):
    """A command in small print."""

    parts: Sequence[str]

    def strips(self, frame: Frame) -> Iterator[Strip]:
        style = frame.theme.text_style(9, mix(frame.theme.page_ink, WHITE, 0.3))
        paragraph = set_parts(self.parts, style, frame.width)
        return text_strips(paragraph, frame.across(0), start_align(style))


class Heading(NamedTuple):
    text: str

    def strips(self, frame: Frame) -> Iterator[Strip]:
        style = frame.theme.heading(frame.size * 1.35, frame.accent)
        for index, strip in enumerate(frame.lines(self.text, style)):
            yield strip._replace(
                gap=0 if index else 0.46 * frame.size, keep_with_next=True, starts_section=not index
            )
        rule = paths.line((0, 0.7), (frame.width, 0.7))
        stroke = Stroke(mix(frame.accent, WHITE, 0.8), 0.35)
        yield Strip(1.3, lambda pen: pen.paint(rule, stroke=stroke), keep_with_next=True)


class Items(NamedTuple):
    texts: Sequence[str]
    numbered: bool = False

    def strips(self, frame: Frame) -> Iterator[Strip]:
        indent = frame.size * (0.68 if self.numbered else 0.36)
        for number, text in enumerate(self.texts, 1):
            first, *rest = frame.lines(text, frame.body, indent)
            *lines, last = (
                first._replace(draw=partial(self._draw_first, first, number, frame)),
                *rest,
            )
            yield from lines
            # A first step does not stand alone at the foot of a page.
            yield last._replace(keep_with_next=self.numbered and number == 1 < len(self.texts))

    def _draw_first(self, strip: Strip, number: int, frame: Frame, pen: Pen) -> None:
        radius = 0.22 * frame.size
        middle = set_text("", frame.body, 1).rise - frame.body.cap_height / 2
        if self.numbered:
            style = frame.theme.text_style(max(9, frame.size - 1), WHITE, HEAVY)
            x, label = frame.across(radius), str(number)
            pen.paint(paths.circle(x, middle, radius), frame.accent)
            pen.text(x, middle + style.middle(label), label, style, "centre")
        else:
            pen.paint(paths.circle(frame.across(0.9), middle + 0.2, 0.65), frame.accent)
        strip.draw(pen)


class Picture(NamedTuple):
    """Art round the origin, centred in the frame and shrunk if it must be."""

    width: float
    height: float
    draw: Drawing
    scale: float = 1.0

    @classmethod
    def of_card(cls, side: Side, shape: Shape, scale: float = 1.0) -> "Picture":
        """Show one side of a cut card."""
        return cls(*shape.size, partial(draw_as_picture, side=side, shape=shape), scale)

    @property
    def shape(self) -> Shape:
        return Shape(self.width, self.height)

    def strips(self, frame: Frame) -> Iterator[Strip]:
        wanted = self.scale * frame.size / _FULL_SIZE
        scale = min(wanted, frame.width / self.width, 0.5 * frame.height / self.height)

        def draw(pen: Pen) -> None:
            with pen.at(frame.width / 2, scale * self.height / 2, scale=scale):
                self.draw(pen)

        yield Strip(scale * self.height + 0.6, draw, gap=2, keep_with_next=True)

    def draw_within(self, pen: Pen, x: float, y: float, room: Shape) -> None:
        """Draw it centred on the point, as large as the room allows."""
        with pen.at(x, y, scale=self.shape.scale_to_fit(room)):
            self.draw(pen)


class Beside(NamedTuple):
    """Blocks, with a picture at their side that takes a `share` of the width."""

    blocks: Sequence[Block]
    picture: Picture
    share: float = 0.44

    def strips(self, frame: Frame) -> Iterator[Strip]:
        picture_width = max(self.share * frame.width, min(_PICTURE_WIDTH, 0.44 * frame.width))
        inner = frame._replace(width=frame.width - picture_width - 2.5)
        stack, scale = list(strips_of(self.blocks, inner)), picture_width / self.picture.width
        height = max(stack_height(stack), scale * self.picture.height)
        if height > frame.height or inner.width < _MIN_TEXT_WIDTH:
            # If even so they need two pages, the picture keeps the words that explain it.
            *rest, last = self.blocks
            yield from Together([*rest, Together([last, self.picture, Text("")])]).strips(frame)
            return

        def draw(pen: Pen) -> None:
            with pen.at(frame.across(0, inner.width)):
                draw_stack(pen, stack)
            with pen.at(frame.across(frame.width - picture_width / 2), height / 2, scale=scale):
                self.picture.draw(pen)

        yield Strip(height, draw, gap=3, starts_section=True)


class Titled(NamedTuple):
    """A small picture, with a heading beside it."""

    picture: Picture
    text: str

    def strips(self, frame: Frame) -> Iterator[Strip]:
        width, height, art, scale = self.picture
        style = frame.theme.heading(1.7 * frame.size, frame.accent)
        indent = scale * width + 2.5
        room = Shape(frame.width - indent, scale * height)
        heading = fit(self.text, style, room, frame.size, cut=False)
        height = max(scale * height, heading.height)

        def draw(pen: Pen) -> None:
            with pen.at(frame.across(scale * width / 2), height / 2, scale=scale):
                art(pen)
            heading.draw_centred(pen, frame.across(indent), height / 2, start_align(style))

        yield Strip(height + 0.5, draw, gap=3, keep_with_next=True, starts_section=True)


class Columns(NamedTuple):
    """Cells side by side, in as many rows as it takes to give each its `least` width."""

    cells: Sequence[Sequence[Block]]
    least: float = 58.0
    tinted: bool = False

    def strips(self, frame: Frame) -> Iterator[Strip]:
        gutter, padding = (3.0, 2.6) if self.tinted else (7.0, 0.0)
        max_columns = max(1, int((frame.width + gutter) // (self.least + gutter)))
        rows = -(-len(self.cells) // max_columns)
        across = -(-len(self.cells) // rows)
        pitch = (frame.width + gutter) / across
        inner = frame._replace(width=pitch - gutter - 2 * padding)
        for start in range(0, len(self.cells), across):
            cells = self.cells[start : start + across]
            if self.tinted:
                stacks = _align_rows(cells, inner)
            else:
                stacks = [list(strips_of(cell, inner)) for cell in cells]
            height = max(map(stack_height, stacks)) + 2 * padding
            if height > 0.8 * frame.height or (across == 1 and not self.tinted):
                # Stacked, the cells can run over a page's end.
                for cell in cells:
                    yield from strips_of([Together(cell)] if self.tinted else cell, frame)
                continue
            lefts = [frame.across(column * pitch, pitch - gutter) for column in range(len(cells))]
            box = paths.rectangle(0, 0, pitch - gutter, height, 2.5) if self.tinted else None
            draw = partial(_draw_row, stacks, lefts, padding, box, mix(frame.accent, WHITE, 0.94))
            first = stacks[0][0]
            gap = gutter if self.tinted else first.gap
            yield Strip(height, draw, gap, starts_section=first.starts_section)


class Together(NamedTuple):
    """Blocks that stay on one page, if any page can hold them."""

    blocks: Sequence[Block]

    def strips(self, frame: Frame) -> Iterator[Strip]:
        *rest, last = strips_of(self.blocks, frame)
        if stack_height([*rest, last]) <= frame.height:
            rest = [strip._replace(keep_with_next=True) for strip in rest]
        return iter((*rest, last))


class PageBreak:
    """Where a page starts, if the blocks on each side of it fit one page."""

    def strips(self, frame: Frame) -> Iterator[Strip]:
        return iter(())


class Custom(NamedTuple):
    """One strip that draws itself across the frame's width."""

    height: float
    draw: Callable[[Pen, Frame], None]
    gap: float = 0.0

    def strips(self, frame: Frame) -> Iterator[Strip]:
        yield Strip(self.height, lambda pen: self.draw(pen, frame), self.gap)


def strips_of(blocks: Sequence[Block], frame: Frame) -> Iterator[Strip]:
    for block in blocks:
        yield from block.strips(frame)


def text_strips(paragraph: Paragraph, x: float, align: Align) -> Iterator[Strip]:
    last = len(paragraph.lines) - 1
    for index, line in enumerate(paragraph.lines):
        draw = partial(paragraph._replace(lines=[line]).draw, x=x, top=0, align=align)
        # Avoids widows and orphans.
        keep_with_next = index < last and index in (0, last - 1)
        yield Strip(
            paragraph.leading, draw, 0 if index else 0.12 * paragraph.style.size, keep_with_next
        )


def stack_height(strips: Sequence[Strip]) -> float:
    return math.fsum(strip.gap + strip.height for strip in strips) - strips[0].gap


def draw_stack(pen: Pen, strips: Sequence[Strip]) -> None:
    top = -strips[0].gap
    for strip in strips:
        with pen.at(0, top + strip.gap):
            strip.draw(pen)
        top += strip.gap + strip.height


def _align_rows(cells: Sequence[Sequence[Block]], frame: Frame) -> list[list[Strip]]:
    """Return each cell's strips, padded so that the cells' nth blocks start level."""
    stacks: list[list[Strip]] = [[] for _ in cells]
    for blocks in zip_longest(*cells):
        for stack, block in zip(stacks, blocks, strict=True):
            stack += block.strips(frame) if block else ()
        tallest = max(map(stack_height, stacks))
        for stack in stacks:
            stack[-1] = stack[-1]._replace(height=stack[-1].height + tallest - stack_height(stack))
    return stacks


def _draw_row(
    stacks: list[list[Strip]],
    lefts: Sequence[float],
    padding: float,
    box: paths.Path | None,
    tint: str,
    pen: Pen,
) -> None:
    for left, stack in zip(lefts, stacks, strict=True):
        with pen.at(left):
            if box:
                pen.paint(box, tint)
            with pen.at(padding, padding):
                draw_stack(pen, stack)
