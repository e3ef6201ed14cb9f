"""A user's logo. On a plaque of its own, it needs no transparency and shows on any ground."""

from dataclasses import dataclass

from deckgen.core.lengths import INCH
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen
from deckgen.draw.pictures import Bitmap

_PADDING = 0.12  # Round the picture, as a share of the plaque's shorter side.


@dataclass(frozen=True, eq=False)
class Logo:
    """`pixels` is the width of the picture before it was made smaller."""

    bitmap: Bitmap
    ground: str
    pixels: int

    def size_within(self, room: Shape) -> Shape:
        """The picture's size, in its own proportions, on a plaque that fits the room."""
        padding = 2 * _PADDING * room.short_side
        scale = min(
            (room.width - padding) / self.bitmap.image.width,
            (room.height - padding) / self.bitmap.image.height,
        )
        return Shape(scale * self.bitmap.image.width, scale * self.bitmap.image.height)

    def plaque_within(self, room: Shape) -> Shape:
        return self.size_within(room).inset(-_PADDING * room.short_side)

    def draw(self, pen: Pen, room: Shape) -> None:
        """Round the origin."""
        size, padding = self.size_within(room), _PADDING * room.short_side
        pen.paint(paths.centred(*self.plaque_within(room).size, 1.6 * padding), self.ground)
        pen.picture(self.bitmap, *size.size)

    def dpi_within(self, room: Shape) -> float:
        return self.pixels / self.size_within(room).width * INCH
