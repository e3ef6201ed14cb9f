"""One side of a card, and the card's outline."""

from collections.abc import Callable
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Drawing, Pen, Stroke


class Side(NamedTuple):
    """One side of a card: a plain ground that runs past the cut, and art round the origin.

    `cover` draws any picture between the two, as far past the cut as it is told.
    """

    ground: str
    draw: Drawing
    cover: Callable[[Pen, float], None] | None = None


def outline(shape: Shape, grow: float = 0, corner: float = 0) -> paths.Path:
    """The card's edge round the origin, moved outwards by `grow`."""
    if shape.round:
        return paths.circle(0, 0, shape.width / 2 + grow)
    return paths.centred(shape.width + 2 * grow, shape.height + 2 * grow, corner)


def draw_alone(pen: Pen, side: Side, shape: Shape, bleed: float) -> None:
    """A side round the origin, with a ground that fills its bleed."""
    with pen.layer("ground"):
        pen.paint(paths.centred(*shape.inset(-bleed - 1).size), side.ground)
        if side.cover:
            side.cover(pen, bleed + 0.3)  # A page's size is rounded to whole pixels.
    with pen.layer("art"):
        side.draw(pen)


def draw_as_picture(pen: Pen, side: Side, shape: Shape) -> None:
    """A cut card lying on a page, as the rules and previews show it."""
    edge = outline(shape, corner=3.5)
    pen.paint(edge, side.ground, Stroke("#b4b7bf", 0.4))
    if side.cover:
        with pen.inside(edge):
            side.cover(pen, 0)
    side.draw(pen)


class Page(NamedTuple):
    """`draw` starts at the top left corner. `label` tells it from others under its bookmark.

    `bookmarks` has the path of headings, such as part, set and game, for each thing on it.
    """

    size: Shape
    draw: Drawing
    label: str = ""
    bookmarks: tuple[tuple[str, ...], ...] = ()

    def under(self, *headings: str) -> "Page":
        """With those headings above its bookmarks. Empty ones are left out."""
        above = tuple(filter(None, headings))
        return self._replace(bookmarks=tuple((*above, *path) for path in self.bookmarks or [()]))


def side_page(side: Side, shape: Shape, bleed: float) -> Page:
    """One side of one card, alone on a page."""

    def draw(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            draw_alone(pen, side, shape, bleed)

    size = Shape(shape.width + 2 * bleed, shape.height + 2 * bleed)
    return Page(size, draw)
