"""Hands for worksheets and slides, graded by their simplest solution."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.tipstop.cards import HIGHEST
from deckgen.games.tipstop.referee import stop_goal
from deckgen.games.tipstop.ways import Solution, solutions_for

_TABLES = 12  # Times tables go up to this, and children also know these quarters and halves of 100.
_ROUND_NUMBERS = (20, 25, 50)
# The largest number that may be met on the way. Expert's keeps a sum within mental arithmetic.
_LARGEST = {
    "tip": {"easy": 20, "normal": 30, "hard": 100, "expert": 100},
    "stop": {"easy": 50, "normal": 120, "hard": 200, "expert": 400},
}
_CALLS = {
    "easy": range(10, 41),
    "normal": range(2, 121),
    "hard": range(2, 121),
    "expert": range(2, 151),
}
_POOL_SHEETS = 10  # A class draws on this many sheets' worth of sums, which saves finding more.
_MAX_POOL = 240
_TRIES = 20  # For a sheet that no other child has.
_MAX_MISSES = 1500  # Hands in a row that bring no new sum.


class Sum(NamedTuple):
    """An exercise. `number` is the target or the call number, and all the `ways` make the goal."""

    number: int
    hand: tuple[int, ...]
    ways: Sequence[Solution]


def pool_of_sums(game: str, level: str, copies: int, size: int, rng: SeededRandom) -> list[Sum]:
    """Find more than `size` different sums. If the level has too few, easier ones fill up."""
    found: dict[Solution, Sum] = {}
    wanted = min(size * max(min(copies, _POOL_SHEETS), 3), _MAX_POOL)
    levels = list(_CALLS)
    for each_level in reversed(levels[: levels.index(level) + 1]):
        misses = 0
        while len(found) <= wanted and misses < _MAX_MISSES:
            each = _random_sum(game, each_level, rng)
            misses += 1
            if each and each.ways[0] not in found:
                found[each.ways[0]] = each
                misses = 0
        if len(found) > size:
            break
        wanted = size
    return list(found.values())


def sheets_of_sums(pool: Sequence[Sum], size: int, rng: SeededRandom) -> Iterator[list[Sum]]:
    """Yield sheets from easy to hard, with no sum twice, and all different while they can be."""
    by_cards = defaultdict(list)
    for each in pool:
        by_cards[len(each.ways[0].numbers)].append(each)
    # Sums of few cards are the rarest, so each kind takes its turn.
    streams = cycle([rng.shuffled_cycle(sums) for _, sums in sorted(by_cards.items())])
    seen: set[frozenset[Solution]] = set()
    while True:
        for _ in range(_TRIES):
            sheet: dict[Solution, Sum] = {}
            while len(sheet) < size:
                stream = next(streams)
                each = next(stream)
                sheet[each.ways[0]] = each
            if frozenset(sheet) not in seen:
                break
        seen.add(frozenset(sheet))
        yield sorted(sheet.values(), key=lambda each: each.ways[0].effort)


def _random_sum(game: str, level: str, rng: SeededRandom) -> Sum | None:
    """Draw a number and a hand. Return None if they do not suit the level."""
    numbers = range(1, HIGHEST[game] + 1) if game == "tip" else _CALLS[level]
    number, goal = numbers[rng.below(len(numbers))], stop_goal(level == "easy")
    hand = tuple(1 + rng.below(HIGHEST[game]) for _ in range(3))
    # A card that equals the target, or a call number that is the goal, leaves no sum to do.
    if number in hand if game == "tip" else number == goal:
        return None
    ways = _suitable_ways(game, level, number, tuple(sorted(hand)))
    return Sum(number, hand, ways) if ways else None


@lru_cache(maxsize=4096)  # Tip has only 2,200 different hands and targets, so they come again.
def _suitable_ways(game: str, level: str, number: int, hand: tuple[int, ...]) -> Sequence[Solution]:
    goal = stop_goal(level == "easy")
    ways = (
        solutions_for(number, hand, ()) if game == "tip" else solutions_for(goal, hand, (number,))
    )
    if level == "easy":
        ways = [way for way in ways if not way.products]
    return ways if ways and _suits_level(game, level, ways) else ()


def _suits_level(game: str, level: str, ways: Sequence[Solution]) -> bool:
    simplest = ways[0]
    if simplest.largest > _LARGEST[game][level]:
        return False
    if level == "easy":
        return True
    if level == "normal":
        return (
            bool(simplest.products)
            and not simplest.has_brackets
            and all(map(_is_in_tables, simplest.products))
        )
    if len(simplest.numbers) < (3 if game == "tip" else 4):
        return False
    divides = any(step.down for step in simplest.products)
    is_rare = (
        len(ways) == 1
        and divides
        and (simplest.has_brackets or simplest.largest > _LARGEST[game]["normal"])
    )
    return is_rare if level == "expert" else simplest.has_brackets and not is_rare


def _is_in_tables(step: Solution) -> bool:
    """Return whether the step is one multiplication or division that a child knows by heart."""
    parts = [part.value for part in (*step.up, *step.down)]
    factors = (step.value, parts[1]) if step.down else parts
    if len(parts) != 2 or step.value == 1:  # A number divided by itself is no practice.
        return False
    return all(each <= _TABLES or each in _ROUND_NUMBERS for each in factors)
