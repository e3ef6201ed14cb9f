"""Checks a card from the geometry that will be drawn, as a player would see it.

Nothing here is shared with the dealer, so that one mistake cannot be made twice.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy
import shapely

from deckgen.core.colours import SLOTS
from deckgen.core.errors import quote
from deckgen.core.i18n import N_, _, colour_word, ngettext
from deckgen.core.sizes import SAFE_MARGIN, Shape
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, Answers, PuzzleCard
from deckgen.games.pointup.geometry import SMALLEST_DIAMETER, FaceGeometry, Label, lay_out

_CLEARANCE = 0.5  # Millimetres between two circles, and between a circle and the label.
_OFF_CENTRE = 0.05  # How far a sight line may pass from its target's centre.
_OPENINGS = (40, 100)
_MIXED_RATIO = 1.5
# An opening is ambiguous if another circle lies within this angle of its sight line, and is less
# than this many times as far away as its target.
_AMBIGUOUS_ANGLE = 30
_AMBIGUOUS_RATIO = 1.25


_Projection = tuple[float, float, int]  # Along a sight line, off it, and which circle.


def audit(card: PuzzleCard, shape: Shape) -> list[str]:
    """Return every reason why the card is illegal at this size. A legal card has none."""
    return list(_check_structure(card)) or audit_face(card, lay_out(card, shape), shape)


def audit_face(card: PuzzleCard, face: FaceGeometry, shape: Shape) -> list[str]:
    distances = _measure(face, shape)
    met = _first_hits(face, distances)
    hits = _count_hits(met)
    if problems := [
        *_check_ambiguity(card, face, distances),
        *_check_spacing(face, distances),
        *_check_sight_lines(card, met),
        *_check_counts(card, face, hits),
    ]:
        return problems
    text = N_("the answer for {task} is given as {given}, but it is {found}")
    return [
        _(text, task=task, given=quote(given), found=quote(found))
        for task, given, found in zip(TASKS, card.answers, _answers(card, hits), strict=True)
        if given != found
    ]


def solve(card: PuzzleCard, shape: Shape) -> Answers:
    """Find a legal card's answers by following its sight lines."""
    face = lay_out(card, shape)
    return _answers(card, _count_hits(_first_hits(face, _measure(face, shape))))


class _Hit(NamedTuple):
    circle: int
    offset: float


@lru_cache(maxsize=16)
def _safe_area(shape: Shape) -> shapely.Polygon:
    half_width, half_height = shape.width / 2, shape.height / 2
    if shape.round:
        outline = shapely.Point(0, 0).buffer(half_width, quad_segs=128)
    else:
        outline = shapely.box(-half_width, -half_height, half_width, half_height)
    return outline.buffer(-SAFE_MARGIN)


