"""Draws the faces, backs and tokens of Tip and Stop.

Do not change how the backs are drawn: players would recognise a reprinted card by its back.
"""

from itertools import product

from deckgen.core.colours import SLOTS, WHITE, mix
from deckgen.core.sizes import POKER, SAFE_MARGIN, Shape
from deckgen.draw import paths
from deckgen.draw.paths import Arc
from deckgen.draw.pen import Pen, Side, Stroke, outline
from deckgen.games.backdrop import EMBLEM, decorative_back, draw_plate
from deckgen.games.figures import draw_set_letter
from deckgen.press.sheets import Piece
from deckgen.text.fonts import DISPLAY, IDS
from deckgen.text.typeface import TextStyle
from deckgen.theme.theme import Theme

SMALLEST_SIDE = 38.0  # Below this, the corner indices run into the numeral.

_INSET = SAFE_MARGIN + 0.4
_UNDERLINED = (6, 9)
_TALL_RATIO = 1.38  # From this height over width, the dots have room below the numeral's disc.

TOKEN = Shape(20, 20)


def number_face(
    number: int,
    shape: Shape,
    theme: Theme,
    card_id: str = "",
    letter: str = "",
    has_indices: bool = True,
) -> Side:
    """Return the face. In a small picture, its corner indices would be only specks."""

    def draw(pen: Pen) -> None:
        pen.stamp(_draw_face, number, shape, theme, has_indices)
        if card_id:
            with pen.layer("label"):
                _draw_label(pen, card_id, letter, shape, _panel_ink(number, theme), theme)

    return Side(theme.palette["background"], draw)


def _draw_label(pen: Pen, card_id: str, letter: str, shape: Shape, ink: str, theme: Theme) -> None:
    if theme.ids:
        room = shape.short_side / (5.5 if shape.round else 4)
        style = theme.text_style(6.2, ink, IDS).fitted(card_id, room)
        pen.text(0, shape.height / 2 - _INSET - 1.8, card_id, style, "centre")
    if letter:
        height = shape.short_side / 15
        top = _INSET + 0.4 * height - shape.height / 2
        draw_set_letter(pen, letter, 0, top + height, height, ink, theme)


def _is_filled(theme: Theme) -> bool:
    return not (theme.light or theme.style == "ring" or theme.palette.monochrome)


def _colour_of(number: int, theme: Theme) -> str:
    slot = SLOTS[(number - 1) % len(SLOTS)]
    return theme.ink if theme.palette.monochrome else theme.palette[slot]


def _panel_ink(number: int, theme: Theme) -> str:
    return theme.ink_on(_colour_of(number, theme)) if _is_filled(theme) else theme.ink


def _draw_face(pen: Pen, number: int, shape: Shape, theme: Theme, has_indices: bool) -> None:
    colour, paper = _colour_of(number, theme), theme.palette["background"]
    unit = shape.short_side / POKER.width
    if _is_filled(theme):
        pen.paint(outline(shape, -_INSET, 3 * unit), colour)
        rim = Stroke(mix(colour, paper, 0.5), 1.5)
    else:
        pen.paint(outline(shape, -_INSET - 0.4, 3 * unit), stroke=Stroke(colour, 0.6))
        rim = Stroke(colour, 0.8 if theme.palette.monochrome else 1.8)
    if theme.large_print:
        pen.paint(outline(shape, -_INSET - 0.4, 3 * unit), stroke=Stroke(theme.ink, 1.2))
        rim = Stroke(theme.ink, 1.8)

    # The frame is as wide on a small card as on a large one, so the art scales with what it leaves.
    scale = (shape.short_side - 2 * _INSET) / (POKER.width - 2 * _INSET)
    tall = shape.height / shape.width >= _TALL_RATIO
    with pen.at(scale=scale):
        if tall:
            pen.paint(paths.circle(0, -5, 20 if _is_filled(theme) else 18.5), paper, rim)
            style = theme.text_style(88 if number < 10 else 72, theme.ink, DISPLAY)
            _draw_numeral(pen, -6.6 if number in _UNDERLINED else -5, number, style, 30)
            _draw_dots(pen, 20.6, number, 1.85, _panel_ink(number, theme))
        else:
            pen.paint(paths.circle(0, 0, 18 if shape.round else 20), paper, rim)
            with pen.at(scale=0.88 if shape.round else 1):
                size, middle, top, dot = (
                    (80, -5, 10, 1.15) if theme.large_print else (64, -7, 6.8, 1.4)
                )
                _draw_numeral(pen, middle, number, theme.text_style(size, theme.ink, DISPLAY), 26)
                _draw_dots(pen, top, number, dot, theme.ink)
    sides = (-1,) if shape.round else (-1, 1)
    for turn, side in product((0, 180), sides if has_indices else ()):
        with pen.at(turn=turn):
            _draw_index(pen, number, shape, side, scale * (1 if tall else 0.8), theme)


