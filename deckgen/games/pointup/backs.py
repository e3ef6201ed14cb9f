"""The three task backs, drawn with the game's own circles, which read alike from every seat."""

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.games.backdrop import EMBLEM, centred_back
from deckgen.games.pointup.faces import open_circle
from deckgen.palette.tones import WHITE, legible, mix
from deckgen.theme.theme import Theme

_RIM = 1.7
_HUB = 6.7  # The disc with the number.
_ORBIT, _CIRCLE = 13.2, 5.3
_PLACES = range(0, 360, 60)


def task_back(task: str, shape: Shape, theme: Theme) -> Side:
    return centred_back(draw_emblem, task, shape, theme)


def draw_emblem(pen: Pen, task: str, theme: Theme) -> None:
    """Within `EMBLEM` of the origin."""
    own = theme.palette[f"back-{task}"]
    field = own if task == "colour" else WHITE
    dark = legible(field, theme.palette["back-dark"], theme.page_ink, ratio=4.5)
    colour = dark if task == "colour" else legible(field, own, dark, ratio=1.9)
    if theme.palette.monochrome:
        colour = mix(colour, field, 0.3)  # So much solid black would waste toner.
    pen.paint(paths.circle(0, 0, EMBLEM), WHITE)  # It lifts the emblem off any ground or picture.
    pen.paint(paths.circle(0, 0, EMBLEM - 0.7 - _RIM / 2), field, Stroke(colour, _RIM))
    if task == "colour":
        _draw_majority(pen, dark, theme)
        return
    for angle in _PLACES:
        with pen.at(*paths.polar(_ORBIT, angle), turn=-angle):
            if task == "none":
                _draw_pointer(pen, colour, dark)
            elif angle % 180 == 0:
                with pen.at(turn=180, scale=1.1):
                    _draw_pointer(pen, colour, dark)
            else:
                pen.paint(open_circle(0.8 * _CIRCLE), mix(colour, field, 0.75))
    digit = "0" if task == "none" else "2"
    style = theme.type(42, field, DISPLAY).fitted(digit, 1.3 * _HUB)
    pen.paint(paths.circle(0, 0, _HUB), dark)
    pen.text(0, style.middle(digit), digit, style, "centre")


def draw_most(pen: Pen, colour: str) -> None:
    """A small sign for the third task: three of a kind, within 2.6 mm of the origin."""
    dots = (paths.circle(*paths.polar(1.45, angle), 1.1) for angle in (-90, 30, 150))
    pen.paint(paths.joined(dots), colour)


def _draw_pointer(pen: Pen, colour: str, dark: str) -> None:
    """A circle that opens to the right, with an arrowhead in its opening."""
    pen.paint(open_circle(_CIRCLE), colour)
    pen.paint(paths.polygon((5.5, 0), (3.3, -1.25), (3.3, 1.25)), dark, Stroke(dark, 0.3))


def _draw_majority(pen: Pen, dark: str, theme: Theme) -> None:
    """Each of the five colours comes once, and the one that outnumbers them is none of them."""
    with pen.at(turn=90):
        pen.paint(open_circle(4.2), dark)
    for index, slot in enumerate(SLOTS):
        angle, colour = 72 * index - 90, theme.palette[slot]
        with pen.at(*paths.polar(9.6, angle), turn=-angle):
            pen.paint(open_circle(4.2), dark)
        with pen.at(*paths.polar(15, angle + 36), turn=-angle - 36):
            if theme.palette.monochrome:
                pen.paint(open_circle(3.2), WHITE, Stroke(dark, 0.45))
            else:
                pen.paint(open_circle(3.3), colour, Stroke(theme.edge(colour), 0.2))
