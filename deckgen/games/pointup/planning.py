"""Plans what the decks of one build must share fairly: the tasks, and the patterns of openings.

A seed must go on dealing the same cards. So each deck is first planned as if it were alone, and
only what would make the whole build unfair is then changed.
"""

from collections.abc import Iterable, Mapping
from itertools import chain, islice, permutations, product

from deckgen.core.chance import Chance
from deckgen.core.tally import spread
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, UNIQUE_PATTERNS_UP_TO, PuzzleDeck
from deckgen.games.pointup.layout import Pattern
from deckgen.games.pointup.openings import Openings, openings
from deckgen.games.pointup.pool import Pair, Pool

Planned = tuple[Pair, Pattern]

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
    counts: Mapping[PuzzleDeck, int], seed: str, straight: int, diagonal: int
) -> dict[PuzzleDeck, Iterable[Planned]]:
    plans: dict[PuzzleDeck, Iterable[Planned]] = {}
    for deck, count in counts.items():
        table = openings(deck.layout, straight, diagonal)
        earlier = PUZZLE_DECKS.get(deck.avoids)
        pool = _pool_after(earlier, _RESERVED, table, seed)
        plans[deck] = islice(pool.patterns(Chance(seed, deck.name)), count)
        taken = counts.get(earlier, 0) if earlier else 0
        if taken > _RESERVED and taken + count <= UNIQUE_PATTERNS_UP_TO:
            mended = _pool_after(earlier, taken, table, seed).without_repeats(
                list(plans[deck]), Chance(seed, deck.name, "repeats")
            )
            pool = _pool_after(earlier, taken, table, seed)
            plans[deck] = mended or islice(pool.patterns(Chance(seed, deck.name)), count)
    return plans


def _pool_after(earlier: PuzzleDeck | None, cards: int, table: Openings, seed: str) -> Pool:
    """The patterns that are left once the earlier deck on the same layout has that many."""
    pool = Pool(table)
    if earlier:
        list(islice(pool.patterns(Chance(seed, earlier.name)), cards))
    return pool
