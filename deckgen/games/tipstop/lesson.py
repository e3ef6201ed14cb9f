"""Tip and Stop as exercises."""

from collections import Counter
from itertools import islice

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.deal import Deal
from deckgen.games.tipstop.exercises import Sum, pool_of_sums, sheets_of_sums
from deckgen.games.tipstop.expression import pretty
from deckgen.games.tipstop.referee import stop_goal
from deckgen.games.tipstop.rules import rule_values
from deckgen.games.tipstop.situations import situation
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.theme.theme import Theme

_GRID = PuzzleGrid(2, 4)
_WAYS_SHOWN = 2


def lesson(game: str, copies: int, size: int | None, deal: Deal, theme: Theme) -> Lesson:
    size, easy, words = size or _GRID.cells, deal.difficulty == "easy", theme.words
    rng = SeededRandom(deal.seed, game, deal.difficulty)
    worked, *pool = pool_of_sums(game, deal.difficulty, copies, size, rng)
    example = _exercise(game, worked, easy, theme)
    sheets = [
        [_exercise(game, each, easy, theme) for each in sheet]
        for sheet in islice(sheets_of_sums(pool, size, rng), copies)
    ]
    values = rule_values(words, easy)
    return Lesson(
        rule=words(f"{game}.worksheet.rule", **values),
        instructions=words(f"{game}.worksheet.instructions", **values),
        picture=example.picture,
        examples=[example],
        sheets=sheets,
        grid=_GRID,
        key_note=words("worksheet.key-note"),
    )


def _exercise(game: str, each: Sum, easy: bool, theme: Theme) -> Exercise:
    words, goal = theme.words, each.number if game == "tip" else stop_goal(easy)
    question = words(f"{game}.worksheet.question", number=each.number, goal=goal)
    ways = each.ways[:_WAYS_SHOWN]
    answers = [f"{pretty(str(way), words('signs'))} = {goal}" for way in ways]
    used: Counter[int] = Counter()
    for way in ways:
        used |= Counter(way.numbers) - Counter([each.number] if game == "stop" else [])
    return Exercise(
        question=question,
        task=question,
        picture=situation(game, each.number, each.hand, (), theme),
        solved=situation(game, each.number, each.hand, list(used.elements()), theme),
        reason=answers[0],
        answers=tuple(answers),
    )
