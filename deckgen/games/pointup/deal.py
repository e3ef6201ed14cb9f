"""Deals fair decks. A longer deck begins with the cards of a shorter one.

A seed must go on dealing the same cards. So each deck is first planned as if it were alone, and
only what would make the whole build unfair is then changed.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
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
    shared_circle,
)
from deckgen.games.pointup.colouring import Colouring, SizeBalance
from deckgen.games.pointup.first_deck import first_deck_sets
from deckgen.games.pointup.patterns import AnswerCells, FacePlan, Pool, chooser
from deckgen.games.pointup.repeats import SeenCards, fix_repeats
from deckgen.games.pointup.scattering import scattered

Drawn = tuple[AnswerCells, Pattern]
DeckPatterns = dict[PuzzleDeck, list[Drawn]]

# The patterns of an earlier deck that a later one avoids.
_RESERVED_PATTERNS = UNIQUE_PATTERNS_UP_TO // 2


def deal_sets(counts: Mapping[PuzzleDeck, int], deal: Deal) -> Iterator[Iterator[PuzzleCard]]:
    """Deal set after set, each to be used up before the next. Its decks are fair together too."""
    tasks = plan_tasks(counts)
    small = [first_deck_sets(deck, tasks.pop(deck), deal) for deck in counts if deck.is_first_deck]
    dealer = _Dealer(tasks, deal)
    yield chain(*map(next, small), dealer.deal_first_set())
    for number in itertools.count(2):
        yield chain(*map(next, small), dealer.deal_later_set(f"set {number}"))


def deal_deck(deck: PuzzleDeck, count: int, deal: Deal) -> Iterator[PuzzleCard]:
    return next(deal_sets({deck: count}, deal))


class _Dealer:
    """Deals the sets of one build, and remembers what the earlier ones have used."""

    def __init__(self, tasks: Mapping[PuzzleDeck, Sequence[str]], deal: Deal) -> None:
        self._tasks, self._deal, self._level = tasks, deal, LEVELS[deal.difficulty]
        self._counts = {deck: len(each) for deck, each in tasks.items()}
        self._seen = {deck: SeenCards(deck.layout) for deck in tasks}
        self._pools: dict[Layout, Pool] = {}

    def deal_first_set(self) -> Iterator[PuzzleCard]:
        deal = self._deal
        patterns = {} if deal.scattered else _plan_first_set(self._counts, deal.seed, self._level)
        for deck in self._counts:
            yield from self._deal_cards(deck, patterns)

    def deal_later_set(self, label: str) -> Iterator[PuzzleCard]:
        """Deal a set after A. Repeats go deck by deck first, so that a deck is the same alone."""
        patterns = {} if self._deal.scattered else self._plan_later_set(label)
        cards = []
        for deck in self._counts:
            cards += self._fix_repeats(list(self._deal_cards(deck, patterns, label)), label)
        yield from self._fix_repeats(cards, label)

    def _plan_later_set(self, label: str) -> DeckPatterns:
        """Draw the set's patterns from what the earlier sets have left."""
        seed, level = self._deal.seed, self._level
        # A deck that is not built counts at its default size, so that a deck is the same alone.
        layouts = {deck.layout for deck in self._counts}
        decks = [deck for deck in PUZZLE_DECKS.values() if deck.layout in layouts]
        counts = {deck: self._counts.get(deck, deck.cards) for deck in decks}
        if not self._pools:
            self._pools = {layout: Pool(layout, level) for layout in layouts}
            for deck, plan in _plan_first_set(counts, seed, level).items():
                for pair, pattern in plan:
                    self._pools[deck.layout].take(pair, pattern)
        patterns = {}
        for deck, count in counts.items():
            pool, rng = self._pools[deck.layout], SeededRandom(seed, deck.name, label)
            patterns[deck] = list(islice(pool.later_patterns(rng, chooser(level)), count))
        return patterns

    def _fix_repeats(self, cards: list[PuzzleCard], label: str) -> list[PuzzleCard]:
        if self._deal.scattered or len(cards) > UNIQUE_PATTERNS_UP_TO:
            return cards
        return fix_repeats(cards, self._level, SeededRandom(self._deal.seed, "repeats", label))

    def _deal_cards(
        self, deck: PuzzleDeck, patterns: DeckPatterns, *label: str
    ) -> Iterator[PuzzleCard]:
        """Plan and colour one card at a time, since both draw on `rng`. Set A has no label."""
        deal, level, tasks = self._deal, self._level, self._tasks[deck]
        scatter_rng = SeededRandom(deal.seed, deck.name, "scatter", *label)
        scatter_plans = scattered(deck, deal.shape or SQUARE, level, scatter_rng)
        rng = SeededRandom(deal.seed, deck.name, "looks", *label)
        none_steps, two_steps = rng.shuffled_cycle(deck.steps), rng.shuffled_cycle(deck.steps)
        colouring, balance = Colouring(deck.cells, level.leads, rng), SizeBalance(rng)
        unique = not label and len(tasks) <= UNIQUE_PATTERNS_UP_TO  # Even in their patterns.
        for index, task in enumerate(tasks):
            if deal.scattered:
                plan = next(scatter_plans)
            else:
                pair, pattern = patterns[deck][index]
                answer_sizes = {pair.none: next(none_steps), pair.two: next(two_steps)}
                plan = FacePlan(pair, pattern, _deal_sizes(deck, answer_sizes, rng))
            arrange: Callable[[list[int]], list[int]] = rng.shuffled
            if level.hintless and deck.mixed:
                arrange = partial(balance.arrange, sizes=plan.sizes)
            for leader, colours in colouring.proposals(*plan.pair, arrange):
                circles, answers = _make_circles(plan, colours), Answers(*plan.pair, leader)
                if plan.radius or self._seen[deck].add(circles, unique):
                    break
            colouring.accept(leader, colours[answers.none], colours[answers.two])
            card_id = f"{deck.prefix}-{index + 1:02}"
            yield PuzzleCard(card_id, deck.name, task, circles, answers, plan.radius)


