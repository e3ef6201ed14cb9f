"""Tip and Stop as exercises."""

from collections import Counter

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _, level_word
from deckgen.core.notes import Fix, Notes, WarningNote
from deckgen.core.seeded_random import SeededRandom
from deckgen.games.game import LessonPlan
from deckgen.games.tipstop.exercises import Pool, Sum
from deckgen.games.tipstop.expression import pretty
from deckgen.games.tipstop.referee import stop_goal
from deckgen.games.tipstop.rules import rule_values
from deckgen.games.tipstop.situations import situation
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.theme.theme import Theme

_GRID = PuzzleGrid(2, 4)
_WAYS_SHOWN = 2


def lesson(game: str, plan: LessonPlan, theme: Theme, notes: Notes) -> Lesson:
    size, level, words = plan.size or _GRID.cells, plan.deal.difficulty, theme.words
    easy = level == "easy"
    operations = "".join(sign for sign in plan.operations if sign in "+-" or not easy)
    pool = Pool(game, level, operations, stop_goal(easy))
    (worked,) = _draw_sums(pool, 1, plan.deal.seed, notes)

    def deal_sheet(seed: str) -> list[Exercise]:
        sums = sorted(
            _draw_sums(pool, size, seed, notes, worked), key=lambda each: each.ways[0].effort
        )
        return [_exercise(game, each, easy, theme) for each in sums]

    example, values = _exercise(game, worked, easy, theme), rule_values(words, easy)
    if operations != ("+-" if easy else "+-*/"):
        signs = dict(zip("+-*/", words("signs").split(), strict=True))
        values["signs"] = "\N{NO-BREAK SPACE}".join(map(signs.__getitem__, operations))
    return Lesson(
        rule=words(f"{game}.worksheet.rule", **values),
        instructions=words(f"{game}.worksheet.instructions", **values),
        picture=example.picture,
        examples=[example],
        deal_sheet=deal_sheet,
        grid=_GRID,
        key_note=words("worksheet.key-note"),
    )


def _draw_sums(pool: Pool, size: int, seed: str, notes: Notes, *taken: Sum) -> list[Sum]:
    """Draw different sums, none of them `taken`. If the level has too few, easier ones fill up."""
    rng, found = SeededRandom(seed, pool.game), {each.ways[0]: each for each in taken}
    values = {"game": pool.game.title(), "level": level_word(pool.level)}
    error = N_("{game} has too few {level} sums.")
    warning = N_("{game} has too few {level} sums, so easier ones fill up.")
    fixes = [Fix("puzzles", kind="a lower")]
    if len(pool.operations) < (2 if pool.level == "easy" else 4):
        error = N_("{game} has too few {level} sums with these signs.")
        warning = N_("{game} has too few {level} sums with these signs, so easier ones fill up.")
        fixes = [Fix("operations", kind="a wider")]
    for each_pool in pool.with_easier():
        if each_pool != pool:
            notes.add(WarningNote(_(warning, **values), *fixes))
        for each in each_pool.shuffled(rng):
            found.setdefault(each.ways[0], each)
            if len(found) == len(taken) + size:
                return list(found.values())[len(taken) :]
    raise DeckgenError(_(error, **values), fixes[0].option, fixes)


def _exercise(game: str, each: Sum, easy: bool, theme: Theme) -> Exercise:
    words, goal = theme.words, each.number if game == "tip" else stop_goal(easy)
    question = words(f"{game}.worksheet.question", number=each.number, goal=goal)
    ways = each.ways[:_WAYS_SHOWN]
    answers = [f"{pretty(str(way), words('signs'))} = {goal}" for way in ways]
    used: Counter[int] = Counter()
    for way in ways:
        used |= Counter(way.numbers) - Counter([each.number] if game == "stop" else [])
    return Exercise(
        key=ways[0],
        question=question,
        task=question,
        picture=situation(game, each.number, each.hand, (), theme),
        solved=situation(game, each.number, each.hand, list(used.elements()), theme),
        reason=answers[0],
        answers=tuple(answers),
    )
