"""Mends a later set that has one pattern twice, once the grid has run out of fresh ones.

It works on finished cards, so that all the others stay as their seed has always dealt them.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.pointup.cards import PUZZLE_DECKS, Layout, Level, Pattern, PuzzleCard
from deckgen.games.pointup.patterns import AnswerCells, Pool, chooser, openings


def without_repeats(
    cards: Sequence[PuzzleCard], level: Level, rng: SeededRandom
) -> list[PuzzleCard]:
    """The cards, with other openings for each that repeats an earlier one's."""
    mended = list(cards)
    for layout in dict.fromkeys(map(_layout, cards)):
        own = [index for index, card in enumerate(cards) if _layout(card) is layout]
        pool = Pool(openings(layout, level.straight, level.diagonal))
        repeated = [index for index in own if not pool.take(*_drawn(cards[index]))]
        aim = partial(_aimed_afresh, pool=pool, level=level, rng=rng)
        while repeated:
            index = repeated.pop(0)
            # A card that must change anyway is the first choice to trade with.
            others = (other for other in (*repeated, *own) if other != index)
            if not pool.has_fresh(_pair(mended[index])):
                if (other := next(_partners(mended, index, others, pool), None)) is None:
                    continue
                mended[index], mended[other] = _traded(mended[index], mended[other])
                if other not in repeated:
                    repeated.append(other)
            mended[index] = aim(mended[index])
    return mended


def _partners(
    cards: Sequence[PuzzleCard], index: int, others: Iterator[int], pool: Pool
) -> Iterator[int]:
    """Cards of the same deck that can trade the place of their `two` circle with this one."""
    for other in others:
        if cards[other].deck == cards[index].deck:
            pairs = map(_pair, _traded(cards[index], cards[other]))
            if all(map(pool.has_fresh, pairs)):
                yield other


def _traded(one: PuzzleCard, other: PuzzleCard) -> tuple[PuzzleCard, PuzzleCard]:
    return _with_two_at(one, other.answers.two), _with_two_at(other, one.answers.two)


def _with_two_at(card: PuzzleCard, cell: int) -> PuzzleCard:
    """The circle takes its colour and size along, which keeps the deck as fair as it was."""
    circles, old = list(card.circles), card.answers.two
    circles[old], circles[cell] = circles[cell], circles[old]
    return card._replace(circles=tuple(circles), answers=card.answers._replace(two=cell))


def _aimed_afresh(card: PuzzleCard, pool: Pool, level: Level, rng: SeededRandom) -> PuzzleCard:
    pattern = pool.draw(_pair(card), rng, chooser(level), unique=True)
    aimed = zip(card.circles, pattern, strict=True)
    return card._replace(circles=tuple(circle._replace(points_at=cell) for circle, cell in aimed))


def _layout(card: PuzzleCard) -> Layout:
    return PUZZLE_DECKS[card.deck].layout


def _pair(card: PuzzleCard) -> AnswerCells:
    return AnswerCells(card.answers.none, card.answers.two)


def _drawn(card: PuzzleCard) -> tuple[AnswerCells, Pattern]:
    return _pair(card), tuple(circle.points_at for circle in card.circles)
