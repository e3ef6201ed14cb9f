"""Finds cards and patterns that repeat under a turn or a mirror, and replaces such patterns."""

from collections.abc import Sequence

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.pointup.cards import (
    PUZZLE_DECKS,
    Circle,
    Layout,
    Level,
    Pattern,
    PuzzleCard,
    inverse,
    moved,
    shared_circle,
)
from deckgen.games.pointup.patterns import AnswerCells, Pool, chooser


class SeenCards:
    """The cards that a deck has had. Those known to be new are only compared once it matters."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._forms: set[tuple[Circle, ...]] = set()
        self._unchecked: list[Sequence[Circle]] = []

    def add(self, circles: Sequence[Circle], known_new: bool) -> bool:
        """Record the card, and return whether it is new even when turned or mirrored."""
        if known_new:
            self._unchecked.append(circles)
            return True
        while self._unchecked:
            self._forms.add(canonical_form(self._layout, self._unchecked.pop()))
        known = len(self._forms)
        self._forms.add(canonical_form(self._layout, circles))
        return len(self._forms) > known


def canonical_form(layout: Layout, circles: Sequence[Circle]) -> tuple[Circle, ...]:
    """Return a key that is the same for a card and all its turns and mirrors."""
    pattern = tuple(circle.points_at for circle in circles)
    images = [(moved(pattern, move), move) for move in layout.symmetries]
    least = min(images)[0]
    return min(
        tuple(
            shared_circle(circles[source].colour, target, circles[source].size)
            for source, target in zip(inverse(move), image, strict=True)
        )
        for image, move in images
        if image == least
    )


def fix_repeats(cards: Sequence[PuzzleCard], level: Level, rng: SeededRandom) -> list[PuzzleCard]:
    """Return the cards, with other openings for each that repeats an earlier one's.

    It works on finished cards, so that all the others stay as their seed has always dealt them.
    """
    fixed = list(cards)
    layouts = [PUZZLE_DECKS[card.deck].layout for card in cards]
    for layout in dict.fromkeys(layouts):
        indices = [index for index, each in enumerate(layouts) if each is layout]
        pool = Pool(layout, level)
        repeated = [index for index in indices if not pool.take(*_pair_and_pattern(cards[index]))]
        while repeated:
            index = repeated.pop(0)
            if not pool.has_fresh(_pair(fixed[index])):
                # A card that must change anyway is the first choice to swap with.
                other = _find_partner(fixed, index, [*repeated, *indices], pool)
                if other is None:
                    continue
                fixed[index], fixed[other] = _swap_twos(fixed[index], fixed[other])
                if other not in repeated:
                    repeated.append(other)
            fixed[index] = _redraw_pattern(fixed[index], pool, level, rng)
    return fixed


def _find_partner(
    cards: Sequence[PuzzleCard], index: int, others: Sequence[int], pool: Pool
) -> int | None:
    """Find a card of the same deck that can swap the place of its `two` circle with this one."""
    for other in others:
        if other != index and cards[other].deck == cards[index].deck:
            swapped = _swap_twos(cards[index], cards[other])
            if all(pool.has_fresh(_pair(card)) for card in swapped):
                return other
    return None


def _swap_twos(one: PuzzleCard, other: PuzzleCard) -> tuple[PuzzleCard, PuzzleCard]:
    return _move_two(one, other.answers.two), _move_two(other, one.answers.two)


def _move_two(card: PuzzleCard, cell: int) -> PuzzleCard:
    """Move the `two` circle with its colour and size, which keeps the deck as fair as it was."""
    circles, old = list(card.circles), card.answers.two
    circles[old], circles[cell] = circles[cell], circles[old]
    return card._replace(circles=tuple(circles), answers=card.answers._replace(two=cell))


def _redraw_pattern(card: PuzzleCard, pool: Pool, level: Level, rng: SeededRandom) -> PuzzleCard:
    pattern = pool.draw(_pair(card), rng, chooser(level), unique=True)
    aimed = zip(card.circles, pattern, strict=True)
    return card._replace(circles=tuple(circle._replace(points_at=cell) for circle, cell in aimed))


def _pair(card: PuzzleCard) -> AnswerCells:
    return AnswerCells(card.answers.none, card.answers.two)


def _pair_and_pattern(card: PuzzleCard) -> tuple[AnswerCells, Pattern]:
    return _pair(card), tuple(circle.points_at for circle in card.circles)
