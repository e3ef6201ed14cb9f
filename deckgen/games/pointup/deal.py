"""Deals a fair deck. A longer deck begins with the cards of a shorter one."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain

from deckgen.core.chance import Chance
from deckgen.core.shapes import SQUARE
from deckgen.games.deal import Deal
from deckgen.games.pointup.cards import (
    LEVELS,
    UNIQUE_PATTERNS_UP_TO,
    Answers,
    Circle,
    PuzzleCard,
    PuzzleDeck,
)
from deckgen.games.pointup.colouring import Colouring
from deckgen.games.pointup.expert import SizeBalance
from deckgen.games.pointup.layout import Layout, inverse, moved
from deckgen.games.pointup.planning import Drawn, Planned, plan_patterns, plan_tasks
from deckgen.games.pointup.repeats import without_repeats
from deckgen.games.pointup.scattering import scattered

_circle = cache(Circle)  # A few hundred distinct circles serve a grid deck of any size.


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
            chance = Chance(deal.seed, deck.name, "looks", *label)
            if deal.scattered:
                scattering = Chance(deal.seed, deck.name, "scatter", *label)
                plans = scattered(deck, deal.shape or SQUARE, self._level, scattering)
            else:
                plans = _on_grid(deck, drawn[deck], chance)
            yield self._coloured(deck, plans, chance, is_later_set=bool(label))

    def later_set(self, label: str) -> Iterator[PuzzleCard]:
        """Deal a set after A. Repeats go deck by deck first, so that a deck is the same alone."""
        cards = []
        for deck in self.decks(label):
            cards += self._without_repeats(list(deck), label)
        yield from self._without_repeats(cards, label)

    def _without_repeats(self, cards: list[PuzzleCard], label: str) -> list[PuzzleCard]:
        if self._deal.scattered or len(cards) > UNIQUE_PATTERNS_UP_TO:
            return cards
        return without_repeats(cards, self._level, Chance(self._deal.seed, "repeats", label))

    def _coloured(
        self, deck: PuzzleDeck, plans: Iterator[Planned], chance: Chance, is_later_set: bool
    ) -> Iterator[PuzzleCard]:
        """Colour each planned face, and give it its id and its task."""
        level, tasks = self._level, self._tasks[deck]
        colouring, balance = Colouring(deck.cells, level.leads, chance), SizeBalance(chance)
        unique = not is_later_set and len(tasks) <= UNIQUE_PATTERNS_UP_TO  # Even in their patterns.
        for number, (task, plan) in enumerate(zip(tasks, plans, strict=False), 1):
            arrange: Callable[[list[int]], list[int]] = chance.shuffled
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


def _on_grid(deck: PuzzleDeck, drawn: Iterable[Drawn], chance: Chance) -> Iterator[Planned]:
    none_steps, two_steps = chance.evenly(deck.steps), chance.evenly(deck.steps)
    for pair, pattern in drawn:
        sizes = _sizes(deck, {pair.none: next(none_steps), pair.two: next(two_steps)}, chance)
        yield Planned(pair, pattern, sizes)


def _sizes(deck: PuzzleDeck, planned: dict[int, float], chance: Chance) -> list[float]:
    rest = list(deck.steps) * (deck.cells // len(deck.steps))
    for step in planned.values():
        rest.remove(step)
    rest = chance.shuffled(rest)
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
