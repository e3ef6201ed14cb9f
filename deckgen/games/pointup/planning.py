"""Plans what the decks of one build must share fairly: the tasks, and the patterns of openings.

A seed must go on dealing the same cards. So each deck is first planned as if it were alone, and
only what would make the whole build unfair is then changed.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, permutations, product
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.core.tally import spread
from deckgen.games.pointup.cards import (
    PUZZLE_DECKS,
    TASKS,
    UNIQUE_PATTERNS_UP_TO,
    Level,
    PuzzleDeck,
)
from deckgen.games.pointup.expert import chooser
from deckgen.games.pointup.layout import Pattern
from deckgen.games.pointup.openings import openings
from deckgen.games.pointup.pool import Pair, Pool

Drawn = tuple[Pair, Pattern]

_RESERVED = UNIQUE_PATTERNS_UP_TO // 2  # The patterns of an earlier deck that a later one avoids.


def plan_tasks(counts: Mapping[PuzzleDeck, int]) -> dict[PuzzleDeck, list[str]]:
    """Tasks go round in threes, so only the last one or two of a deck can ever need a change."""
    rounds, usual = {}, []
    for deck, count in counts.items():
        first = TASKS.index(deck.first_task)
        order = TASKS[first:] + TASKS[:first]
        whole, left = divmod(count, len(TASKS))
        rounds[deck] = order * whole
        usual.append(order[:left])

    def changes(ends: Iterable[tuple[str, ...]]) -> int:
        return sum(old != new for old, new in zip(chain(*usual), chain(*ends), strict=True))

    choices = product(*(permutations(TASKS, len(end)) for end in usual))
    ends = min((ends for ends in choices if spread(chain(*ends), TASKS) <= 1), key=changes)
    return {deck: [*rounds[deck], *end] for deck, end in zip(counts, ends, strict=True)}


def plan_patterns(
    counts: Mapping[PuzzleDeck, int], seed: str, level: Level
) -> Iterator[dict[PuzzleDeck, list[Drawn]]]:
    """The patterns of set A, and then of each later set."""
    yield _first_set(counts, seed, level)
    # A deck that is not built counts at its usual size, so that a deck is the same alone.
    layouts = {deck.layout for deck in counts}
    counts = {
        deck: counts.get(deck, deck.cards)
        for deck in PUZZLE_DECKS.values()
        if deck.layout in layouts
    }
    pools = {layout: Pool(openings(layout, level.straight, level.diagonal)) for layout in layouts}
    for deck, plan in _first_set(counts, seed, level).items():
        for planned in plan:
            pools[deck.layout].take(*planned)
    for number in itertools.count(2):
        yield {
            deck: list(
                islice(
                    pools[deck.layout].later_patterns(
                        Chance(seed, deck.name, f"set {number}"), chooser(level)
                    ),
                    count,
                )
            )
            for deck, count in counts.items()
        }


def _first_set(
    counts: Mapping[PuzzleDeck, int], seed: str, level: Level
) -> dict[PuzzleDeck, list[Drawn]]:
    def new_pool(deck: PuzzleDeck) -> Pool:
        return Pool(openings(deck.layout, level.straight, level.diagonal))

    def dealt(pool: Pool, deck: PuzzleDeck, count: int) -> list[Drawn]:
        return list(islice(pool.patterns(Chance(seed, deck.name), chooser(level)), count))

    def pool_after(earlier: PuzzleDeck, cards: int) -> Pool:
        """What is left once that deck has that many. They serve as its own plan too."""
        pool = new_pool(earlier)
        plans[earlier] = dealt(pool, earlier, cards)
        return pool

    plans: dict[PuzzleDeck, list[Drawn]] = {}
    for deck, count in sorted(counts.items(), key=lambda each: not each[0].avoids):
        if earlier := PUZZLE_DECKS.get(deck.avoids):
            plans[deck] = dealt(pool_after(earlier, _RESERVED), deck, count)
            taken = counts.get(earlier, 0)
            if taken > _RESERVED and taken + count <= UNIQUE_PATTERNS_UP_TO:
                mended = pool_after(earlier, taken).without_repeats(
                    plans[deck], Chance(seed, deck.name, "repeats")
                )
                plans[deck] = mended or dealt(pool_after(earlier, taken), deck, count)
        elif len(plans.get(deck, ())) < count:
            plans[deck] = dealt(new_pool(deck), deck, count)
    return {deck: plans[deck][:count] for deck, count in counts.items()}


class Planned(NamedTuple):
    """A face before it is coloured. `centres` and `radius` are for scattered cards."""

    pair: Pair
    pattern: Pattern
    sizes: Sequence[float]
    centres: Sequence[tuple[float, float]] = ()
    radius: float = 0.0
