"""Hands for worksheets and slides, graded by their simplest solution."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.tipstop.cards import HIGHEST
from deckgen.games.tipstop.referee import Numbers
from deckgen.games.tipstop.ways import Solution, solutions_for, starts_for

_TABLES = 12  # Times tables go up to this, and children also know these quarters and halves of 100.
_ROUND_NUMBERS = (20, 25, 50)
# The largest number that may be met on the way. Expert's keeps a sum within mental arithmetic.
_LARGEST = {
    "tip": {"normal": 30, "hard": 100, "expert": 100},
    "stop": {"normal": 120, "hard": 200, "expert": 400},
}
_CALLS = {
    "normal": range(2, 121),
    "hard": range(2, 121),
    "expert": range(2, 151),
    "any": range(2, 151),  # The last resort, for sums that suit no level.
}
_EASY_EXCESS = 20  # How far an easy sum may pass Stop's goal, or zero in Tip.
_LEVELS = ("easy", *_CALLS)


class Sum(NamedTuple):
    """An exercise. `number` is the target or the call number, and all the `ways` make the goal."""

    number: int
    hand: tuple[int, ...]
    ways: Sequence[Solution]


class Pool(NamedTuple):
    """All the sums of a game at a level that need only the `operations`. `goal` is Stop's."""

    game: str
    level: str
    operations: str
    goal: int

    def with_others(self) -> list["Pool"]:
        """Return this pool, then those of the levels below it, and then those above it."""
        index = _LEVELS.index(self.level)
        return [self._replace(level=each) for each in (*_LEVELS[index::-1], *_LEVELS[index + 1 :])]

    def shuffled(self, rng: SeededRandom) -> Iterator[Sum]:
        """Yield the sums in a random order: one for each hand, and then round again."""
        hands = combinations_with_replacement(range(1, HIGHEST[self.game] + 1), 3)
        streams = deque(self._sums_of(hand, rng) for hand in rng.shuffled(hands))
        while streams:
            stream = streams.popleft()
            if found := next(stream, None):
                yield found
                streams.append(stream)

    def _sums_of(self, hand: Numbers, rng: SeededRandom) -> Iterator[Sum]:
        for number in rng.shuffled(_promising_numbers(self, hand)):
            ways = _suitable_ways(self, number, hand)
            # In Stop, a sum of one card suits so many hands that a class would all have it.
            if ways and not (self.game == "stop" and len(ways[0].numbers) == 2 and rng.below(3)):
                yield Sum(number, tuple(rng.shuffled(hand)), ways)


@lru_cache(maxsize=4096)
def _promising_numbers(pool: Pool, hand: Numbers) -> list[int]:
    """Return the targets or call numbers that are worth solving, since few suit a hard level."""
    game, level, operations, goal = pool
    # A card that equals the target, or a call number that is the goal, leaves no sum to do.
    if game == "tip":
        return [number for number in range(1, HIGHEST[game] + 1) if number not in hand]
    fewer = (cards for size in (1, 2) for cards in combinations(hand, size))
    with_fewer = frozenset().union(*(starts_for(goal, cards, operations) for cards in fewer))
    starts = starts_for(goal, hand, operations)
    starts = starts - with_fewer if level in ("hard", "expert") else starts | with_fewer
    if level == "expert" and "/" in operations:
        starts -= starts_for(goal, hand, operations.replace("/", ""))
    calls = range(goal - 20, goal + 11) if level == "easy" else _CALLS[level]
    return [call for call in calls if call in starts and call != goal]


@lru_cache(maxsize=16384)  # A class meets many sums more than once.
def _suitable_ways(pool: Pool, number: int, hand: Numbers) -> Sequence[Solution]:
    goal, required = (number, ()) if pool.game == "tip" else (pool.goal, (number,))
    allowed = set(pool.operations) & set("+-" if pool.level == "easy" else "+-*/")
    if pool.level in ("normal", "hard") and allowed <= set("+-"):
        return ()  # Their sums all multiply or divide.
    ways = solutions_for(goal, hand, required, "".join(sorted(allowed)))
    return ways if ways and _suits_level(pool, ways) else ()


def _suits_level(pool: Pool, ways: Sequence[Solution]) -> bool:
    game, level, operations, goal = pool
    simplest = ways[0]
    if level == "any":
        return simplest.largest <= _LARGEST[game]["expert"]
    if level == "easy":
        return simplest.largest <= (0 if game == "tip" else goal) + _EASY_EXCESS
    if simplest.largest > _LARGEST[game][level]:
        return False
    if level == "normal":
        return (
            bool(simplest.products)
            and not simplest.has_brackets
            and all(map(_is_in_tables, simplest.products))
        )
    if len(simplest.numbers) < (3 if game == "tip" else 4):
        return False
    is_rare = len(ways) == 1 and (
        simplest.has_brackets or simplest.largest > _LARGEST[game]["normal"]
    )
    divides = "/" in simplest.operations
    if level == "expert":
        return is_rare and (divides or "/" not in operations)
    return simplest.has_brackets and not (is_rare and divides)


def _is_in_tables(step: Solution) -> bool:
    """Return whether the step is one multiplication or division that a child knows by heart."""
    parts = [part.value for part in (*step.up, *step.down)]
    factors = (step.value, parts[1]) if step.down else parts
    if len(parts) != 2 or step.value == 1:  # A number divided by itself is no practice.
        return False
    return all(each <= _TABLES or each in _ROUND_NUMBERS for each in factors)