def _draw_index(pen: Pen, number: int, shape: Shape, side: int, scale: float, theme: Theme) -> None:
    """Draw a numeral at the top left, or for a `side` of 1 the right, to show in a fanned hand."""
    ink = _panel_ink(number, theme)
    if shape.round:
        with pen.at(-29 * scale):
            _draw_numeral(pen, 0, number, theme.text_style(24 * scale, ink, DISPLAY), 8 * scale)
        return
    size = 12.5 * scale
    x, y = (half - _INSET - 0.1 - size / 2 for half in (shape.width / 2, shape.height / 2))
    with pen.at(side * x, -y):
        if theme.light and theme.style != "ring" and not theme.palette.monochrome:
            colour = _colour_of(number, theme)
            half, corner = size / 2, 3.3 * shape.short_side / POKER.width
            tab = paths.polygon(
                Arc(corner, 180, 270, corner - half, corner - half),
                (half, -half),
                Arc(corner, 0, 90, half - corner, half - corner),
                (-half, half),
            )
            with pen.at(turn=90 if side > 0 else 0):
                pen.paint(tab, colour)
            ink = theme.ink_on(colour)
        style = theme.text_style(28 * scale, ink, DISPLAY)
        _draw_numeral(pen, -0.06 * size * (number in _UNDERLINED), number, style, 0.78 * size)


def _draw_numeral(pen: Pen, middle: float, number: int, style: TextStyle, room: float) -> None:
    style = style.fitted(str(number), room)
    height, width = style.cap_height, style.width(str(number))
    pen.text(0, middle + style.middle(str(number)), str(number), style, "centre")
    if number in _UNDERLINED:
        bar = paths.rectangle(
            -0.4 * width, middle + 0.59 * height, 0.8 * width, 0.1 * height, 0.05 * height
        )
        pen.paint(bar, style.colour)


def _draw_dots(pen: Pen, top: float, number: int, radius: float, colour: str) -> None:
    """Draw dots in rows of five, as on a school's ten-frame."""
    pitch = 2.65 * radius
    dots = []
    for index in range(number):
        row, column = divmod(index, 5)
        dots.append(
            paths.circle((column - (min(5, number) - 1) / 2) * pitch, top + row * pitch, radius)
        )
    pen.paint(paths.joined(dots), colour)


def number_back(deck: str, shape: Shape, theme: Theme) -> Side:
    return decorative_back(_draw_emblem, deck, shape, theme, share=0.3 if theme.light else 0.355)


def token(theme: Theme) -> Piece:
    side = Side(theme.palette["background"], lambda pen: pen.stamp(_draw_token, theme))
    if picture := theme.picture("token"):
        # Tokens that share a sheet with cards get no cover, so the art is drawn in both layers.
        side = Side(
            side.ground,
            lambda pen: picture.draw(pen, TOKEN, 0),
            lambda pen, bleed: picture.draw(pen, TOKEN, bleed),
        )
    return Piece("token", TOKEN, side, side, (theme.words("parts.tokens"),), is_optional=True)


def _draw_token(pen: Pen, theme: Theme) -> None:
    """Draw a square tile, since tokens are cut with straight cuts."""
    gold = theme.palette["yellow"]
    rim = theme.edge(gold)
    pen.paint(paths.centred(15, 15, 2.6), gold, Stroke(rim, 0.3))
    pen.paint(paths.centred(12.2, 12.2, 1.5), stroke=Stroke(mix(gold, WHITE, 0.75), 0.5))
    pen.paint(paths.star(5, 4.2, 1.9), rim, Stroke(rim, 0.5))


def _draw_emblem(pen: Pen, deck: str, theme: Theme) -> None:
    """Draw the four signs, twice each, round an equals sign: the same when turned half round."""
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
    """Draw a sign as paths, because the font's are not quite symmetrical about their centres."""
    bar = paths.line((-2.7, 0), (2.7, 0))
    with pen.at(turn=45 if sign == "×" else 0):
        crossed = paths.joined((bar, paths.line((0, -2.7), (0, 2.7))))
        pen.paint(crossed if sign in "+×" else bar, stroke=Stroke(colour, 1.5, round_ends=True))
    if sign == "÷":
        pen.paint(paths.joined(paths.circle(0, y, 1) for y in (-2.4, 2.4)), colour)
