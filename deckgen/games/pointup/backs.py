"""The three task backs: a 0, a 2, and a crown on the tallest pile.

Each has a small copy of its sign on all four sides, which is upright for whoever sits there.
"""

from itertools import product

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.games.backdrop import EMBLEM, back, draw_plate
from deckgen.palette.tones import WHITE, legible, mix
from deckgen.theme.theme import Theme

_PLATE = 17.0
_BADGE = 4.0


def task_back(task: str, shape: Shape, theme: Theme) -> Side:
    return back(_draw_emblem, task, shape, theme, share=0.385 if theme.light else 0.41)


def draw_crown(pen: Pen, colour: str) -> None:
    """About 5 mm wide, round the origin."""
    points = ((-2, 1.7), (-2.4, -1.3), (-1.1, 0), (0, -2), (1.1, 0), (2.4, -1.3), (2, 1.7))
    pen.paint(paths.polygon(*points), colour, Stroke(colour, 0.4))


def _draw_emblem(pen: Pen, task: str, theme: Theme) -> None:
    field, dark = theme.palette[f"back-{task}"], theme.palette["back-dark"]
    ink = legible(field, WHITE, dark, theme.page_ink)
    plate = paths.centred(32, 32, 7.5) if task == "two" else paths.circle(0, 0, _PLATE)
    draw_plate(pen, plate, field, theme)
    if task == "colour":
        _draw_piles(pen, ink, theme)
    else:
        _draw_digit(pen, task, theme.type(88, ink, DISPLAY), 20)
    badge = legible(theme.palette["back-ground"], dark, WHITE)
    on_badge = legible(badge, WHITE, dark)
    style = theme.type(17, on_badge, DISPLAY)
    for turn in range(0, 360, 90):
        with pen.at(turn=turn), pen.at(0, EMBLEM - _BADGE - 0.4):
            pen.paint(paths.circle(0, 0, _BADGE), badge, Stroke(theme.palette["back-ground"], 0.8))
            if task == "colour":
                with pen.at(scale=0.9):
                    draw_crown(pen, on_badge)
            else:
                _draw_digit(pen, task, style, 5)


def _draw_digit(pen: Pen, task: str, style: Type, room: float) -> None:
    digit = "0" if task == "none" else "2"
    style = style.fitted(digit, room)
    pen.text(0, style.middle(digit), digit, style, "centre")


def _draw_piles(pen: Pen, ink: str, theme: Theme) -> None:
    """The rim shows each colour equally, and the winning pile is in none of them."""
    ends = (0, 27, 39, 51, 63, 90)  # Degrees. The first and last colours run on under the badges.
    for turn, (index, slot) in product(range(0, 360, 90), enumerate(SLOTS)):
        part = paths.sector(_PLATE, turn + ends[index], turn + ends[index + 1], _PLATE - 3)
        pen.paint(part, theme.palette[slot])
    lesser = mix(ink, theme.palette["back-colour"], 0.6)
    for column, count in ((-1, 2), (0, 4), (1, 1)):
        dots = (paths.circle(5.8 * column, 9 - 4.1 * row, 1.95) for row in range(count))
        pen.paint(paths.joined(dots), lesser if column else ink)
    with pen.at(0, -8.6, scale=1.5):
        draw_crown(pen, ink)
