"""A user's own art for the backs. It is cropped, and never stretched."""

from dataclasses import dataclass

from deckgen.core.lengths import INCH
from deckgen.core.shapes import SHOP_BLEED, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen
from deckgen.draw.pictures import Bitmap


@dataclass(frozen=True, eq=False)
class BackPicture:
    bitmap: Bitmap

    def draw(self, pen: Pen, shape: Shape, bleed: float) -> None:
        """Draw round the origin, as far as the bleed. The crop is the same wherever it prints."""
        with pen.inside(paths.centred(*shape.inset(-bleed).size)):
            if bleed > SHOP_BLEED:  # A larger copy shows only where it is cut away.
                pen.picture(self.bitmap, *self._covering(shape, bleed).size)
            pen.picture(self.bitmap, *self._covering(shape, SHOP_BLEED).size)

    def dpi_on(self, shape: Shape) -> float:
        return self.bitmap.image.width / self._covering(shape, SHOP_BLEED).width * INCH

    def _covering(self, shape: Shape, bleed: float) -> Shape:
        image, area = self.bitmap.image, shape.inset(-bleed)
        scale = max(area.width / image.width, area.height / image.height)
        return Shape(scale * image.width, scale * image.height)
