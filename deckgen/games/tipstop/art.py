"""The Tip and Stop cards, and their tokens."""

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import POKER, SAFE_MARGIN, Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY, Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side, outline
from deckgen.games.backdrop import EMBLEM, back, draw_plate
from deckgen.palette.tones import mix
from deckgen.theme.theme import Theme

SMALLEST_SIDE = 38.0  # Below this, the corner indices run into the numeral.
TOKEN = Shape(20, 20)

_INSET = SAFE_MARGIN + 0.4
_UNDERLINED = (6, 9)
_TALL = 1.38  # From this height over width, the dots have room below the numeral's disc.


def number_face(number: int, shape: Shape, theme: Theme, card_id: str = "") -> Side:
    def draw(pen: Pen) -> None:
        pen.stamp(_face, number, shape, theme)
        if card_id:
            _, ink = _colours(number, theme)
            style = theme.type(5, ink, HEAVY).fitted(card_id, shape.short_side / 6)
            pen.text(0, shape.height / 2 - _INSET - 1.4, card_id, style, "centre")

    return Side(theme.palette["background"], draw)


def number_back(deck: str, shape: Shape, theme: Theme) -> Side:
    return back(_draw_emblem, deck, shape, theme)


def token(theme: Theme) -> Side:
    return Side(theme.palette["background"], lambda pen: pen.stamp(_draw_token, theme))


def _draw_token(pen: Pen, theme: Theme) -> None:
    gold = theme.palette["yellow"]
    rim = theme.edge(gold)
    pen.paint(paths.circle(0, 0, 6.6), gold, Stroke(rim, 0.3))
    pen.paint(paths.circle(0, 0, 5.4), stroke=Stroke(rim, 0.45, (0, 1.131), round_ends=True))
    pen.paint(paths.star(5, 3.7, 1.7), rim, Stroke(rim, 0.5))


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


def _colour_of(number: int, theme: Theme) -> str:
    return theme.palette[SLOTS[(number - 1) % len(SLOTS)]]


def _colours(number: int, theme: Theme) -> tuple[str, str]:
    """The panel's colour, and that of the marks on it."""
    colour = _colour_of(number, theme)
    if theme.style == "ring":
        return theme.palette["background"], theme.ink
    return colour, theme.ink_on(colour)


def _face(pen: Pen, number: int, shape: Shape, theme: Theme) -> None:
    colour = _colour_of(number, theme)
    field, ink = _colours(number, theme)
    paper = theme.palette["background"]
    unit = shape.short_side / POKER.width
    if theme.style == "ring":
        pen.paint(outline(shape, -_INSET - 0.3, 3 * unit), stroke=Stroke(colour, 0.6))
        rim = Stroke(colour, 2 * unit)
    else:
        pen.paint(outline(shape, -_INSET, 3 * unit), field)
        rim = Stroke(mix(colour, paper, 0.5), 1.5 * unit)

    numeral = theme.ink
    # The rim is as wide on a small card as on a large one, so the art scales with what it leaves.
    scale = (shape.short_side - 2 * _INSET) / (POKER.width - 2 * _INSET)
    tall = shape.height / shape.width >= _TALL
    with pen.at(scale=scale):
        if tall:
            pen.paint(paths.circle(0, -5, 20), paper, rim._replace(width=rim.width / unit))
            _draw_numeral(
                pen,
                -6.6 if number in _UNDERLINED else -5,
                number,
                theme.type(88 if number < 10 else 76, numeral, DISPLAY),
            )
            _draw_dots(pen, 20.6, number, 1.85, ink)
        else:
            pen.paint(paths.circle(0, 0, 18 if shape.round else 20.5), paper, rim)
            with pen.at(scale=0.88 if shape.round else 1):
                _draw_numeral(pen, -7, number, theme.type(64, numeral, DISPLAY))
                _draw_dots(pen, 6.8, number, 1.4, numeral)

    index = theme.type(scale * (30 if tall else 19 if shape.round else 24), ink, DISPLAY)
    for turn in (0, 180):
        with pen.at(turn=turn):
            if shape.round:
                with pen.at(-23.2 * scale):
                    _draw_numeral(pen, 0, number, index.fitted(str(number), 6.5 * scale))
            else:
                inset = _INSET + 2.6 * scale
                with pen.at(inset + index.width(str(number)) / 2 - shape.width / 2):
                    _draw_numeral(
                        pen, inset + index.cap_height / 2 - shape.height / 2, number, index
                    )


def _draw_numeral(pen: Pen, middle: float, number: int, style: Type) -> None:
    height, width = style.cap_height, style.width(str(number))
    pen.text(0, middle + height / 2, str(number), style, "centre")
    if number in _UNDERLINED:
        bar = paths.rectangle(
            -0.4 * width, middle + 0.59 * height, 0.8 * width, 0.1 * height, 0.05 * height
        )
        pen.paint(bar, style.colour)


def _draw_dots(pen: Pen, top: float, number: int, radius: float, colour: str) -> None:
    """Rows of five, as on a school's ten-frame."""
    pitch = 2.65 * radius
    dots = []
    for index in range(number):
        row, column = divmod(index, 5)
        dots.append(
            paths.circle((column - (min(5, number) - 1) / 2) * pitch, top + row * pitch, radius)
        )
    pen.paint(paths.joined(dots), colour)


def _draw_sign(pen: Pen, sign: str, colour: str) -> None:
    """Drawn, because the font's signs are not quite symmetrical about their centres."""
    bar = paths.line((-2.7, 0), (2.7, 0))
    with pen.at(turn=45 if sign == "×" else 0):
        crossed = paths.joined((bar, paths.line((0, -2.7), (0, 2.7))))
        pen.paint(crossed if sign in "+×" else bar, stroke=Stroke(colour, 1.5, round_ends=True))
    if sign == "÷":
        pen.paint(paths.joined(paths.circle(0, y, 1) for y in (-2.4, 2.4)), colour)