class _Distances:
    """Distances that depend on the centres alone, so that a whole grid deck shares them."""

    def __init__(
        self, centres: tuple[tuple[float, float], ...], label: Label, shape: Shape
    ) -> None:
        self._centres = centres
        self._points = shapely.points(centres)
        self._range = math.hypot(shape.width, shape.height)
        self._lines: dict[tuple[int, float], list[_Projection]] = {}
        self.rival = cache(self._find_rival)
        safe = _safe_area(shape)
        label_box = shapely.box(*label)
        self.label_is_safe = safe.contains(label_box)
        self.to_label: list[float] = shapely.distance(self._points, label_box).tolist()
        inside = shapely.contains(safe, self._points)
        self.to_rim: list[float] = [
            distance if is_inside else 0
            for distance, is_inside in zip(
                shapely.distance(self._points, safe.boundary).tolist(), inside, strict=True
            )
        ]
        # A copy, since shapely 2.1 fails when one call gets an array and a view of it.
        apart = shapely.distance(self._points[:, None].copy(), self._points).tolist()
        self.pairs = sorted(
            (apart[second][first], first, second)
            for second in range(len(centres))
            for first in range(second)
        )

    def follow(self, headings: Sequence[float]) -> list[list[_Projection]]:
        """List, for each circle, the other centres ahead of its sight line, nearest first."""
        if new := [key for key in enumerate(headings) if key not in self._lines]:
            # All at once, since each call into shapely costs more than its work.
            lines = numpy.reshape(shapely.linestrings([self._ends(*key) for key in new]), (-1, 1))
            alongs = shapely.line_locate_point(lines, self._points).tolist()
            offsets = shapely.distance(lines, self._points).tolist()
            for key, along, offset in zip(new, alongs, offsets, strict=True):
                ahead = sorted(zip(along, offset, range(len(offset)), strict=True))
                self._lines[key] = ahead[bisect(ahead, (0, math.inf)) :]
        return [self._lines[key] for key in enumerate(headings)]

    def _ends(self, origin: int, heading: float) -> list[tuple[float, float]]:
        (x, y), angle = self._centres[origin], math.radians(heading)
        return [(x, y), (x + self._range * math.cos(angle), y + self._range * math.sin(angle))]

    def _find_rival(self, origin: int, heading: float, target: int) -> int | None:
        """Find a circle that a followed opening could seem to aim at, in place of its target."""
        reach = _AMBIGUOUS_RATIO * math.dist(self._centres[origin], self._centres[target])
        for along, offset, circle in self._lines[origin, heading]:
            near = math.hypot(along, offset) < reach
            in_line = math.degrees(math.atan2(offset, along)) < _AMBIGUOUS_ANGLE
            if near and in_line and circle not in (origin, target):
                return circle
        return None


_cached_distances = lru_cache(maxsize=16)(_Distances)


def _measure(face: FaceGeometry, shape: Shape) -> _Distances:
    return _cached_distances(tuple([(disc.x, disc.y) for disc in face.discs]), face.label, shape)


def _first_hits(face: FaceGeometry, distances: _Distances) -> list[_Hit | None]:
    """Find, for each opening, the first circle that its sight line runs into."""
    met: list[_Hit | None] = [None] * len(face.discs)
    for origin, ahead in enumerate(distances.follow([disc.heading for disc in face.discs])):
        for _along, offset, circle in ahead:
            if circle != origin and offset <= face.discs[circle].radius:
                met[origin] = _Hit(circle, offset)
                break
    return met


def _count_hits(met: list[_Hit | None]) -> list[int]:
    """Count the sight lines that end on each circle."""
    ends = [hit.circle for hit in met if hit]
    return list(map(ends.count, range(len(met))))


def _answers(card: PuzzleCard, hits: list[int]) -> Answers:
    colours = Counter([circle.colour for circle in card.circles])
    return Answers(hits.index(0), hits.index(2), max(colours, key=colours.__getitem__))


def _check_structure(card: PuzzleCard) -> Iterator[str]:
    """Yield the problems that leave nothing to lay out."""
    cells = PUZZLE_DECKS[card.deck].cells
    if card.task not in TASKS:
        valid = ", ".join(TASKS)
        yield _("its task {task} is not one of {valid}", task=quote(card.task), valid=valid)
    if len(card.circles) != cells:
        yield ngettext(
            "it has {count} circle, and {deck} needs {needed}",
            "it has {count} circles, and {deck} needs {needed}",
            len(card.circles),
            deck=card.deck,
            needed=cells,
        )
        return
    centres = [circle.centre for circle in card.circles]
    if not 0 <= card.radius <= 1e4 or max(map(abs, chain([0], *filter(None, centres)))) > 1e4:
        yield _("its radius or a position is out of range")
    for index, (colour, target, size, _x, _y) in enumerate(card.circles):
        if target == index or not 0 <= target < cells:
            text = N_("circle {number} points at {target}, which is not its neighbour")
            yield _(text, number=index, target=quote(target))
        if bool(card.radius) != bool(centres[index]):
            text = N_(
                "circle {number} and its card must both have a position and a radius, or neither"
            )
            yield _(text, number=index)
        if colour not in SLOTS:
            text = N_("circle {number} is {colour}, which is not one of {valid}")
            yield _(text, number=index, colour=quote(colour), valid=", ".join(SLOTS))
        if not 0 < size <= 1:
            text = N_("circle {number} has size {size:g}, which is not above 0 and at most 1")
            yield _(text, number=index, size=size)