def _make_circles(plan: FacePlan, colours: Sequence[str]) -> tuple[Circle, ...]:
    if not plan.radius:
        return tuple(map(shared_circle, colours, plan.pattern, plan.sizes))
    xs, ys = zip(*plan.centres, strict=True)
    return tuple(map(Circle, colours, plan.pattern, plan.sizes, xs, ys))


def _deal_sizes(deck: PuzzleDeck, answer_sizes: dict[int, float], rng: SeededRandom) -> list[float]:
    rest = list(deck.steps) * (deck.cells // len(deck.steps))
    for step in answer_sizes.values():
        rest.remove(step)
    rest = rng.shuffled(rest)
    return [
        answer_sizes[cell] if cell in answer_sizes else rest.pop() for cell in range(deck.cells)
    ]


def plan_tasks(counts: Mapping[PuzzleDeck, int]) -> dict[PuzzleDeck, list[str]]:
    """Assign the tasks in rounds of three, so only a deck's last one or two can need a change."""
    rounds, default_ends = {}, []
    for deck, count in counts.items():
        first = TASKS.index(deck.first_task)
        order = TASKS[first:] + TASKS[:first]
        whole, left = divmod(count, len(TASKS))
        rounds[deck] = order * whole
        default_ends.append(order[:left])

    def count_changes(ends: Iterable[tuple[str, ...]]) -> int:
        return sum(old != new for old, new in zip(chain(*default_ends), chain(*ends), strict=True))

    def is_even(ends: Iterable[tuple[str, ...]]) -> bool:
        totals = [list(chain(*ends)).count(task) for task in TASKS]
        return max(totals) - min(totals) <= 1

    choices = product(*(permutations(TASKS, len(end)) for end in default_ends))
    ends = min(filter(is_even, choices), key=count_changes)
    return {deck: [*rounds[deck], *end] for deck, end in zip(counts, ends, strict=True)}


def _plan_first_set(counts: Mapping[PuzzleDeck, int], seed: str, level: Level) -> DeckPatterns:
    plans: DeckPatterns = {}

    def plan(deck: PuzzleDeck, count: int, pool: Pool) -> None:
        rng = SeededRandom(seed, deck.name)
        plans[deck] = list(islice(pool.patterns(rng, chooser(level)), count))

    def pool_after(earlier: PuzzleDeck, count: int) -> Pool:
        """Return what is left once that deck has `count` patterns, which become its plan too."""
        pool = Pool(earlier.layout, level)
        plan(earlier, count, pool)
        return pool

    for deck, count in sorted(counts.items(), key=lambda each: not each[0].avoids):
        if earlier := PUZZLE_DECKS.get(deck.avoids):
            plan(deck, count, pool_after(earlier, _RESERVED_PATTERNS))
            taken = counts.get(earlier, 0)
            if taken > _RESERVED_PATTERNS and taken + count <= UNIQUE_PATTERNS_UP_TO:
                rng = SeededRandom(seed, deck.name, "repeats")
                if fixed := pool_after(earlier, taken).replace_repeats(plans[deck], rng):
                    plans[deck] = fixed
                else:
                    plan(deck, count, pool_after(earlier, taken))
        elif len(plans.get(deck, ())) < count:
            plan(deck, count, Pool(deck.layout, level))
    return {deck: plans[deck][:count] for deck, count in counts.items()}
