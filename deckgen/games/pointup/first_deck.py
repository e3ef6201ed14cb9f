"""Deals the first deck. Four circles make so few cards that it lists them all, and chooses."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice, permutations, product
from typing import NamedTuple

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _, level_word
from deckgen.core.notes import Fix
from deckgen.core.seeded_random import SeededRandom
from deckgen.games.deal import Deal
from deckgen.games.pointup.cards import LEVELS, Answers, Circle, Layout, PuzzleCard, PuzzleDeck
from deckgen.games.pointup.repeats import canonical_form


class _Face(NamedTuple):
    """A possible face. `traits` are what a deck should have equally often, each with a weight."""

    circles: tuple[Circle, ...]
    answers: Answers
    form: tuple[Circle, ...]  # The same for all its turns and mirrors.
    traits: tuple[tuple[Hashable, int], ...]


def first_deck_sets(
    deck: PuzzleDeck, tasks: Sequence[str], deal: Deal
) -> Iterator[list[PuzzleCard]]:
    """Deal set after set, with a card for each of the tasks, until the distinct cards run out."""
    if deal.scattered:
        raise DeckgenError(
            _("The deck {deck} has too few circles to scatter.", deck=deck.name),
            "arrangement",
            [Fix("arrangement"), Fix("deck", kind="another")],
        )
    # Each set starts a new round of the answers' places, which keeps it even.
    stride = deck.cards * math.ceil(len(tasks) / deck.cards)
    used = 0
    faces = _deal_faces(deck, LEVELS[deal.difficulty].first_deck_split, stride, deal.seed)
    while len(dealt := list(islice(faces, stride))) == stride:
        yield [
            PuzzleCard(f"{deck.prefix}-{number:02}", deck.name, task, face.circles, face.answers)
            for number, (task, face) in enumerate(zip(tasks, dealt, strict=False), 1)
        ]
        used += stride
    total = used + len(dealt)
    text = N_("The deck {deck} has only {count} different cards at the level {level}.")
    if used:
        text = N_(
            "The deck {deck} has only {count} different cards at the level {level}, "
            "and no two sets may share one."
        )
    cause = _(text, deck=deck.name, count=total, level=level_word(deal.difficulty))
    raise DeckgenError(cause, "count", [Fix("count", None if used else total, "a lower")])


def _deal_faces(
    deck: PuzzleDeck, split: tuple[int, ...], stride: int, seed: str
) -> Iterator[_Face]:
    """Yield every distinct face once, in runs of `stride` that are fair wherever they stop."""
    rng = SeededRandom(seed, deck.name)
    cells = rng.shuffled(range(deck.cells))
    # In each run of four pairs, every cell is `none` once and `two` once.
    pairs = [
        (cells[place], cells[(place + shift) % deck.cells])
        for shift in rng.shuffled(range(1, deck.cells))
        for place in range(deck.cells)
    ]
    seen: set[tuple[Circle, ...]] = set()
    in_run: Counter[Hashable] = Counter()
    in_all: Counter[Hashable] = Counter()  # Keeps the faces that are left even too.

    def cost(face: _Face) -> int:
        return sum(weight * (in_run[trait] + in_all[trait]) for trait, weight in face.traits)

    # Twelve pairs and five colours meet in every combination, so none runs out before the rest.
    for (none, two), leader in zip(cycle(pairs), cycle(rng.shuffled(SLOTS))):
        possible = _possible_faces(deck.layout, Answers(none, two, leader), split)
        if not (fresh := [face for face in possible if face.form not in seen]):
            return
        face = min(rng.shuffled(fresh), key=cost)
        seen.add(face.form)
        for uses in (in_run, in_all):
            uses.update(trait for trait, _weight in face.traits)
        if len(seen) % stride == 0:
            in_run.clear()
        yield face


@cache
def _possible_faces(layout: Layout, answers: Answers, split: tuple[int, ...]) -> list[_Face]:
    """List every face with these answers. `split` is how many circles each of its colours has."""
    none, two, leader = answers
    others = [cell for cell in range(len(layout.centres)) if cell not in (none, two)]
    patterns = sorted(set(permutations((two, two, *others))))
    colourings = [
        colours
        for colours in product(SLOTS, repeat=len(layout.centres))
        if colours.count(leader) == split[0] and len(set(colours)) == len(split)
    ]
    faces = []
    for pattern, colours in product(patterns, colourings):
        if any(cell == target for cell, target in enumerate(pattern)):
            continue
        circles = tuple(Circle(*circle, 1.0) for circle in zip(colours, pattern, strict=True))
        form = canonical_form(layout, circles)
        traits = (
            (("leaders", *(colours[cell] == leader for cell in (none, two, *others))), 3),
            (("none", colours[none]), 2),
            (("two", colours[two]), 2),
            (("pattern", *(circle.points_at for circle in form)), 1),
        )
        faces.append(_Face(circles, answers, form, traits))
    return faces