def _check_spacing(face: FaceGeometry, distances: _Distances) -> Iterator[str]:
    radii = [disc.radius for disc in face.discs]
    if not _OPENINGS[0] <= face.opening <= _OPENINGS[1]:
        text = N_("its openings are {angle:g}° wide, not {least}° to {most}°")
        yield _(text, angle=face.opening, least=_OPENINGS[0], most=_OPENINGS[1])
    if not distances.label_is_safe:
        yield _("its label is less than {mm} mm inside the cut", mm=SAFE_MARGIN)
    for index, radius in enumerate(radii):
        if radius > distances.to_rim[index]:
            yield _(
                "circle {number} is less than {mm} mm inside the cut", number=index, mm=SAFE_MARGIN
            )
        if radius + _CLEARANCE > distances.to_label[index]:
            yield _("circle {number} runs into the label", number=index)
        if 2 * radius < SMALLEST_DIAMETER:
            yield _("circle {number} is under {mm:g} mm across", number=index, mm=SMALLEST_DIAMETER)
    out_of_reach = 2 * max(radii) + _CLEARANCE
    for apart, first, second in distances.pairs:
        if apart > out_of_reach:
            break
        if apart < radii[first] + radii[second] + _CLEARANCE:
            text = N_("circles {first} and {second} do not keep clear of each other")
            yield _(text, first=first, second=second)


def _check_ambiguity(card: PuzzleCard, face: FaceGeometry, distances: _Distances) -> Iterator[str]:
    for index, (circle, disc) in enumerate(zip(card.circles, face.discs, strict=True)):
        rival = distances.rival(index, disc.heading, circle.points_at)
        if rival is not None:
            text = N_(
                "circle {number} points at {target}, which is not its neighbour "
                "beyond doubt: circle {rival} is in much the same direction"
            )
            yield _(text, number=index, target=circle.points_at, rival=rival)


def _check_sight_lines(card: PuzzleCard, firsts: list[_Hit | None]) -> Iterator[str]:
    for index, (circle, met) in enumerate(zip(card.circles, firsts, strict=True)):
        if met is None:
            yield _("circle {number} points off the card", number=index)
        elif met.circle != circle.points_at:
            text = N_("circle {number} should point at {target}, but meets {met} first")
            yield _(text, number=index, target=circle.points_at, met=met.circle)
        elif met.offset > _OFF_CENTRE:
            text = N_("circle {number} misses the centre of circle {target}")
            yield _(text, number=index, target=met.circle)


def _check_counts(card: PuzzleCard, face: FaceGeometry, hits: list[int]) -> Iterator[str]:
    if (count := hits.count(0)) != 1:
        yield _("{count} circles have no opening aimed at them, and exactly 1 must", count=count)
    if (count := hits.count(2)) != 1:
        yield _("{count} circles have two openings aimed at them, and exactly 1 must", count=count)

    colours = Counter([circle.colour for circle in card.circles]).most_common()
    if len(colours) < (2 if PUZZLE_DECKS[card.deck].is_first_deck else len(SLOTS)):
        yield _("it has {count} of the 5 colours", count=len(colours))
    elif colours[0][1] == colours[1][1]:
        first, second = (colour_word(slot) for slot, _count in colours[:2])
        yield _("{first} and {second} tie for the most frequent colour", first=first, second=second)

    radii = [disc.radius for disc in face.discs]
    ratio = max(radii) / min(radii)
    if PUZZLE_DECKS[card.deck].mixed and ratio < _MIXED_RATIO:
        text = N_("its largest circle is only {ratio:.2f} times its smallest, not {least}")
        yield _(text, ratio=ratio, least=_MIXED_RATIO)
    elif not PUZZLE_DECKS[card.deck].mixed and ratio != 1:
        yield _("its circles differ in size, in a deck of equal sizes")
