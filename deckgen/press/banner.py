"""The coloured head of a leaflet."""

from collections.abc import Iterator
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY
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
from deckgen.press.typesetting import wrap

LOGO_ROOM = Shape(40, 15)

_PADDING = 6.0
_ART_SHARE = 0.38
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
        width = frame.width - art_width - 2 * _PADDING
        title = frame.theme.type(3.3 * frame.size, ink, DISPLAY).fitted(self.title, width - 0.1)
        texts = (
            (self.title, title._replace(size=max(title.size, 16))),
            (self.tagline, frame.theme.type(1.15 * frame.size, ink)),
            (self.facts, frame.theme.type(frame.size, mix(ground, ink, 0.75), HEAVY)),
        )
        stack = [
            strip for text, style in texts for strip in text_strips(wrap(text, style, width), style)
        ]
        if logo := frame.theme.logo:
            room = Shape(min(LOGO_ROOM.width, width), LOGO_ROOM.height)
            beside = (
                art_width > 0
                and title.width(self.title) < width - room.width - 3
                and frame.width > 150
            )

            def draw_logo(pen: Pen) -> None:
                half = logo.size_within(room).width / 2 + 0.12 * room.short_side
                with pen.at(
                    width - half if beside else half, room.height / 2 - (1 if beside else 0)
                ):
                    logo.draw(pen, room)

            stack.insert(0, Strip(0 if beside else room.height, draw_logo))
        height = stack_height(stack) + 1.5 * _PADDING
        if height + 1.5 > frame.height:  # Plain lines can run on over a page's end.
            yield from strips_of((Heading(self.title), Text(self.tagline), Text(self.facts)), frame)
            return

        def draw(pen: Pen) -> None:
            box = paths.rectangle(0, 0, frame.width, height, 4)
            pen.paint(box, ground, Stroke(ink, 0.4) if ground == WHITE else None)
            with pen.at(_PADDING, 0.6 * _PADDING):
                draw_stack(pen, stack)
            if art_width:
                scale = min((art_width - 3) / self.art.width, (height - 5) / self.art.height)
                with pen.at(frame.width - art_width / 2 - 2, height / 2, scale=scale):
                    self.art.draw(pen)

        yield Strip(height + 1.5, draw)
