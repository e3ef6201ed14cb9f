"""A user's own art for the backs. It is cropped, and never stretched."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckgen.core.lengths import INCH
from deckgen.core.notes import Note
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen
from deckgen.draw.pictures import Bitmap

BLEED = (
    INCH / 8
)  # It always covers this much, so that a card shows the same crop wherever it prints.


@dataclass(frozen=True, eq=False)
class BackPicture:
    bitmap: Bitmap
    notes: Sequence[Note]

    def draw(self, pen: Pen, shape: Shape, bleed: float) -> None:
        """Round the origin, and as far as the bleed."""
        with pen.inside(paths.centred(*shape.inset(-bleed).size)):
            if bleed > BLEED:  # A larger copy shows only where it is cut away.
                pen.picture(self.bitmap, *self._covering(shape, bleed).size)
            pen.picture(self.bitmap, *self._covering(shape, BLEED).size)

    def dpi_on(self, shape: Shape) -> float:
        return self.bitmap.image.width / self._covering(shape, BLEED).width * INCH

    def _covering(self, shape: Shape, bleed: float) -> Shape:
        image, area = self.bitmap.image, shape.inset(-bleed)
        scale = max(area.width / image.width, area.height / image.height)
        return Shape(scale * image.width, scale * image.height)
