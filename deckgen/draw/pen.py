"""What art is drawn with and on: the pen, pictures, card sides and pages.

A pen draws in millimetres, with y downwards.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from deckgen.core.colours import from_rgb, to_rgb
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.paths import Path
from deckgen.text.typeface import Align, TextStyle

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

Drawing = Callable[["Pen"], None]

_LUT_SIZE = 9  # Of each channel. Colours between them are interpolated.


class Stroke(NamedTuple):
    colour: str
    width: float = 0.2
    dashes: tuple[float, ...] = ()
    round_ends: bool = False


class Pen(ABC):
    _filters: tuple[Callable[[str], str], ...] = ()

    @abstractmethod
    def at(
        self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1
    ) -> AbstractContextManager[None]:
        """Move the origin within the block. `turn` is anticlockwise, as in the deck file."""

    @abstractmethod
    def clip(self, path: Path) -> AbstractContextManager[None]:
        """Clip to the path within the block."""

    @abstractmethod
    def paint(self, path: Path, fill: str | None = None, stroke: Stroke | None = None) -> None: ...

    @abstractmethod
    def text(self, x: float, y: float, text: str, style: TextStyle, align: Align = "left") -> None:
        """Draw one line, with its baseline at `y`. It is never read as markup."""

    @abstractmethod
    def picture(self, bitmap: "Bitmap", width: float, height: float) -> None:
        """Draw a picture centred on the origin."""

    def layer(self, name: str) -> AbstractContextManager[None]:
        """Name what the block draws, for a format in which people go on to edit it."""
        return nullcontext()

    def stamp(
        self,
        draw: Callable[..., None],
        *arguments: Hashable,
        x: float = 0,
        y: float = 0,
        turn: float = 0,
    ) -> None:
        """Call `draw(pen, *arguments)` for art that repeats, which a pen may store once.

        The function and its arguments are the key, so it cannot leave out what the art depends on.
        """
        with self.at(x, y, turn):
            draw(self, *arguments)

    def recoloured(self, change: Callable[[str], str]) -> Self:
        """Return a pen on the same page that changes each colour before it draws."""
        other = copy.copy(self)
        other._filters = (change, *self._filters)
        return other

    def _filter_colour(self, colour: str) -> str:
        for change in self._filters:
            colour = change(colour)
        return colour


class Vector(NamedTuple):
    """An SVG of that `size` in pixels, of which `box` is shown: left, top, right and bottom."""

    root: "Element"
    size: tuple[int, int]
    box: tuple[int, int, int, int]
    is_reduced: bool = False  # It was drawn with fewer pixels to save time, and a warning says so.


@dataclass(frozen=True, eq=False)
class Bitmap:
    """An opaque RGB image. A photograph may be stored as a JPEG, and a drawing as its `vector`."""

    image: "Image"
    is_photograph: bool = False
    vector: Vector | None = None

    @property
    def is_reduced(self) -> bool:
        return self.vector is not None and self.vector.is_reduced

    def recoloured(self, change: Callable[[str], str]) -> "Image":
        from PIL.ImageFilter import Color3DLUT

        table = Color3DLUT.generate(_LUT_SIZE, lambda *rgb: to_rgb(change(from_rgb(*rgb))))
        return self.image.filter(table)


class Side(NamedTuple):
    """One side of a card: a plain ground that runs past the cut, and art round the origin.

    `cover` draws any picture between the two, as far past the cut as it is told.
    """

    ground: str
    draw: Drawing
    cover: Callable[[Pen, float], None] | None = None


def outline(shape: Shape, grow: float = 0, corner: float = 0) -> paths.Path:
    """Return the card's edge round the origin, moved outwards by `grow`."""
    if shape.round:
        return paths.circle(0, 0, shape.width / 2 + grow)
    return paths.centred(shape.width + 2 * grow, shape.height + 2 * grow, corner)


def draw_side(pen: Pen, side: Side, shape: Shape, bleed: float) -> None:
    """Draw a side round the origin, with a ground that fills its bleed."""
    with pen.layer("ground"):
        pen.paint(paths.centred(*shape.inset(-bleed - 1).size), side.ground)
        if side.cover:
            side.cover(pen, bleed + 0.3)  # A page's size is rounded to whole pixels.
    with pen.layer("art"):
        side.draw(pen)


def draw_as_picture(pen: Pen, side: Side, shape: Shape) -> None:
    """Draw a cut card lying on a page, as the rules and previews show it."""
    edge = outline(shape, corner=3.5)
    pen.paint(edge, side.ground, Stroke("#b4b7bf", 0.4))
    if side.cover:
        with pen.clip(edge):
            side.cover(pen, 0)
    side.draw(pen)


class Page(NamedTuple):
    """A page, drawn from its top left corner. `label` tells it from others under its bookmark.

    `bookmarks` has the path of headings, such as part, set and game, for each thing on it.
    """

    size: Shape
    draw: Drawing
    label: str = ""
    bookmarks: tuple[tuple[str, ...], ...] = ()

    def under(self, *headings: str) -> "Page":
        """Return the page with those headings above its bookmarks. Empty ones are left out."""
        above = tuple(filter(None, headings))
        return self._replace(bookmarks=tuple((*above, *path) for path in self.bookmarks or [()]))


def side_page(side: Side, shape: Shape, bleed: float) -> Page:
    """Return a page with one side of one card alone on it."""

    def draw(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            draw_side(pen, side, shape, bleed)

    size = Shape(shape.width + 2 * bleed, shape.height + 2 * bleed)
    return Page(size, draw)
