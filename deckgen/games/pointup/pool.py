"""Hands out patterns whose answers are spread evenly over the card, and that do not repeat."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.games.pointup.cards import UNIQUE_PATTERNS_UP_TO
from deckgen.games.pointup.expert import Chooser
from deckgen.games.pointup.layout import Layout, Pattern, Symmetry, inverse, moved
from deckgen.games.pointup.openings import Openings, Used, openings

_SMALL_GRID = 9  # A larger one has patterns to spare.


class Pair(NamedTuple):
    """Where the two answers sit."""

    none: int
    two: int


@cache
def _family(layout: Layout, pair: Pair) -> tuple[Pair, tuple[Symmetry, ...]]:
    """The pair that stands for all turns and mirrors of this one, and the moves that reach it."""
    # With `two` early in the order, the counting tables merge soonest and stay small.
    images = [(move[pair.two], move[pair.none]) for move in layout.symmetries]
    two, none = min(images)
    reaching = compress(layout.symmetries, [image == (two, none) for image in images])
    return Pair(none, two), tuple(reaching)


class Pool:
    """The patterns of one layout. Decks that draw on one pool share no pattern."""

    def __init__(self, table: Openings) -> None:
        self._layout = table.layout
        self._table = table
        self._used: defaultdict[Pair, Used] = defaultdict(Counter)
        self._promised: Counter[Pair] = Counter()
        self._taken: Counter[Pair] = Counter()
        self._running_out = False

    def patterns(self, chance: Chance, choose: Chooser) -> Iterator[tuple[Pair, Pattern]]:
        """Rounds without end; in each, every cell is `none` once and `two` once."""
        cells = range(len(self._layout.centres))
        dealt = 0
        while True:
            unique = dealt < UNIQUE_PATTERNS_UP_TO
            pairs = self._match(chance.shuffled(cells), chance.shuffled(cells), unique)
            assert pairs is not None, "the tests prove that a round always has room"
            for pair in pairs:
                yield pair, self.draw(pair, chance, choose, unique)
            dealt += len(pairs)

    def later_patterns(self, chance: Chance, choose: Chooser) -> Iterator[tuple[Pair, Pattern]]:
        """Rounds for a later set. A pattern repeats only where a round has no other way."""
        cells = range(len(self._layout.centres))
        while True:
            self._promised = self._taken.copy()
            self._running_out = len(cells) <= _SMALL_GRID
            # The hardest to pair come first, so that a dead end is met early.
            nones = sorted(
                chance.shuffled(cells),
                key=lambda none: sum(self._has_room(Pair(none, two)) for two in cells),
            )
            twos = chance.shuffled(cells)
            rounds = (self._match(nones, twos, True, stale) for stale in range(len(cells) + 1))
            for pair in chance.shuffled(next(filter(None, rounds))):
                yield pair, self.draw(pair, chance, choose, unique=self.has_fresh(pair))

    def has_fresh(self, pair: Pair) -> bool:
        """Whether any pattern with these answers is still unused."""
        if pair.none == pair.two:
            return False
        family, _ = _family(self._layout, pair)
        return self._used[family][()] < self._table.total(*family)

    def without_repeats(
        self, deck: list[tuple[Pair, Pattern]], chance: Chance
    ) -> list[tuple[Pair, Pattern]] | None:
        """The deck, with a fresh pattern for each that is gone. None if a pair has run out."""
        mended = list(deck)
        for index in [index for index, planned in enumerate(deck) if not self.take(*planned)]:
            pair, _ = deck[index]
            if not self.has_fresh(pair):
                return None
            mended[index] = pair, self.draw(pair, chance, lambda draw: draw(), unique=True)
        return mended

    def _match(
        self, nones: list[int], twos: list[int], unique: bool, stale: int = 0
    ) -> list[Pair] | None:
        """Pair the cells off. All but `stale` of the pairs must have a fresh pattern left."""
        if not nones:
            return []
        if self._running_out and stale < max(self._stuck(nones, twos)):
            return None
        for two in twos:
            pair = Pair(nones[0], two)
            left = stale - 1 if unique and not self._has_room(pair) else stale
            if pair.none == two or left < 0:
                continue
            family, _ = _family(self._layout, pair)
            self._promised[family] += 1
            rest = self._match(nones[1:], [other for other in twos if other != two], unique, left)
            if rest is not None:
                return [pair, *rest]
            self._promised[family] -= 1
        return None

    def _stuck(self, nones: list[int], twos: list[int]) -> tuple[int, int]:
        """How many on each side have no fresh partner at all. It spares a long, vain search."""
        fresh = [
            Pair(none, two) for none in nones for two in twos if self._has_room(Pair(none, two))
        ]
        return len(nones) - len({pair.none for pair in fresh}), len(twos) - len(
            {pair.two for pair in fresh}
        )

    def _has_room(self, pair: Pair) -> bool:
        family, _ = _family(self._layout, pair)
        return pair.none != pair.two and self._promised[family] < room(self._layout, pair)

    def draw(self, pair: Pair, chance: Chance, choose: Chooser, unique: bool) -> Pattern:
        family, moves = _family(self._layout, pair)
        used = self._used[family] if unique else Counter()
        drawn = choose(partial(self._table.draw, *family, chance, used))
        pattern = moved(drawn, inverse(moves[0]))
        if unique:
            self.take(pair, pattern)
        return pattern

    def take(self, pair: Pair, pattern: Pattern) -> bool:
        """Strike the pattern off, with its turns and mirrors. False if it was already gone."""
        family, moves = _family(self._layout, pair)
        used, images = self._used[family], {moved(pattern, move) for move in moves}
        if any(image in used for image in images):
            return False
        self._taken[family] += 1
        weight = self._table.weight(pattern)
        for image in images:
            for length in range(len(image) + 1):
                beginning = image[:length]
                used[beginning] = used.get(beginning, 0) + weight
        return True


@cache
def room(layout: Layout, pair: Pair) -> int:
    """How many distinct patterns the pair's family has at the least."""
    family, moves = _family(layout, pair)
    return openings(layout, 1, 1).total(*family) // len(moves)
