"""Hands out legal patterns of openings, which do not repeat and whose answers are spread evenly.

Cells are aimed in order. The state is how many openings each circle still needs, two bits a
circle. Knowing the number of ways to finish from each state, every opening can be chosen in
proportion to it, so no choice leads to a dead end.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.pointup.cards import (
    UNIQUE_PATTERNS_UP_TO,
    Layout,
    Level,
    Pattern,
    Symmetry,
    inverse,
    moved,
)

# For each beginning of a pattern, the total weight of the used patterns that begin so.
UsedWeights = Counter[Pattern]

Chooser = Callable[[Callable[[], Pattern]], Pattern]  # Takes a way to draw, and gives one pattern.

_CANDIDATES = 24  # Patterns tried for one card. It is part of what a seed deals.
_SMALL_GRID = 9  # A larger one has patterns to spare.


class Openings:
    """Draws patterns in proportion to the product of their weights: uniformly if both are 1."""

    def __init__(self, layout: Layout, straight: int, diagonal: int) -> None:
        self.layout = layout
        cells = range(len(layout.centres))
        self._weights = [
            {other: diagonal if layout.is_diagonal(cell, other) else straight for other in near}
            for cell, near in enumerate(layout.targets)
        ]
        # For each cell and target: the bits of the target's need, and what one opening takes off.
        self._aims = [
            [(target, weight, 3 << 2 * target, 1 << 2 * target) for target, weight in each.items()]
            for each in self._weights
        ]
        self._forced = [{aim[-1]: [aim] for aim in aims} for aims in self._aims]
        # Once the last that could aim at a circle has been aimed, it must need nothing more.
        last = {target: cell for cell in cells for target in layout.targets[cell]}
        self._due_masks = [
            sum(3 << 2 * other for other in cells if last.get(other, 0) <= cell) for cell in cells
        ]
        self._one_each = sum(1 << 2 * cell for cell in cells)
        # The needs add up to the cells left, so they alone are the key, and all pairs share it.
        self._ways_cache = {0: 1}

    def total(self, none: int, two: int) -> int:
        """Return the weight of all patterns with these two answers."""
        needs = self._needs(none, two)
        return self._ways_cache[needs] if needs in self._ways_cache else self._count_ways(0, needs)

    def weight(self, pattern: Pattern) -> int:
        product = 1
        for cell, target in enumerate(pattern):
            product *= self._weights[cell][target]
        return product

    def draw(self, none: int, two: int, rng: SeededRandom, used: UsedWeights) -> Pattern:
        """Draw one of the patterns with these answers that is not yet used."""
        needs = self._needs(none, two)
        ticket = rng.below(self.total(none, two) - used[()])
        pattern: Pattern = ()
        prefix_weight = 1
        for aims in self._aims:
            for target, weight, bits, one in aims:
                # A dead end was never counted, so it has no share.
                if needs & bits and (ways := self._ways_cache.get(needs - one)):
                    longer = (*pattern, target)
                    share = prefix_weight * weight * ways - used.get(longer, 0)
                    if ticket < share:
                        pattern, needs, prefix_weight = longer, needs - one, prefix_weight * weight
                        break
                    ticket -= share
        return pattern

    def _needs(self, none: int, two: int) -> int:
        return self._one_each - (1 << 2 * none) + (1 << 2 * two)

    def _count_ways(self, cell: int, needs: int) -> int:
        """Count the weighted ways to finish from a state that is not cached yet."""
        cached, ways = self._ways_cache, 0
        # If this is the last cell that can serve some circle, it has no choice.
        due = needs & self._due_masks[cell]
        for _, weight, bits, one in self._forced[cell].get(due, ()) if due else self._aims[cell]:
            if needs & bits:
                rest = cached.get(needs - one)
                ways += weight * (self._count_ways(cell + 1, needs - one) if rest is None else rest)
        cached[needs] = ways
        return ways


@cache
def openings(layout: Layout, straight: int, diagonal: int) -> Openings:
    return Openings(layout, straight, diagonal)


def chooser(level: Level) -> Chooser:
    return _FacingBalance() if level.hintless else lambda draw: draw()


class _FacingBalance:
    """Keeps circles that face each other from being the `two` circle more often than others."""

    def __init__(self) -> None:
        self._excess = 0  # Times the number of circles, which keeps it whole.

    def __call__(self, draw: Callable[[], Pattern]) -> Pattern:
        tried = []
        for _ in range(_CANDIDATES):
            pattern = draw()
            facing = [cell for cell, target in enumerate(pattern) if pattern[target] == cell]
            hit = any(pattern.count(cell) == 2 for cell in facing)
            tried.append((self._excess + (len(pattern) if hit else 0) - len(facing), pattern))
            if tried[-1][0] <= 0:
                break
        self._excess, pattern = min(tried)
        return pattern


class AnswerCells(NamedTuple):
    """Where the two answers sit."""

    none: int
    two: int


@cache
def _family(layout: Layout, pair: AnswerCells) -> tuple[AnswerCells, tuple[Symmetry, ...]]:
    """Return the pair that stands for all this one's turns and mirrors, and the moves to it."""
    # With `two` early in the order, the counting tables merge soonest and stay small.
    images = [(move[pair.two], move[pair.none]) for move in layout.symmetries]
    two, none = min(images)
    reaching = compress(layout.symmetries, [image == (two, none) for image in images])
    return AnswerCells(none, two), tuple(reaching)


