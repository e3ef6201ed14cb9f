"""Parts that every game's rules and box share."""

import math
from collections.abc import Sequence
from typing import Any

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen
from deckgen.draw.sides import Side, draw_as_picture
from deckgen.games.game import Pack
from deckgen.press.banner import Banner
from deckgen.press.blocks import Block, Heading, Items, Picture, Text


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


def banner(game: str, art: Picture, pack: Pack[Any]) -> Banner:
    words = pack.theme.words
    name, tagline = words(f"{game}.title"), words(f"{game}.tagline")
    if pack.title:
        name, tagline = pack.title, f"{name} · {tagline}"
    return Banner(name, tagline, words(f"{game}.facts"), art)


def section(heading: str, *texts: str) -> list[Block]:
    return [Heading(heading), *map(Text, texts)]


def house_rules(rules: Sequence[str], pack: Pack[Any]) -> list[Block]:
    return [
        *section(pack.theme.words("rules.house"), pack.theme.words("rules.house-note")),
        Items(rules),
    ]
