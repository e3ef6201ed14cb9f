"""What all backs share: a pattern that fades out, so that no edge shows a printer's drift.

Do not change how `decorative_back` draws: players would recognise a reprinted card by its back.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from deckgen.core.colours import WHITE, contrast, legible, mix
from deckgen.core.seeded_random import SeededRandom
from deckgen.core.sizes import SAFE_MARGIN, Shape
from deckgen.draw import paths
from deckgen.draw.paths import Arc
from deckgen.draw.pen import Drawing, Pen, Side, Stroke
from deckgen.theme.theme import Theme, logo_room_on

if TYPE_CHECKING:
    from deckgen.theme.artwork import Artwork

Emblem = Callable[[Pen, str, Theme], None]

DRIFT = 2.0  # How far a back may slip before its art enters the safe margin.
EMBLEM = 22.0  # Emblems are designed at this radius, and scaled to the card.

# As shares of the card's short side.
_CENTRED_RADIUS = 0.385  # Of an emblem that stays in the middle.
_PICTURE_RADIUS = 0.29  # Of the same emblem on the user's picture.
_LOGO_HEIGHT = 0.155
_CLEARANCE = 0.5  # Millimetres between a pattern and what lies on it.
_TILE = 3.5
_MEANDER_INSET = 3.9
_PITCH = 2.2
_MIN_EMBLEM_RADIUS = 18.0  # No emblem is smaller, so no dot is needed within.


@lru_cache(maxsize=32)
def decorative_back(
    emblem: Emblem, role: str, shape: Shape, theme: Theme, share: float = 0.355
) -> Side:
    """Return a back whose emblem a picture replaces. Its radius is `share` of the short side.

    It takes no card, so it cannot give one away. Equal backs are one object, which is drawn once.
    """

    def draw(pen: Pen) -> None:
        pen.stamp(_draw_back, emblem, role, shape, theme, share)

    return _side(draw, role, shape, theme)


@lru_cache(maxsize=32)
def functional_back(emblem: Emblem, role: str, shape: Shape, theme: Theme) -> Side:
    """Return a back whose emblem players need. Only art for this very back replaces it."""

    def draw(pen: Pen) -> None:
        pen.stamp(_draw_centred, emblem, role, shape, theme)

    return _side(draw, role, shape, theme)


def picture_on_back(role: str, theme: Theme) -> "Artwork | None":
    return theme.picture(f"back-{role}", "back")


def _side(draw: Drawing, role: str, shape: Shape, theme: Theme) -> Side:
    picture = picture_on_back(role, theme)
    cover = (lambda pen, bleed: picture.draw(pen, shape, bleed)) if picture else None
    return Side(theme.palette["back-ground"], draw, cover)


class _Clearing(NamedTuple):
    """Where no pattern is drawn: within `radius`, and on plaques `offset` above and below."""

    radius: float = 0
    plaque: Shape = Shape(0, 0)
    offset: float = 0

    def distance(self, x: float, y: float) -> float:
        if not self.radius:
            return math.inf
        across = abs(x) - self.plaque.width / 2
        down = abs(abs(y) - self.offset) - self.plaque.height / 2
        to_plaque = math.hypot(max(across, 0), max(down, 0)) if self.offset else math.inf
        return min(math.hypot(x, y) - self.radius, to_plaque)


def _draw_centred(pen: Pen, emblem: Emblem, role: str, shape: Shape, theme: Theme) -> None:
    picture = picture_on_back(role, theme)
    share = _PICTURE_RADIUS if picture else _CENTRED_RADIUS
    radius = EMBLEM * _emblem_scale(shape, share)
    clearing = _Clearing(radius)
    room = Shape((0.4 if shape.round else 0.6) * shape.short_side, _LOGO_HEIGHT * shape.short_side)
    if theme.logo:
        plaque = theme.logo.plaque_within(room)
        edge = shape.height / 2 - SAFE_MARGIN - 0.5
        if shape.round:
            edge = math.sqrt(edge * edge - (plaque.width / 2 - 1) ** 2)
        clearing = _Clearing(
            min(radius, edge - plaque.height - 0.6), plaque, edge - plaque.height / 2
        )
    if not picture:
        _draw_pattern(pen, role, shape, theme, clearing)
    if theme.logo:
        for turn in (0, 180):
            with pen.at(turn=turn), pen.at(0, clearing.offset):
                theme.logo.draw(pen, room)
    if not theme.picture(f"back-{role}"):  # Art for this very back has an emblem of its own.
        with pen.at(scale=clearing.radius / EMBLEM):
            emblem(pen, role, theme)


def _draw_pattern(pen: Pen, role: str, shape: Shape, theme: Theme, clearing: _Clearing) -> None:
    if theme.light:
        for turn in (0, 180):
            pen.stamp(_draw_meander, shape, _pattern_colour(role, theme), clearing, turn=turn)
    else:
        pen.stamp(_draw_dots, shape, theme, clearing)


def _draw_back(
    pen: Pen, emblem: Emblem, role: str, shape: Shape, theme: Theme, share: float
) -> None:
    picture = picture_on_back(role, theme)
    if not picture:
        _draw_pattern(pen, role, shape, theme, _Clearing())
    scale, raised = _emblem_scale(shape, share), 0.0
    if theme.logo:
        room = logo_room_on(shape)
        edge = (shape.height / 2 - SAFE_MARGIN - 1) * (0.84 if shape.round else 1)
        free = edge - room.height - 1
        # On a tall card it stands at both ends. Otherwise the emblem makes way for it.
        tall = free >= scale * EMBLEM
        for turn in (0, 180) if tall else (0,):
            with pen.at(turn=turn), pen.at(0, edge - room.height / 2):
                theme.logo.draw(pen, room)
        if not tall:
            top = shape.height / 2 - SAFE_MARGIN - DRIFT
            scale = min(scale, (top + free) / 2 / EMBLEM)
            raised = scale * EMBLEM - free
    if not picture:  # These emblems only decorate, so the user's art takes their place.
        with pen.at(0, -raised, scale=scale):
            emblem(pen, role, theme)


def _emblem_scale(shape: Shape, share: float = 0.355) -> float:
    room = shape.short_side / 2 - SAFE_MARGIN - DRIFT
    return min(room, share * shape.short_side) / EMBLEM


def _pattern_colour(role: str, theme: Theme) -> str:
    """Return a tint of the emblem's colour, or of the palette's dark if that would not show."""
    ground, colour = theme.palette["back-ground"], theme.palette[f"back-{role}"]
    colour = legible(ground, colour, theme.palette["back-dark"], ratio=2)
    return mix(colour, ground, 0.55 if contrast(colour, ground) > 7 else 0.3)


def _draw_meander(pen: Pen, shape: Shape, colour: str, clearing: _Clearing) -> None:
    """Draw half a card of winding lines, among which a numeral that shows through is lost."""
    for width, path in _meander(shape, clearing).items():
        pen.paint(path, stroke=Stroke(colour, width, round_ends=True))


@lru_cache(maxsize=8)
def _meander(shape: Shape, clearing: _Clearing) -> dict[float, paths.Path]:
    """Return Truchet tiles by line width: each has two quarter circles, leaning either way."""
    reach = [side / 2 - _MEANDER_INSET for side in shape.size]
    columns, rows = (max(1, round(half / _TILE)) for half in reach)
    tile = min(reach[0] / columns, reach[1] / rows)
    columns, rows = (int(half / tile + 1e-6) for half in reach)
    rng = SeededRandom("meander")
    arcs: defaultdict[float, list[paths.Figure]] = defaultdict(list)
    for column, row in product(range(-columns, columns), range(rows)):
        lean = rng.below(2)
        x, y = (column + 0.5) * tile, (row + 0.5) * tile
        room = _distance_to_edge(abs(x) + tile / 2, y + tile / 2, shape) - _MEANDER_INSET
        width = 0.25 if room < 1 else 0.42 if room < 5 else 0.58
        if room <= -0.01:
            continue
        is_far = clearing.distance(x, y) > tile + _CLEARANCE
        for start in (90 * lean, 90 * lean + 180):
            right, down = paths.polar(tile * math.sqrt(0.5), start + 45)
            arc = Arc(tile / 2, start, start + 90, x - right, y - down)
            points = (arc.point(start + turn) for turn in (0, 45, 90))
            if is_far or all(clearing.distance(*point) > _CLEARANCE for point in points):
                arcs[width] += paths.line(arc)
    return {width: tuple(figures) for width, figures in arcs.items()}


def _draw_dots(pen: Pen, shape: Shape, theme: Theme, clearing: _Clearing) -> None:
    """Draw a lattice of dots, smaller towards the cut. It is centred, so it has no top."""
    ground = theme.palette["back-ground"]
    scale = _emblem_scale(shape)
    pitch = _PITCH * scale
    hidden = 0 if theme.logo or clearing.radius else _MIN_EMBLEM_RADIUS * scale
    columns, rows = (int(side / 2 / pitch) for side in shape.size)
    dots = []
    for column, row in product(range(-columns, columns + 1), range(-rows, rows + 1)):
        x, y = column * pitch, row * pitch
        size = min(0.42 * pitch, 0.13 * (_distance_to_edge(x, y, shape) - SAFE_MARGIN))
        if (
            (column + row) % 2
            and size > 0.14
            and math.hypot(x, y) > hidden
            and clearing.distance(x, y) > size + _CLEARANCE
        ):
            dots.append(paths.circle(x, y, size))
    pen.paint(paths.joined(dots), mix(ground, legible(ground), 0.17))


def draw_plate(pen: Pen, plate: paths.Path, colour: str, theme: Theme) -> None:
    """Draw an emblem's field, with a rim that lifts it off any ground."""
    rim = legible(theme.palette["back-ground"], WHITE, theme.ink_on(WHITE, ratio=7), ratio=1.1)
    if theme.light:
        rim = theme.palette["back-ground"]
    # The field covers the stroke's inner half, and any lines where the plate's parts overlap.
    pen.paint(plate, stroke=Stroke(rim, 2))
    pen.paint(plate, colour)


def _distance_to_edge(x: float, y: float, shape: Shape) -> float:
    if shape.round:
        return shape.width / 2 - math.hypot(x, y)
    return min(shape.width / 2 - abs(x), shape.height / 2 - abs(y))
