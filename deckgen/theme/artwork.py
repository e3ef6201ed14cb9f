"""A user's art, and the three ways to fit it to its place."""

import math
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy
from PIL import Image

from deckgen.core.sizes import INCH, SHOP_BLEED, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Bitmap, Pen
from deckgen.theme.art_edge import Edge, find_edge, without_edge

_DPI = 300
_TILES_ACROSS = 3, 13  # The fewest and the most, on the shorter side.
_EDGE_PIXELS = 500  # Along a side of the copy whose edge is extended.
_REACH_STEP = 7.0  # Millimetres. One extended copy then serves every usual bleed.


@dataclass(frozen=True, eq=False)
class Artwork:
    """A picture that is cropped to `cover` its place, kept whole at `card` size, or a `tile`."""

    bitmap: Bitmap
    fit: str

    def draw(self, pen: Pen, shape: Shape, bleed: float) -> None:
        """Draw round the origin, as far as the bleed. The crop is the same wherever it prints."""
        reach = _REACH_STEP * math.ceil(max(bleed, 1) / _REACH_STEP)
        with pen.clip(paths.centred(*shape.inset(-bleed).size)):
            if self.fit != "cover":
                extend = _tiled if self.fit == "tile" else _extended
                bitmap, size = extend(self, shape, reach)
                pen.picture(bitmap, *size.size)
            elif bleed > SHOP_BLEED:  # A larger copy shows only where it is cut away.
                pen.picture(self.bitmap, *self._cover_size(shape, bleed).size)
            if self.fit != "tile":
                with pen.clip(self._inside_edge(self.edge, shape)) if self.edge else nullcontext():
                    pen.picture(self.bitmap, *self.size_on(shape).size)

    @cached_property
    def edge(self) -> Edge | None:
        return find_edge(self.bitmap.image) if self.fit == "card" else None

    def _inside_edge(self, edge: Edge, shape: Shape) -> paths.Path:
        size = self.size_on(shape)
        top, right, bottom, left, radius = (
            each * size.width / self.bitmap.image.width for each in edge
        )
        corner = (left - size.width / 2, top - size.height / 2)
        return paths.rectangle(
            *corner, size.width - left - right, size.height - top - bottom, radius
        )

    def size_on(self, shape: Shape) -> Shape:
        """Return the size at which one copy of the picture is printed."""
        pixels = Shape(*self.bitmap.image.size)
        if self.fit == "cover":
            return self._cover_size(shape, SHOP_BLEED)
        scale = pixels.scale_to_fit(shape)
        if self.fit == "tile":
            largest, smallest = (
                shape.short_side / each / pixels.long_side for each in _TILES_ACROSS
            )
            scale = min(max(INCH / _DPI, smallest), largest)
        return Shape(scale * pixels.width, scale * pixels.height)

    def dpi_on(self, shape: Shape) -> float:
        return self.bitmap.image.width / self.size_on(shape).width * INCH

    def has_proportions_of(self, shape: Shape, tolerance: float = 0.005) -> bool:
        width, height = self.bitmap.image.size
        return math.isclose(width / height, shape.width / shape.height, rel_tol=tolerance)

    @cached_property
    def main_colour(self) -> str:
        counts: Any = (
            self.bitmap.image.resize((64, 64)).quantize(5, kmeans=3).convert("RGB").getcolors()
        )
        return f"#{bytes(max(counts)[1]).hex()}"

    def _cover_size(self, shape: Shape, bleed: float) -> Shape:
        image, area = self.bitmap.image, shape.inset(-bleed)
        scale = max(area.width / image.width, area.height / image.height)
        return Shape(scale * image.width, scale * image.height)


@lru_cache(maxsize=16)
def _extended(art: Artwork, shape: Shape, reach: float) -> tuple[Bitmap, Shape]:
    """Return a small copy whose outermost pixels run on past the cut, and its printed size."""
    size, image = art.size_on(shape), art.bitmap.image
    image = without_edge(image, art.edge) if art.edge else image
    inner = image.crop((1, 1, image.width - 1, image.height - 1)) if art.bitmap.vector else image
    step = size.long_side / _EDGE_PIXELS
    small = inner.resize([max(1, round(side / step)) for side in size.size], Image.Resampling.BOX)
    across, down = (
        math.ceil(((whole - side) / 2 + reach) / step)
        for whole, side in zip(shape.size, size.size, strict=True)
    )
    levels = numpy.pad(numpy.asarray(small), ((down, down), (across, across), (0, 0)), "edge")
    bitmap = Bitmap(Image.fromarray(levels), art.bitmap.is_photograph)
    return bitmap, Shape(size.width + 2 * across * step, size.height + 2 * down * step)


@lru_cache(maxsize=16)
def _tiled(art: Artwork, shape: Shape, reach: float) -> tuple[Bitmap, Shape]:
    """Return one picture of many tiles, in which no seam can show, and its printed size."""
    size = art.size_on(shape)
    tile = art.bitmap.image.copy()
    tile.thumbnail((size.width * _DPI / INCH + 1, size.height * _DPI / INCH + 1))
    # An odd number puts a tile in the middle.
    columns, rows = (
        math.ceil((whole + 2 * reach) / side) | 1
        for whole, side in zip(shape.size, size.size, strict=True)
    )
    image = Image.new("RGB", (columns * tile.width, rows * tile.height))
    for column, row in product(range(columns), range(rows)):
        image.paste(tile, (column * tile.width, row * tile.height))
    return Bitmap(image, art.bitmap.is_photograph), Shape(columns * size.width, rows * size.height)
