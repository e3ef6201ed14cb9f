"""The coloured head of a leaflet."""

from collections.abc import Iterator
from typing import NamedTuple

from deckgen.core.lengths import POINT
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import STRONG
from deckgen.draw.pen import Pen, Stroke
from deckgen.palette.tones import WHITE, legible, mix
from deckgen.press.blocks import (
    Frame,
    Heading,
    Picture,
    Strip,
    Text,
    draw_stack,
    stack_height,
    strips_of,
    text_strips,
)
from deckgen.press.typesetting import Setting, fit, start_of

LOGO_ROOM = Shape(40, 15)

_PADDING = 6.0
_ART_SHARE = 0.38
_LOGO_BESIDE_FROM = 150.0
_SMALLEST_TITLE = 14.0
_ART_FROM = 110.0  # A narrower banner needs all its width for words.


class Banner(NamedTuple):
    title: str
    tagline: str
    facts: str
    colour: str
    art: Picture

    def strips(self, frame: Frame) -> Iterator[Strip]:
        ground = frame.theme.palette["back-ground"]
        if ground == WHITE and not frame.theme.palette.monochrome:
            ground = mix(self.colour, WHITE, 0.86)
        ink = legible(ground, frame.accent, WHITE, ratio=4.5)
        art_width = _ART_SHARE * frame.width if frame.width >= _ART_FROM else 0
        inner = frame._replace(width=frame.width - art_width - 2 * _PADDING)
        stack = self._words(inner, ground, ink, beside_logo=frame.width > _LOGO_BESIDE_FROM)
        height = stack_height(stack) + 1.5 * _PADDING
        if height + 1.5 > frame.height:  # Plain lines can run on over a page's end.
            yield from strips_of((Heading(self.title), Text(self.tagline), Text(self.facts)), frame)
            return

        def draw(pen: Pen) -> None:
            box = paths.rectangle(0, 0, frame.width, height, 4)
            pen.paint(box, ground, Stroke(ink, 0.4) if ground == WHITE else None)
            with pen.at(frame.across(_PADDING, inner.width), 0.75 * _PADDING):
                draw_stack(pen, stack)
            if art_width:
                scale = min((art_width - 3) / self.art.width, (height - 5) / self.art.height)
                with pen.at(frame.across(frame.width - art_width / 2 - 2), height / 2, scale=scale):
                    self.art.draw(pen)

        yield Strip(height + 1.5, draw, opens=True, leads=True)

    def _words(self, frame: Frame, ground: str, ink: str, beside_logo: bool) -> list[Strip]:
        """The logo stands beside the title, or above one that would then need three lines."""
        theme, logo = frame.theme, frame.theme.logo
        style = theme.heading(3.3 * frame.size, ink)
        room = Shape(min(LOGO_ROOM.width, frame.width), LOGO_ROOM.height)
        plaque = logo.plaque_within(room).width if logo else 0

        def title_within(width: float) -> Setting:
            """A long one gets two lines in a smaller size, and more only at the smallest."""
            height = 1.6 * style.size * POINT
            return fit(self.title, style, Shape(width, height), _SMALLEST_TITLE, cut=False)

        narrowed = title_within(frame.width - plaque - 3) if logo and beside_logo else None
        beside = narrowed if narrowed and len(narrowed.lines) <= 2 else None
        stack = [
            *text_strips(beside or title_within(frame.width), frame.across(0), start_of(style)),
            *frame.lines(self.tagline, theme.type(1.15 * frame.size, ink)),
            *frame.lines(self.facts, theme.type(frame.size, mix(ground, ink, 0.75), STRONG)),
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
