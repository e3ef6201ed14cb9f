"""Deals fair decks. A longer deck begins with the cards of a shorter one.

A seed must go on dealing the same cards. So each deck is first planned as if it were alone, and
only what would make the whole build unfair is then changed.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, islice, permutations, product

from deckgen.core.seeded_random import SeededRandom
from deckgen.core.sizes import SQUARE
from deckgen.games.deal import Deal
from deckgen.games.pointup.cards import (
    LEVELS,
    PUZZLE_DECKS,
    TASKS,
    UNIQUE_PATTERNS_UP_TO,
    Answers,
    Circle,
    Layout,
    Level,
    Pattern,
    PuzzleCard,
    PuzzleDeck,
    inverse,
    moved,
)
from deckgen.games.pointup.colouring import Colouring, SizeBalance
from deckgen.games.pointup.patterns import AnswerCells, Planned, Pool, chooser, openings
from deckgen.games.pointup.repeats import without_repeats
from deckgen.games.pointup.scattering import scattered

_circle = cache(Circle)  # A few hundred distinct circles serve a grid deck of any size.

Drawn = tuple[AnswerCells, Pattern]

_RESERVED = UNIQUE_PATTERNS_UP_TO // 2  # The patterns of an earlier deck that a later one avoids.


class _Seen:
    """The cards that a deck has had. Those known to be new are only looked at once it matters."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._looks: set[tuple[Circle, ...]] = set()
        self._unchecked: list[Sequence[Circle]] = []

    def is_new(self, circles: Sequence[Circle], surely: bool) -> bool:
        """Record the card, unless a turn or a mirror of it has been seen."""
        if surely:
            self._unchecked.append(circles)
            return True
        while self._unchecked:
            self._looks.add(_look(self._layout, self._unchecked.pop()))
        known = len(self._looks)
        self._looks.add(_look(self._layout, circles))
        return len(self._looks) > known


def deal_sets(counts: Mapping[PuzzleDeck, int], deal: Deal) -> Iterator[Iterator[PuzzleCard]]:
    """Deal set after set, each to be used up before the next. Its decks are fair together too."""
    dealer = _Dealer(counts, deal)
    yield chain.from_iterable(dealer.decks())
    for number in itertools.count(2):
        yield dealer.later_set(f"set {number}")


def deal_deck(deck: PuzzleDeck, count: int, deal: Deal) -> Iterator[PuzzleCard]:
    return next(deal_sets({deck: count}, deal))


class _Dealer:
    """Deals the sets of one build, and remembers what the earlier ones have used."""

    def __init__(self, counts: Mapping[PuzzleDeck, int], deal: Deal) -> None:
        self._deal, self._level = deal, LEVELS[deal.difficulty]
        self._tasks = plan_tasks(counts)
        self._patterns = plan_patterns(counts, deal.seed, self._level)
        self._seen = {deck: _Seen(deck.layout) for deck in counts}

    def decks(self, *label: str) -> Iterator[Iterator[PuzzleCard]]:
        """Deal the next set's decks. Set A has no label."""
        deal = self._deal
        drawn = {} if deal.scattered else next(self._patterns)
        for deck in self._tasks:
            rng = SeededRandom(deal.seed, deck.name, "looks", *label)
            if deal.scattered:
                scattering = SeededRandom(deal.seed, deck.name, "scatter", *label)
                plans = scattered(deck, deal.shape or SQUARE, self._level, scattering)
            else:
                plans = _on_grid(deck, drawn[deck], rng)
            yield self._coloured(deck, plans, rng, is_later_set=bool(label))

    def later_set(self, label: str) -> Iterator[PuzzleCard]:
        """Deal a set after A. Repeats go deck by deck first, so that a deck is the same alone."""
        cards = []
        for deck in self.decks(label):
            cards += self._without_repeats(list(deck), label)
        yield from self._without_repeats(cards, label)

    def _without_repeats(self, cards: list[PuzzleCard], label: str) -> list[PuzzleCard]:
        if self._deal.scattered or len(cards) > UNIQUE_PATTERNS_UP_TO:
            return cards
        return without_repeats(cards, self._level, SeededRandom(self._deal.seed, "repeats", label))

    def _coloured(
        self, deck: PuzzleDeck, plans: Iterator[Planned], rng: SeededRandom, is_later_set: bool
    ) -> Iterator[PuzzleCard]:
        """Colour each planned face, and give it its id and its task."""
        level, tasks = self._level, self._tasks[deck]
        colouring, balance = Colouring(deck.cells, level.leads, rng), SizeBalance(rng)
        unique = not is_later_set and len(tasks) <= UNIQUE_PATTERNS_UP_TO  # Even in their patterns.
        for number, (task, plan) in enumerate(zip(tasks, plans, strict=False), 1):
            arrange: Callable[[list[int]], list[int]] = rng.shuffled
            if level.hintless and deck.mixed:
                arrange = partial(balance.arrange, sizes=plan.sizes)
            for leader, colours in colouring.proposals(*plan.pair, arrange):
                circles, answers = _circles(plan, colours), Answers(*plan.pair, leader)
                if plan.radius or self._seen[deck].is_new(circles, unique):
                    break
            colouring.accept(leader, colours[answers.none], colours[answers.two])
            card_id = f"{deck.prefix}-{number:02}"
            yield PuzzleCard(card_id, deck.name, task, circles, answers, plan.radius)


