"""Deals a fair deck. A longer deck begins with the cards of a shorter one."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain

from deckgen.core.chance import Chance
from deckgen.games.pointup.cards import (
    LEVELS,
    UNIQUE_PATTERNS_UP_TO,
    Answers,
    Card,
    Circle,
    Level,
    PuzzleDeck,
)
from deckgen.games.pointup.colouring import Colouring
from deckgen.games.pointup.expert import SizeBalance
from deckgen.games.pointup.layout import Layout, inverse, moved
from deckgen.games.pointup.planning import Drawn, Planned, plan_patterns, plan_tasks
from deckgen.games.terms import Terms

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


def deal_sets(counts: Mapping[PuzzleDeck, int], terms: Terms) -> Iterator[Iterator[Card]]:
    """Set after set, each to be used up before the next. A set's decks are fair together too."""
    level, tasks = LEVELS[terms.difficulty], plan_tasks(counts)
    patterns = plan_patterns(counts, terms.seed, level)
    seen = {deck: _Seen(deck.layout) for deck in counts}

    def one_set(*label: str) -> Iterator[Iterator[Card]]:
        drawn = next(patterns) if terms.arrangement == "grid" else {}
        for deck in counts:
            chance = Chance(terms.seed, deck.name, "looks", *label)
            if drawn:
                plans = _on_grid(deck, drawn[deck], chance)
            else:
                from deckgen.games.pointup.scattering import scattered

                scattering = Chance(terms.seed, deck.name, "scatter", *label)
                plans = scattered(deck, terms.shape, level, scattering)
            yield _cards(deck, level, plans, tasks[deck], chance, seen[deck], later=bool(label))

    def mended(cards: Iterable[Card], label: str) -> list[Card]:
        cards = list(cards)
        if terms.arrangement != "grid" or len(cards) > UNIQUE_PATTERNS_UP_TO:
            return cards
        from deckgen.games.pointup.repeats import without_repeats

        return without_repeats(cards, level, Chance(terms.seed, "repeats", label))

    def later_set(label: str) -> Iterator[Card]:
        """Each deck is mended alone first, so that it is the same alone as far as it can be."""
        yield from mended(chain(*(mended(deck, label) for deck in one_set(label))), label)

    yield chain.from_iterable(one_set())
    for number in itertools.count(2):
        yield later_set(f"set {number}")


def deal(deck: PuzzleDeck, count: int, terms: Terms) -> Iterator[Card]:
    return next(deal_sets({deck: count}, terms))


def _on_grid(deck: PuzzleDeck, drawn: Iterable[Drawn], chance: Chance) -> Iterator[Planned]:
    none_steps, two_steps = chance.evenly(deck.steps), chance.evenly(deck.steps)
    for pair, pattern in drawn:
        sizes = _sizes(deck, {pair.none: next(none_steps), pair.two: next(two_steps)}, chance)
        yield Planned(pair, pattern, sizes)


def _cards(
    deck: PuzzleDeck,
    level: Level,
    plans: Iterator[Planned],
    tasks: Sequence[str],
    chance: Chance,
    seen: _Seen,
    later: bool,
) -> Iterator[Card]:
    colouring, balance = Colouring(deck.cells, level.leads, chance), SizeBalance(chance)
    unique = not later and len(tasks) <= UNIQUE_PATTERNS_UP_TO  # Even in their patterns.
    for number, (task, plan) in enumerate(zip(tasks, plans, strict=False), 1):
        pair, make = plan.pair, Circle if plan.radius else _circle
        arrange = (
            partial(balance.arrange, sizes=plan.sizes)
            if level.hintless and deck.mixed
            else chance.shuffled
        )
        proposals = (
            (
                leader,
                tuple(
                    map(make, colours, plan.pattern, plan.sizes, *zip(*plan.centres, strict=True))
                ),
            )
            for leader, colours in colouring.proposals(*pair, arrange)
        )
        leader, circles = next(
            each for each in proposals if plan.radius or seen.is_new(each[1], unique)
        )
        colouring.accept(leader, circles[pair.none].colour, circles[pair.two].colour)
        yield Card(
            f"{deck.prefix}-{number:02}",
            deck.name,
            task,
            circles,
            Answers(*pair, leader),
            plan.radius,
        )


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
