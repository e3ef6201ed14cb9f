"""A drawing that stands in for Point Up's circle: opening it, checking it, and drawing it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy
import shapely
from PIL import Image

from deckgen.core.colours import to_rgb
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import _
from deckgen.core.notes import Alternative, Notes
from deckgen.core.reading import UserFile
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.theme.pictures import open_drawing
from deckgen.theme.tracing import CLEAR, Array, flat_colours, grown, outlines

_PIXELS = 400  # Along the longer side. On a usual card, one pixel is under 0.05 mm.
_STORED_RADIUS = 10
_TURNS = {
    "left": Image.Transpose.FLIP_LEFT_RIGHT,
    "up": Image.Transpose.ROTATE_270,
    "down": Image.Transpose.ROTATE_90,
}
# The share of a figure that may stay the same when it is turned. For the open circle, it is 0.63.
_MOST_ALIKE = 0.84
_LEAST_MAIN_SHARE = 0.4  # Of the figure.
_LARGEST_RIVAL = 0.6  # Another strong colour's area, as a share of the main one's.
_THINNEST = 0.11  # The main colour's mean width, as a share of the radius.
_MOST_SLANT = 12  # Degrees.
_ANGLES = 120  # At which it is sampled, round the circle.


@dataclass(frozen=True, eq=False)
class Figure:
    """Outlines that look to the right, within a radius of 1. The first colour is the main one."""

    colours: list[str]
    layers: list[list[Array]]
    is_side_view: bool

    def draw(
        self, pen: Pen, radius: float, colour: str, edges: dict[int, Stroke], is_flipped: bool
    ) -> None:
        """Draw it round the origin, with an edge outside each layer that `edges` has one for.

        The edges' widths are shares of the radius.
        """
        room = radius * (1 - max((edge.width / 2 for edge in edges.values()), default=0))
        with pen.at(scale=room / _STORED_RADIUS):  # So a PDF stores one outline for all sizes.
            for index, edge in edges.items():
                stroke = edge._replace(width=edge.width * _STORED_RADIUS)
                pen.stamp(self._draw_layer, index, None, stroke, is_flipped)
            for index, fill in enumerate((colour, *self.colours[1:])):
                pen.stamp(self._draw_layer, index, fill, None, is_flipped)

    def _draw_layer(
        self, pen: Pen, index: int, fill: str | None, stroke: Stroke | None, is_flipped: bool
    ) -> None:
        scale = _STORED_RADIUS * numpy.array((1, -1 if is_flipped else 1))
        rings = ((scale * ring).round(2).tolist() for ring in self.layers[index])
        pen.paint(paths.joined(paths.polygon(*map(tuple, ring)) for ring in rings), fill, stroke)

    def lies_on_its_back(self, heading: float) -> bool:
        return self.is_side_view and math.cos(math.radians(heading)) < -0.01

    @cached_property
    def clearing(self) -> paths.Circle:
        """The largest disc of the main colour, which has room for a symbol."""
        rings = shapely.MultiLineString(self.layers[0])
        area = shapely.build_area(shapely.node(rings))
        points: Array = shapely.points(numpy.mgrid[-1:1:41j, -1:1:41j].reshape(2, -1).T)
        room = shapely.distance(points, rings) * shapely.contains(area, points)
        best = points[room.argmax()]
        return paths.Circle(best.x, best.y, float(room.max()))


def load_figure(file: UserFile, facing: str, notes: Notes) -> Figure:
    image = open_drawing(file, _PIXELS, notes)
    with error_context(place=file.name):
        return _trace(image.tobytes(), image.size, facing)


@lru_cache(maxsize=4)
def _trace(pixels: bytes, size: tuple[int, int], facing: str) -> Figure:
    image = Image.frombytes("RGBA", size, pixels)
    if facing in _TURNS:
        image = image.transpose(_TURNS[facing])
    is_opaque = numpy.asarray(image.getchannel("A")) > 127
    if is_opaque.mean() > 0.97 or is_opaque.mean() < 0.01:
        cause = _("A figure must be a solid drawing on a clear ground, and no photograph or tile.")
        raise DeckgenError(cause)
    colours, labels = flat_colours(image.crop((-4, -4, image.width + 4, image.height + 4)))
    # Each colour reaches a little under the later ones, so that no seam shows.
    masks = [
        grown(grown(labels == each)) & (labels >= each) & (labels != CLEAR)
        for each in range(len(colours))
    ]
    layers = [outlines(mask) for mask in masks]
    points = shapely.MultiPoint([point for rings in layers for ring in rings for point in ring])
    radius = shapely.minimum_bounding_radius(points)
    _require_plain_colour(colours, labels, radius)
    centre = shapely.get_coordinates(shapely.minimum_bounding_circle(points).centroid)[0]
    _require_direction(labels, centre, radius)
    scaled = [[(ring - centre) / radius for ring in rings] for rings in layers]
    return Figure(colours, scaled, facing in ("left", "right"))


def _require_plain_colour(colours: list[str], labels: Array, radius: float) -> None:
    main, *areas = numpy.bincount(labels[labels != CLEAR], minlength=len(colours))
    strong = (
        area for area, each in zip(areas, colours[1:], strict=True) if numpy.ptp(to_rgb(each)) > 0.3
    )
    if (
        main < _LEAST_MAIN_SHARE * (labels != CLEAR).sum()
        or max(strong, default=0) > _LARGEST_RIVAL * main
    ):
        cause = _("Its colour would be hard to tell, as none covers most of it. Use a plainer one.")
        raise DeckgenError(cause)
    rim = (grown(labels == 0) & (labels != 0)).sum()
    if not radius or 2 * main / rim < _THINNEST * radius:
        raise DeckgenError(
            _("Its colour would be hard to tell, as most of it is thin lines. Fill it in.")
        )


def _require_direction(labels: Array, centre: Array, radius: float) -> None:
    """Refuse a figure that hardly changes when it is turned, or is symmetric about a wrong axis."""
    angles = numpy.linspace(0, math.tau, _ANGLES, endpoint=False)
    radii = radius * numpy.sqrt(numpy.linspace(0.02, 0.98, 40))[:, None]  # Rings of equal area.
    x, y = (centre[axis] + radii * wave(angles) for axis, wave in enumerate((numpy.cos, numpy.sin)))
    samples = labels[
        y.astype(int).clip(0, labels.shape[0] - 1), x.astype(int).clip(0, labels.shape[1] - 1)
    ]

    def is_alike(other: Array) -> bool:
        return bool((samples == other)[(samples != CLEAR) | (other != CLEAR)].mean() > _MOST_ALIKE)

    turns = range(_ANGLES // 8, _ANGLES // 2 + 1)  # Neighbours are an eighth of a turn apart.
    if any(is_alike(numpy.roll(samples, turn, axis=1)) for turn in turns):
        cause = _(
            "It looks much the same when it is turned round, so it cannot point. Give it a front."
        )
        raise DeckgenError(cause)
    # A mirror image that is turned by some angle is mirrored in an axis at half of that angle.
    axes = [
        180 * turn / _ANGLES
        for turn in range(_ANGLES)
        if is_alike(numpy.roll(samples[:, ::-1], turn + 1, axis=1))
    ]
    if 90 in axes:
        cause = _(
            "Its front and its back look much the same, so it cannot point. Make them differ."
        )
        raise DeckgenError(cause, fixes=[Alternative("facing", kind="another")])
    if axes and all(_MOST_SLANT < axis < 180 - _MOST_SLANT for axis in axes):
        raise DeckgenError(
            _("It is drawn at a slant, so it would point past its target. Turn it level.")
        )
