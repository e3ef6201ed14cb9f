"""Plans what the decks of one build must share fairly: the tasks, and the patterns of openings.

A seed must go on dealing the same cards. So each deck is first planned as if it were alone, and
only what would make the whole build unfair is then changed.
"""

from collections.abc import Iterable, Mapping
from itertools import chain, islice, permutations, product, takewhile

from deckgen.core.chance import Chance
from deckgen.core.tally import spread
from deckgen.pointup.grid import Pattern
from deckgen.pointup.model import KINDS, TASKS, UNIQUE_PATTERNS_UP_TO, Kind
from deckgen.pointup.openings import Openings, openings
from deckgen.pointup.stock import Pair, Stock

Planned = tuple[Pair, Pattern]

_RESERVED = UNIQUE_PATTERNS_UP_TO // 2  # The patterns of an earlier deck that a later one avoids.


def plan_tasks(counts: Mapping[Kind, int]) -> dict[Kind, list[str]]:
    """Tasks go round in threes, so only the last one or two of a deck can ever need a change."""
    rounds, usual = {}, []
    for kind, count in counts.items():
        first = sum(earlier.cards for earlier in _before(kind)) % len(TASKS)
        order = TASKS[first:] + TASKS[:first]
        whole, left = divmod(count, len(TASKS))
        rounds[kind] = order * whole
        usual.append(order[:left])

    def changes(ends: Iterable[tuple[str, ...]]) -> int:
        return sum(old != new for old, new in zip(chain(*usual), chain(*ends), strict=True))

    choices = product(*(permutations(TASKS, len(end)) for end in usual))
    ends = min((ends for ends in choices if spread(chain(*ends), TASKS) <= 1), key=changes)
    return {kind: [*rounds[kind], *end] for kind, end in zip(counts, ends, strict=True)}


def plan_patterns(
    counts: Mapping[Kind, int], seed: str, straight: int, diagonal: int
) -> dict[Kind, Iterable[Planned]]:
    plans: dict[Kind, Iterable[Planned]] = {}
    for kind, count in counts.items():
        table = openings(kind.side, straight, diagonal)
        earlier = next((other for other in _before(kind) if other.side == kind.side), None)
        stock = _stock_after(earlier, _RESERVED, table, seed)
        plans[kind] = islice(stock.patterns(Chance(seed, kind.name)), count)
        taken = counts.get(earlier, 0) if earlier else 0
        if taken > _RESERVED and taken + count <= UNIQUE_PATTERNS_UP_TO:
            mended = _stock_after(earlier, taken, table, seed).without_repeats(
                list(plans[kind]), Chance(seed, kind.name, "repeats")
            )
            stock = _stock_after(earlier, taken, table, seed)
            plans[kind] = mended or islice(stock.patterns(Chance(seed, kind.name)), count)
    return plans


def _stock_after(earlier: Kind | None, cards: int, table: Openings, seed: str) -> Stock:
    """The patterns that are left once the earlier deck on the same grid has that many."""
    stock = Stock(table)
    if earlier:
        list(islice(stock.patterns(Chance(seed, earlier.name)), cards))
    return stock


def _before(kind: Kind) -> list[Kind]:
    return list(takewhile(lambda other: other != kind, KINDS.values()))
