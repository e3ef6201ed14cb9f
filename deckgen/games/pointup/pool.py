"""Hands out patterns whose answers are spread evenly over the card, and that do not repeat."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.games.pointup.cards import UNIQUE_PATTERNS_UP_TO
from deckgen.games.pointup.layout import Layout, Pattern, Symmetry, inverse, moved
from deckgen.games.pointup.openings import Openings, Used, openings


class Pair(NamedTuple):
    """Where the two answers sit."""

    none: int
    two: int


@cache
def _family(layout: Layout, pair: Pair) -> tuple[Pair, tuple[Symmetry, ...]]:
    """The pair that stands for all turns and mirrors of this one, and the moves that reach it."""
    images = {move: Pair(move[pair.none], move[pair.two]) for move in layout.symmetries}
    # With `two` early in the order, the counting tables merge soonest and stay small.
    head = min(images.values(), key=lambda image: (image.two, image.none))
    return head, tuple(move for move, image in images.items() if image == head)


class Pool:
    """The patterns of one layout. Decks that draw on one pool share no pattern."""

    def __init__(self, table: Openings) -> None:
        self._layout = table.layout
        self._table = table
        self._used: defaultdict[Pair, Used] = defaultdict(Counter)
        self._promised: Counter[Pair] = Counter()

    def patterns(self, chance: Chance) -> Iterator[tuple[Pair, Pattern]]:
        """Rounds without end; in each, every cell is `none` once and `two` once."""
        cells = range(len(self._layout.centres))
        dealt = 0
        while True:
            unique = dealt < UNIQUE_PATTERNS_UP_TO
            pairs = self._match(chance.shuffled(cells), chance.shuffled(cells), unique)
            assert pairs is not None, "the tests prove that a round always has room"
            for pair in pairs:
                yield pair, self._draw(pair, chance, unique)
            dealt += len(pairs)

    def without_repeats(
        self, deck: list[tuple[Pair, Pattern]], chance: Chance
    ) -> list[tuple[Pair, Pattern]] | None:
        """The deck, with a fresh pattern for each that is gone. None if a pair has run out."""
        mended = list(deck)
        for index in [index for index, planned in enumerate(deck) if not self._take(*planned)]:
            pair, _ = deck[index]
            family, _ = _family(self._layout, pair)
            if self._used[family][()] == self._table.total(*family):
                return None
            mended[index] = pair, self._draw(pair, chance, unique=True)
        return mended

    def _match(self, nones: list[int], twos: list[int], unique: bool) -> list[Pair] | None:
        """Pair the cells off, stepping round families that have no fresh pattern left."""
        if not nones:
            return []
        for two in twos:
            pair = Pair(nones[0], two)
            family, _ = _family(self._layout, pair)
            if pair.none == two or (unique and self._promised[family] >= room(self._layout, pair)):
                continue
            self._promised[family] += 1
            rest = self._match(nones[1:], [other for other in twos if other != two], unique)
            if rest is not None:
                return [pair, *rest]
            self._promised[family] -= 1
        return None

    def _draw(self, pair: Pair, chance: Chance, unique: bool) -> Pattern:
        family, moves = _family(self._layout, pair)
        used = self._used[family] if unique else Counter()
        drawn = self._table.draw(*family, chance, used)
        pattern = moved(drawn, inverse(moves[0]))
        if unique:
            self._take(pair, pattern)
        return pattern

    def _take(self, pair: Pair, pattern: Pattern) -> bool:
        """Strike the pattern off, with its turns and mirrors. False if it was already gone."""
        family, moves = _family(self._layout, pair)
        used, images = self._used[family], {moved(pattern, move) for move in moves}
        if any(image in used for image in images):
            return False
        weight = self._table.weight(pattern)
        for image in images:
            for beginning in (image[:length] for length in range(len(image) + 1)):
                used[beginning] = used.get(beginning, 0) + weight
        return True


@cache
def room(layout: Layout, pair: Pair) -> int:
    """How many distinct patterns the pair's family has at the least."""
    family, moves = _family(layout, pair)
    return openings(layout, 1, 1).total(*family) // len(moves)
