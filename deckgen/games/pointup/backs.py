"""The three task backs. They differ in colour, outline and picture, and need no words."""

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.games.backdrop import EMBLEM, back, draw_plate
from deckgen.games.pointup.faces import open_circle
from deckgen.palette.tones import WHITE, legible
from deckgen.theme.theme import Theme


def task_back(task: str, shape: Shape, theme: Theme) -> Side:
    return back(_draw_emblem, task, shape, theme)


def _draw_emblem(pen: Pen, task: str, theme: Theme) -> None:
    field = theme.palette[f"back-{task}"]
    ink = legible(field, WHITE, theme.palette["back-ground"], theme.page_ink)
    {"none": _none, "two": _two, "colour": _colour}[task](pen, field, ink, theme)


def draw_arrow(pen: Pen, start: float, end: float, width: float, colour: str) -> None:
    """An arrow along the x axis."""
    back = end + 2.2 * width * (1 if start > end else -1)
    pen.paint(paths.line((start, 0), (back, 0)), stroke=Stroke(colour, width, round_ends=True))
    head = paths.polygon((end, 0), (back, -1.4 * width), (back, 1.4 * width))
    pen.paint(head, colour, Stroke(colour, 0.3 * width))


def _none(pen: Pen, field: str, ink: str, theme: Theme) -> None:
    """On a disc, four circles turn their backs on an empty one."""
    draw_plate(pen, paths.circle(0, 0, EMBLEM - 1), field, theme)
    pen.paint(paths.circle(0, 0, 5), stroke=Stroke(ink, 2))
    for turn in range(45, 360, 90):
        with pen.at(turn=turn), pen.at(12.4):
            pen.paint(open_circle(4.8), ink)
            draw_arrow(pen, 3.4, 7.2, 0.85, ink)


def _two(pen: Pen, field: str, ink: str, theme: Theme) -> None:
    """On a square, two circles face one that bears a die's two."""
    draw_plate(pen, paths.centred(39, 39, 9.5), field, theme)
    pen.paint(paths.circle(0, 0, 6.4), theme.ink_on(ink))
    for turn in (45, 225):
        with pen.at(turn=turn):
            pen.paint(paths.circle(2.7, 0, 1.8), ink)
            draw_arrow(pen, 11.9, 7.1, 1.1, ink)
            with pen.at(15, turn=180):
                pen.paint(open_circle(7), ink)


def _colour(pen: Pen, field: str, ink: str, theme: Theme) -> None:
    """A flower that shows each colour twice, so that it favours none and has no top."""
    turns = range(90, 450, 36)
    scallops = (paths.circle(*paths.polar(15.6, turn), 5.4) for turn in turns)
    draw_plate(pen, paths.joined((paths.circle(0, 0, 16), *scallops)), field, theme)
    for turn, slot in zip(turns, SLOTS * 2, strict=True):
        colour = theme.palette[slot]
        with pen.at(turn=turn), pen.at(15.6):
            pen.paint(paths.drop(4.2, 13.6), colour, Stroke(colour, 0.3))
    pen.paint(paths.circle(0, 0, 6.6), ink, Stroke(field, 1))
    pen.paint(paths.star(10, 4.6, 2.7), field, Stroke(field, 0.3))
