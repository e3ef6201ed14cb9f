"""A user's picture, as the pens take it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from deckgen.palette.tones import channels, from_channels

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

_SAMPLES = 9  # Of each channel. Colours between them are interpolated.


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

        table = Color3DLUT.generate(_SAMPLES, lambda *rgb: channels(change(from_channels(*rgb))))
        return self.image.filter(table)
