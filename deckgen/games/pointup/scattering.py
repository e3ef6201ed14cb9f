"""Plans a deck of scattered cards, whose answers are even over size and nearness to the centre."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import isqrt

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.core.seeded_random import SeededRandom
from deckgen.core.sizes import Shape
from deckgen.games.pointup.cards import Level, PuzzleDeck
from deckgen.games.pointup.packing import Packing, pack
from deckgen.games.pointup.patterns import AnswerCells, FacePlan, Openings, chooser

_TRIES = 400
_PAIRS_TRIED = 3  # On one packing. If none has a legal pattern, it is quicker to pack anew.
_SHRINK_STEP = 0.001
_TRIES_AT_FULL_SIZE = 120  # After these, the circles shrink: a narrow card cannot hold as much.


class _Round:
    """The sizes and the rings that one answer has not yet had in this round."""

    def __init__(self, deck: PuzzleDeck) -> None:
        self._deck = deck
        self._sizes: set[float] = set()
        self._rings: set[int] = set()

    def due(self, packing: Packing, rings: Sequence[int]) -> list[int]:
        self._sizes = self._sizes or set(self._deck.steps)
        self._rings = self._rings or set(rings)
        return [
            index
            for index, size in enumerate(packing.sizes)
            if size in self._sizes and rings[index] in self._rings
        ]

    def take(self, size: float, ring: int) -> None:
        self._sizes.remove(size)
        self._rings.remove(ring)


def scattered(
    deck: PuzzleDeck, shape: Shape, level: Level, rng: SeededRandom
) -> Iterator[FacePlan]:
    sizes = list(deck.steps) * (deck.cells // len(deck.steps))
    nones, twos, choose = _Round(deck), _Round(deck), chooser(level)

    def attempt(shrink: float) -> FacePlan | None:
        packing = pack(sizes, shape, rng, shrink)
        if not packing:
            return None
        rings, table = _rings(packing), Openings(packing.layout, level.straight, level.diagonal)
        pairs = product(nones.due(packing, rings), twos.due(packing, rings))
        for none, two in rng.shuffled(pair for pair in pairs if pair[0] != pair[1])[:_PAIRS_TRIED]:
            if table.total(none, two):
                nones.take(packing.sizes[none], rings[none])
                twos.take(packing.sizes[two], rings[two])
                pattern = choose(partial(table.draw, none, two, rng, Counter()))
                pair, centres = AnswerCells(none, two), packing.layout.centres
                return FacePlan(pair, pattern, packing.sizes, centres, packing.radius)
        return None

    shrink = 1.0
    while True:
        for tries in range(_TRIES):
            if plan := attempt(shrink):
                yield plan
                break
            if tries >= _TRIES_AT_FULL_SIZE:
                shrink -= _SHRINK_STEP
        else:
            raise DeckgenError(
                _("Circles cannot be scattered on a {card} mm card.", card=shape),
                "card",
                [Fix("card", "square", "a larger"), Fix("arrangement", "grid")],
            )


def _rings(packing: Packing) -> list[int]:
    """Return which third or quarter of the circles each is in, from the card's centre outwards."""
    distances = [x * x + y * y for x, y in packing.layout.centres]
    order = sorted(range(len(distances)), key=distances.__getitem__)
    return [order.index(index) // isqrt(len(distances)) for index in range(len(distances))]
