"""One side of a card, and the card's outline."""

from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Drawing, Pen, Stroke


class Side(NamedTuple):
    """One side of a card: a plain ground that runs past the cut, and art round the origin."""

    ground: str
    draw: Drawing


def outline(shape: Shape, grow: float = 0, corner: float = 0) -> paths.Path:
    """The card's edge round the origin, moved outwards by `grow`."""
    if shape.round:
        return paths.circle(0, 0, shape.width / 2 + grow)
    return paths.centred(shape.width + 2 * grow, shape.height + 2 * grow, corner)


def draw_alone(pen: Pen, side: Side, size: Shape) -> None:
    """A side round the origin, with a ground that fills a picture of that size."""
    with pen.layer("ground"):
        pen.paint(paths.centred(size.width + 2, size.height + 2), side.ground)
    with pen.layer("art"):
        side.draw(pen)


def draw_as_picture(pen: Pen, side: Side, shape: Shape) -> None:
    """A cut card lying on a page, as the rules and previews show it."""
    edge = outline(shape, corner=3.5)
    pen.paint(edge, side.ground, Stroke("#b4b7bf", 0.4))
    side.draw(pen)
