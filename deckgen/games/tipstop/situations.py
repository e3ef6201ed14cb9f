"""A number and a hand, drawn as the rules and the worksheets show them."""

from collections.abc import Sequence

from deckgen.core.shapes import POKER, Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY
from deckgen.draw.pen import Pen
from deckgen.draw.sides import draw_as_picture
from deckgen.games.tipstop.faces import number_face
from deckgen.palette.tones import WHITE, mix
from deckgen.press.blocks import Frame, Picture
from deckgen.press.typesetting import fit
from deckgen.theme.theme import Theme

LABELS = 4.0  # The height of the labels above a situation.
_SCALE = 0.3
_WIDTH, _HEIGHT = _SCALE * POKER.width, _SCALE * POKER.height


def situation(
    game: str, number: int, hand: Sequence[int], used: Sequence[int], theme: Theme
) -> Picture:
    """The number to work from, and the hand. Cards that a hit leaves over are faded."""

    def draw_card(pen: Pen, value: int, x: float) -> None:
        with pen.at(x, 0, scale=_SCALE):
            draw_as_picture(pen, number_face(value, POKER, theme), POKER)

    def draw(pen: Pen) -> None:
        left = -1.5 * _WIDTH - 4
        if game == "tip":
            draw_card(pen, number, left)
        else:
            pen.paint(paths.circle(left, 0, _WIDTH / 2), theme.page_ink)
            style = theme.type(24, WHITE, DISPLAY).fitted(str(number), 0.85 * _WIDTH)
            pen.text(left, style.middle(str(number)), str(number), style, "centre")
        for index, value in enumerate(hand, 1):
            left_over = used and value not in used
            draw_card(
                pen.recoloured(_faded) if left_over else pen, value, left + 5 + index * (_WIDTH + 1)
            )

    return Picture(4 * _WIDTH + 8, _HEIGHT, draw)


def draw_labels(game: str, pen: Pen, frame: Frame) -> None:
    words, style = frame.theme.words, frame.theme.type(9, frame.theme.page_ink, HEAVY)
    spare = max(0, frame.width - 4 * _WIDTH - 8) / 2
    room = Shape((frame.width - 2 * spare) / 2 - 1, LABELS + 1.5)
    fit(words(f"{game}.number"), style, room).draw_round(pen, spare, 2.5, "left")
    fit(words("numbers.hand"), style, room).draw_round(pen, frame.width - spare, 2.5, "right")


def _faded(colour: str) -> str:
    return mix(colour, WHITE, 0.68)
