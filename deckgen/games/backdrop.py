"""What all backs share: a field of dots that fades out, so that no edge shows a printer's drift."""

import math
from collections.abc import Callable
from itertools import product

from deckgen.core.shapes import SAFE_MARGIN, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.palette.tones import WHITE, legible, mix
from deckgen.theme.theme import Theme

Emblem = Callable[[Pen, str, Theme], None]

DRIFT = 2.0  # How far a back may slip before its art enters the safe margin.
EMBLEM = 22.0  # Emblems are designed at this radius, and scaled to the card.

_PITCH = 2.2
_ALWAYS_COVERED = 18.0  # No emblem is smaller, so no dot is needed within.


def back(emblem: Emblem, role: str, shape: Shape, theme: Theme) -> Side:
    """A back with the role's emblem at its centre. It takes no card, so it cannot give one away."""
    return Side(
        theme.palette["back-ground"], lambda pen: pen.stamp(_draw_back, emblem, role, shape, theme)
    )


def _draw_back(pen: Pen, emblem: Emblem, role: str, shape: Shape, theme: Theme) -> None:
    pen.stamp(_draw_backdrop, shape, theme)
    with pen.at(scale=_emblem_scale(shape)):
        emblem(pen, role, theme)


def _emblem_scale(shape: Shape) -> float:
    room = shape.short_side / 2 - SAFE_MARGIN - DRIFT
    return min(room, 0.355 * shape.short_side) / EMBLEM


def _draw_backdrop(pen: Pen, shape: Shape, theme: Theme) -> None:
    """A lattice of dots, smaller towards the cut. It is centred, so it has no top."""
    ground = theme.palette["back-ground"]
    scale = _emblem_scale(shape)
    pitch, hidden = _PITCH * scale, _ALWAYS_COVERED * scale
    columns, rows = (int(side / 2 / pitch) for side in shape[:2])
    dots = []
    for column, row in product(range(-columns, columns + 1), range(-rows, rows + 1)):
        x, y = column * pitch, row * pitch
        size = min(0.42 * pitch, 0.13 * (_room(x, y, shape) - SAFE_MARGIN))
        if (column + row) % 2 and size > 0.14 and math.hypot(x, y) > hidden:
            dots.append(paths.circle(x, y, size))
    pen.paint(paths.joined(dots), mix(ground, legible(ground), 0.17))


def draw_plate(pen: Pen, plate: paths.Path, colour: str, theme: Theme) -> None:
    """An emblem's field, with a rim that lifts it off any ground."""
    rim = legible(theme.palette["back-ground"], WHITE, theme.ink_on(WHITE, ratio=7), ratio=1.1)
    # The field covers the stroke's inner half, and any lines where the plate's parts overlap.
    pen.paint(plate, stroke=Stroke(rim, 2))
    pen.paint(plate, colour)


def _room(x: float, y: float, shape: Shape) -> float:
    if shape.round:
        return shape.width / 2 - math.hypot(x, y)
    return min(shape.width / 2 - abs(x), shape.height / 2 - abs(y))
