"""The faces of Tip and Stop."""

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import POKER, SAFE_MARGIN, Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, QUIET, Type
from deckgen.draw.paths import Arc
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side, outline
from deckgen.games.figures import draw_set_letter
from deckgen.palette.tones import mix
from deckgen.theme.theme import Theme

SMALLEST_SIDE = 38.0  # Below this, the corner indices run into the numeral.

_INSET = SAFE_MARGIN + 0.4
_UNDERLINED = (6, 9)
_TALL = 1.38  # From this height over width, the dots have room below the numeral's disc.


def number_face(
    number: int, shape: Shape, theme: Theme, card_id: str = "", letter: str = ""
) -> Side:
    def draw(pen: Pen) -> None:
        pen.stamp(_draw_face, number, shape, theme)
        if card_id:
            with pen.layer("label"):
                _draw_label(pen, card_id, letter, shape, _panel_ink(number, theme), theme)

    return Side(theme.palette["background"], draw)


def _draw_label(pen: Pen, card_id: str, letter: str, shape: Shape, ink: str, theme: Theme) -> None:
    if theme.ids:
        room = shape.short_side / (5.5 if shape.round else 4)
        style = theme.type(6.2, ink, QUIET).fitted(card_id, room)
        pen.text(0, shape.height / 2 - _INSET - 1.8, card_id, style, "centre")
    if letter:
        height = shape.short_side / 15
        x = 0 if shape.round else shape.width / 2 - _INSET - 1.2 * height
        top = _INSET + (0.4 if shape.round else 0.7) * height - shape.height / 2
        draw_set_letter(pen, letter, x, top + height, height, ink, theme)


def _is_filled(theme: Theme) -> bool:
    return not (theme.light or theme.style == "ring" or theme.palette.monochrome)


def _colour_of(number: int, theme: Theme) -> str:
    return (
        theme.ink if theme.palette.monochrome else theme.palette[SLOTS[(number - 1) % len(SLOTS)]]
    )


def _panel_ink(number: int, theme: Theme) -> str:
    return theme.ink_on(_colour_of(number, theme)) if _is_filled(theme) else theme.ink


def _draw_face(pen: Pen, number: int, shape: Shape, theme: Theme) -> None:
    colour, paper = _colour_of(number, theme), theme.palette["background"]
    unit = shape.short_side / POKER.width
    if _is_filled(theme):
        pen.paint(outline(shape, -_INSET, 3 * unit), colour)
        rim = Stroke(mix(colour, paper, 0.5), 1.5)
    else:
        pen.paint(outline(shape, -_INSET - 0.4, 3 * unit), stroke=Stroke(colour, 0.6))
        rim = Stroke(colour, 0.8 if theme.palette.monochrome else 1.8)

    # The frame is as wide on a small card as on a large one, so the art scales with what it leaves.
    scale = (shape.short_side - 2 * _INSET) / (POKER.width - 2 * _INSET)
    tall = shape.height / shape.width >= _TALL
    with pen.at(scale=scale):
        if tall:
            pen.paint(paths.circle(0, -5, 20 if _is_filled(theme) else 18.5), paper, rim)
            style = theme.type(88 if number < 10 else 72, theme.ink, DISPLAY)
            _draw_numeral(pen, -6.6 if number in _UNDERLINED else -5, number, style, 30)
            _draw_dots(pen, 20.6, number, 1.85, _panel_ink(number, theme))
        else:
            pen.paint(paths.circle(0, 0, 18 if shape.round else 20), paper, rim)
            with pen.at(scale=0.88 if shape.round else 1):
                _draw_numeral(pen, -7, number, theme.type(64, theme.ink, DISPLAY), 26)
                _draw_dots(pen, 6.8, number, 1.4, theme.ink)
    for turn in (0, 180):
        with pen.at(turn=turn):
            _draw_index(pen, number, shape, scale * (1 if tall else 0.8), theme)


def _draw_index(pen: Pen, number: int, shape: Shape, scale: float, theme: Theme) -> None:
    """The small numeral that shows in a fanned hand. On a light card, it has a tab of colour."""
    ink = _panel_ink(number, theme)
    if shape.round:
        with pen.at(-29 * scale):
            _draw_numeral(pen, 0, number, theme.type(24 * scale, ink, DISPLAY), 8 * scale)
        return
    side = 12.5 * scale
    with pen.at(_INSET + 0.1 - shape.width / 2, _INSET + 0.1 - shape.height / 2):
        if theme.light and theme.style != "ring" and not theme.palette.monochrome:
            colour = _colour_of(number, theme)
            corner = 3.3 * shape.short_side / POKER.width
            tab = paths.polygon(
                Arc(corner, 180, 270, corner, corner),
                (side, 0),
                Arc(corner, 0, 90, side - corner, side - corner),
                (0, side),
            )
            pen.paint(tab, colour)
            ink = theme.ink_on(colour)
        with pen.at(side / 2):
            middle = side * (0.44 if number in _UNDERLINED else 0.5)
            _draw_numeral(pen, middle, number, theme.type(28 * scale, ink, DISPLAY), 0.78 * side)


def _draw_numeral(pen: Pen, middle: float, number: int, style: Type, room: float) -> None:
    style = style.fitted(str(number), room)
    height, width = style.cap_height, style.width(str(number))
    pen.text(0, middle + style.middle(str(number)), str(number), style, "centre")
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
