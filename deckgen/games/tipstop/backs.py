"""The backs of Tip and Stop, and their tokens.

A change to a bold back would mark a replacement card in a deck that is already printed.
"""

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.games.backdrop import EMBLEM, back, draw_plate
from deckgen.palette.tones import WHITE, mix
from deckgen.press.sheets import Piece
from deckgen.theme.theme import Theme

TOKEN = Shape(20, 20)


def number_back(deck: str, shape: Shape, theme: Theme) -> Side:
    return back(_draw_emblem, deck, shape, theme, share=0.3 if theme.light else 0.355)


def token(theme: Theme) -> Piece:
    side = Side(theme.palette["background"], lambda pen: pen.stamp(_draw_token, theme))
    return Piece("token", TOKEN, side, side, (theme.words("parts.tokens"),))


def _draw_token(pen: Pen, theme: Theme) -> None:
    """A square tile, since tokens are cut with straight cuts."""
    gold = theme.palette["yellow"]
    rim = theme.edge(gold)
    pen.paint(paths.centred(15, 15, 2.6), gold, Stroke(rim, 0.3))
    pen.paint(paths.centred(12.2, 12.2, 1.5), stroke=Stroke(mix(gold, WHITE, 0.75), 0.5))
    pen.paint(paths.star(5, 4.2, 1.9), rim, Stroke(rim, 0.5))


def _draw_emblem(pen: Pen, deck: str, theme: Theme) -> None:
    """The four signs, twice each, round an equals sign: the same when turned half round."""
    field = theme.palette[f"back-{deck}"]
    ink = theme.ink_on(field)
    octagon = paths.polygon(*(paths.polar(EMBLEM - 0.2, 22.5 + 45 * step) for step in range(8)))
    draw_plate(pen, octagon if deck == "stop" else paths.circle(0, 0, EMBLEM - 1), field, theme)
    pen.paint(paths.circle(0, 0, 8), ink)
    bars = paths.joined(paths.line((-3.4, y), (3.4, y)) for y in (-1.9, 1.9))
    pen.paint(bars, stroke=Stroke(field, 2, round_ends=True))
    for step, sign in enumerate("+−×÷" * 2):
        with pen.at(*paths.polar(14, 45 * step - 90)):
            _draw_sign(pen, sign, ink)


def _draw_sign(pen: Pen, sign: str, colour: str) -> None:
    """Drawn, because the font's signs are not quite symmetrical about their centres."""
    bar = paths.line((-2.7, 0), (2.7, 0))
    with pen.at(turn=45 if sign == "×" else 0):
        crossed = paths.joined((bar, paths.line((0, -2.7), (0, 2.7))))
        pen.paint(crossed if sign in "+×" else bar, stroke=Stroke(colour, 1.5, round_ends=True))
    if sign == "÷":
        pen.paint(paths.joined(paths.circle(0, y, 1) for y in (-2.4, 2.4)), colour)
