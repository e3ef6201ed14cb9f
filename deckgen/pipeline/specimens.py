"""Real cards laid out for looking at, as each kind of vision sees them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import HEAVY, Type
from deckgen.draw.pen import Pen
from deckgen.draw.sides import Side, draw_as_picture
from deckgen.games.table import game_of
from deckgen.palette.vision import VIEWS, as_seen
from deckgen.press.document import Page, write_pdf
from deckgen.theme.theme import Look

_GAP = 4.0
_ROW = 64.0
_LABEL = 10.0


class Specimen(NamedTuple):
    side: Side
    shape: Shape


def palette_preview(look: Look) -> bytes:
    """A one-page PDF with a row of cards for each kind of vision."""
    specimens = _palette_specimens(look)
    width = sum(_ROW * shape.width / shape.height + _GAP for _, shape in specimens) + _GAP
    size = Shape(width, len(VIEWS) * (_ROW + _LABEL) + _GAP)
    return write_pdf([Page(size, partial(_draw_rows, specimens, size))], "deckgen palette preview")


def _palette_specimens(look: Look) -> list[Specimen]:
    def sides(deck: str, count: int, side: str) -> list[Specimen]:
        game = game_of(deck)
        draw = game.face if side == "face" else game.back
        cards = game.deal({deck: count}, "preview", "normal")
        return [Specimen(draw(card, game.shape, look), game.shape) for card in cards]

    return [
        *sides("9-equal", 1, "face"),
        *sides("16-varied", 1, "face"),
        *sides("9-equal", 3, "back"),
        *sides("tip", 5, "face"),
        *sides("stop", 1, "back"),
    ]


def _draw_rows(specimens: Sequence[Specimen], size: Shape, pen: Pen) -> None:
    pen.paint(paths.rectangle(0, 0, size.width, size.height), "#ececec")
    for row, view in enumerate(VIEWS):
        left, top = _GAP, row * (_ROW + _LABEL) + _LABEL
        pen.text(left, top - 2, view, Type(16, "#222222", HEAVY))
        seen = pen.recoloured(partial(as_seen, view=view))
        for side, shape in specimens:
            scale = _ROW / shape.height
            with seen.at(left + scale * shape.width / 2, top + _ROW / 2, scale=scale):
                draw_as_picture(seen, side, shape)
            left += scale * shape.width + _GAP