def _circles(plan: Planned, colours: Sequence[str]) -> tuple[Circle, ...]:
    if not plan.radius:
        return tuple(map(_circle, colours, plan.pattern, plan.sizes))
    xs, ys = zip(*plan.centres, strict=True)
    return tuple(map(Circle, colours, plan.pattern, plan.sizes, xs, ys))


def _on_grid(deck: PuzzleDeck, drawn: Iterable[Drawn], rng: SeededRandom) -> Iterator[Planned]:
    none_steps, two_steps = rng.evenly(deck.steps), rng.evenly(deck.steps)
    for pair, pattern in drawn:
        sizes = _sizes(deck, {pair.none: next(none_steps), pair.two: next(two_steps)}, rng)
        yield Planned(pair, pattern, sizes)


def _sizes(deck: PuzzleDeck, planned: dict[int, float], rng: SeededRandom) -> list[float]:
    rest = list(deck.steps) * (deck.cells // len(deck.steps))
    for step in planned.values():
        rest.remove(step)
    rest = rng.shuffled(rest)
    return [planned[cell] if cell in planned else rest.pop() for cell in range(deck.cells)]


def _look(layout: Layout, circles: Sequence[Circle]) -> tuple[Circle, ...]:
    """The same for a card and all its turns and mirrors."""
    pattern = tuple(circle.points_at for circle in circles)
    images = [(moved(pattern, move), move) for move in layout.symmetries]
    least = min(images)[0]
    return min(
        tuple(
            _circle(circles[source].colour, target, circles[source].size)
            for source, target in zip(inverse(move), image, strict=True)
        )
        for image, move in images
        if image == least
    )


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

    def is_even(ends: Iterable[tuple[str, ...]]) -> bool:
        totals = [list(chain(*ends)).count(task) for task in TASKS]
        return max(totals) - min(totals) <= 1

    choices = product(*(permutations(TASKS, len(end)) for end in usual))
    ends = min(filter(is_even, choices), key=changes)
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
                        SeededRandom(seed, deck.name, f"set {number}"), chooser(level)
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
        return list(islice(pool.patterns(SeededRandom(seed, deck.name), chooser(level)), count))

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
                    plans[deck], SeededRandom(seed, deck.name, "repeats")
                )
                plans[deck] = mended or dealt(pool_after(earlier, taken), deck, count)
        elif len(plans.get(deck, ())) < count:
            plans[deck] = dealt(new_pool(deck), deck, count)
    return {deck: plans[deck][:count] for deck, count in counts.items()}