class Pool:
    """The patterns of one layout. Decks that draw on one pool share no pattern."""

    def __init__(self, layout: Layout, level: Level) -> None:
        self._layout = layout
        self._table = openings(layout, level.straight, level.diagonal)
        self._used: defaultdict[AnswerCells, UsedWeights] = defaultdict(Counter)
        self._reserved: Counter[AnswerCells] = Counter()
        self._taken: Counter[AnswerCells] = Counter()
        self._running_out = False

    def patterns(self, rng: SeededRandom, choose: Chooser) -> Iterator[tuple[AnswerCells, Pattern]]:
        """Yield rounds without end; in each, every cell is `none` once and `two` once."""
        cells = range(len(self._layout.centres))
        dealt = 0
        while True:
            unique = dealt < UNIQUE_PATTERNS_UP_TO
            pairs = self._match(rng.shuffled(cells), rng.shuffled(cells), unique)
            assert pairs is not None, "the tests prove that a round always has room"
            for pair in pairs:
                yield pair, self.draw(pair, rng, choose, unique)
            dealt += len(pairs)

    def later_patterns(
        self, rng: SeededRandom, choose: Chooser
    ) -> Iterator[tuple[AnswerCells, Pattern]]:
        """Yield rounds for a later set. A pattern repeats only where a round has no other way."""
        cells = range(len(self._layout.centres))
        while True:
            self._reserved = self._taken.copy()
            self._running_out = len(cells) <= _SMALL_GRID
            # The hardest to pair come first, so that a dead end is met early.
            nones = sorted(
                rng.shuffled(cells),
                key=lambda none: sum(self._has_room(AnswerCells(none, two)) for two in cells),
            )
            twos = rng.shuffled(cells)
            stale = 0  # It ends at the latest when every pair may repeat a pattern.
            while not (pairs := self._match(nones, twos, True, stale)):
                stale += 1
            for pair in rng.shuffled(pairs):
                yield pair, self.draw(pair, rng, choose, unique=self.has_fresh(pair))

    def has_fresh(self, pair: AnswerCells) -> bool:
        """Return whether any pattern with these answers is still unused."""
        if pair.none == pair.two:
            return False
        family, _ = _family(self._layout, pair)
        return self._used[family][()] < self._table.total(*family)

    def replace_repeats(
        self, deck: list[tuple[AnswerCells, Pattern]], rng: SeededRandom
    ) -> list[tuple[AnswerCells, Pattern]] | None:
        """Replace each used pattern with a fresh one. Return None if a pair has run out."""
        fixed = list(deck)
        for index in [index for index, planned in enumerate(deck) if not self.take(*planned)]:
            pair, _ = deck[index]
            if not self.has_fresh(pair):
                return None
            fixed[index] = pair, self.draw(pair, rng, lambda draw: draw(), unique=True)
        return fixed

    def _match(
        self, nones: list[int], twos: list[int], unique: bool, stale: int = 0
    ) -> list[AnswerCells] | None:
        """Pair the cells off. All but `stale` of the pairs must have a fresh pattern left."""
        if not nones:
            return []
        if self._running_out and stale < max(self._count_unpairable(nones, twos)):
            return None
        for two in twos:
            pair = AnswerCells(nones[0], two)
            left = stale - 1 if unique and not self._has_room(pair) else stale
            if pair.none == two or left < 0:
                continue
            family, _ = _family(self._layout, pair)
            self._reserved[family] += 1
            rest = self._match(nones[1:], [other for other in twos if other != two], unique, left)
            if rest is not None:
                return [pair, *rest]
            self._reserved[family] -= 1
        return None

    def _count_unpairable(self, nones: list[int], twos: list[int]) -> tuple[int, int]:
        """Count the cells on each side with no fresh partner, which spares a futile search."""
        fresh = [
            AnswerCells(none, two)
            for none in nones
            for two in twos
            if self._has_room(AnswerCells(none, two))
        ]
        paired_nones, paired_twos = {pair.none for pair in fresh}, {pair.two for pair in fresh}
        return len(nones) - len(paired_nones), len(twos) - len(paired_twos)

    def _has_room(self, pair: AnswerCells) -> bool:
        family, _ = _family(self._layout, pair)
        return pair.none != pair.two and self._reserved[family] < capacity(self._layout, pair)

    def draw(self, pair: AnswerCells, rng: SeededRandom, choose: Chooser, unique: bool) -> Pattern:
        family, moves = _family(self._layout, pair)
        used = self._used[family] if unique else Counter()
        drawn = choose(partial(self._table.draw, *family, rng, used))
        pattern = moved(drawn, inverse(moves[0]))
        if unique:
            self.take(pair, pattern)
        return pattern

    def take(self, pair: AnswerCells, pattern: Pattern) -> bool:
        """Mark the pattern as used, with its turns and mirrors. Return False if it already was."""
        family, moves = _family(self._layout, pair)
        used, images = self._used[family], {moved(pattern, move) for move in moves}
        if any(image in used for image in images):
            return False
        self._taken[family] += 1
        weight = self._table.weight(pattern)
        for image in images:
            for length in range(len(image) + 1):
                prefix = image[:length]
                used[prefix] = used.get(prefix, 0) + weight
        return True


@cache
def capacity(layout: Layout, pair: AnswerCells) -> int:
    """Return how many distinct patterns the pair's family has at the least."""
    family, moves = _family(layout, pair)
    return openings(layout, 1, 1).total(*family) // len(moves)


class FacePlan(NamedTuple):
    """A face before it is coloured. `centres` and `radius` are for scattered cards."""

    pair: AnswerCells
    pattern: Pattern
    sizes: Sequence[float]
    centres: Sequence[tuple[float, float]] = ()
    radius: float = 0.0
