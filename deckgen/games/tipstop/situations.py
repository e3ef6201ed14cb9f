"""A number and a hand, drawn as the rules and the worksheets show them."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from deckgen.core.colours import WHITE, legible, mix
from deckgen.core.sizes import POKER, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke, draw_as_picture
from deckgen.games.tipstop.art import number_face
from deckgen.press.blocks import Frame, Picture
from deckgen.text.fonts import DISPLAY, HEAVY
from deckgen.text.paragraphs import fit
from deckgen.theme.theme import Theme

LABEL_HEIGHT = 4.0  # The height of the labels above a situation.
_SCALE = 0.3
_WIDTH, _HEIGHT = _SCALE * POKER.width, _SCALE * POKER.height


def situation(
    game: str, number: int, hand: Sequence[int], used: Sequence[int], theme: Theme
) -> Picture:
    """Show the number to work from, and the hand. Cards that a hit leaves over are faded."""

    def draw(pen: Pen) -> None:
        left = -1.5 * _WIDTH - 4
        with pen.at(left):
            _draw_number(pen, game, number, theme)
        spare = Counter(hand) - Counter(used or hand)
        for index, value in reversed(list(enumerate(hand, 1))):
            with pen.at(left + 5 + index * (_WIDTH + 1)):
                _draw_card(pen.recoloured(_fade) if spare[value] else pen, value, theme)
            spare[value] = max(spare[value] - 1, 0)

    return Picture(4 * _WIDTH + 8, _HEIGHT, draw)


def with_calculation(picture: Picture, calculation: str, theme: Theme) -> Picture:
    style = theme.text_style(26, theme.accent, DISPLAY).fitted(calculation, picture.width)

    def draw(pen: Pen) -> None:
        with pen.at(0, -5):
            picture.draw(pen)
        pen.text(0, picture.height / 2 + 4.5, calculation, style, "centre")

    return Picture(picture.width, picture.height + 11, draw)


def round_of_stop(played: Sequence[int], card: int, calculation: str, theme: Theme) -> Picture:
    """Show each card that is played, over the running sum, and then the one that ends the round."""
    pitch, size = _WIDTH + 11, Shape(4 * _WIDTH + 62, _HEIGHT + 15)
    sign = theme.text_style(20, theme.page_ink, DISPLAY)
    shout = fit(theme.words("stop.shout"), theme.heading(20, WHITE), Shape(21, 10))

    def draw(pen: Pen) -> None:
        left, top, foot = (_WIDTH - size.width) / 2, -7.5, size.height / 2 - 6.5
        for index, (value, total) in enumerate(zip(played, accumulate(played), strict=True)):
            x = left + index * pitch
            with pen.at(x, top):
                _draw_card(pen, value, theme)
            with pen.at(x, foot, scale=13 / _WIDTH):
                _draw_number(pen, "stop", total, theme)
            if index:
                plus = theme.words("signs").split()[0]
                pen.text(x - pitch / 2, top + sign.middle("+"), plus, sign, "centre")
                pen.text(x - pitch / 2, foot + sign.middle("→"), "→", sign, "centre")
        start = left + 2.62 * pitch
        middle = (start + size.width / 2) / 2
        box = paths.rectangle(
            start, -size.height / 2 - 1, size.width / 2 - start, size.height + 1, 3
        )
        pen.paint(box, mix(theme.accent, WHITE, 0.92))
        with pen.at(middle - 14, top):
            _draw_card(pen, card, theme)
        with pen.at(middle + 12, top):
            pen.paint(
                paths.polygon(*(paths.polar(13.5, 22.5 + 45 * step) for step in range(8))),
                legible(WHITE, theme.palette["back-stop"], theme.accent),
            )
            shout.draw_centred(pen)
        style = sign.fitted(calculation, size.width / 2 - start - 4)
        pen.text(middle, foot + style.cap_height / 2, calculation, style, "centre")

    return Picture(*size.size, draw, 0.8)


def _draw_card(pen: Pen, value: int, theme: Theme) -> None:
    with pen.at(scale=_SCALE):
        draw_as_picture(pen, number_face(value, POKER, theme, has_indices=False), POKER)


def _draw_number(pen: Pen, game: str, number: int, theme: Theme) -> None:
    """Draw Stop's call number in a disc, or Tip's target in a bull's-eye, so neither is a card."""
    ink = WHITE
    if game == "tip":
        ink = theme.page_ink
        pen.paint(paths.circle(0, 0, _WIDTH / 2 - 0.5), WHITE, Stroke(ink, 1))
        pen.paint(paths.circle(0, 0, _WIDTH / 2 - 2.2), stroke=Stroke(ink, 0.35))
    else:
        pen.paint(paths.circle(0, 0, _WIDTH / 2), theme.page_ink)
    style = theme.text_style(26, ink, DISPLAY).fitted(
        str(number), (0.6 if game == "tip" else 0.8) * _WIDTH
    )
    pen.text(0, style.middle(str(number)), str(number), style, "centre")


def draw_labels(game: str, pen: Pen, frame: Frame) -> None:
    words, style = frame.theme.words, frame.theme.text_style(9, frame.theme.page_ink, HEAVY)
    spare = max(0, frame.width - 4 * _WIDTH - 8) / 2
    room = Shape((frame.width - 2 * spare) / 2 - 1, LABEL_HEIGHT + 1.5)
    fit(words(f"{game}.number"), style, room).draw_centred(pen, spare, 2.5, "left")
    fit(words("numbers.hand"), style, room).draw_centred(pen, frame.width - spare, 2.5, "right")


def _fade(colour: str) -> str:
    return mix(colour, WHITE, 0.68)
