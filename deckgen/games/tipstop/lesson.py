"""Tip and Stop as exercises."""

from collections import Counter
from itertools import cycle, islice
from operator import itemgetter

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _, level_word
from deckgen.core.notes import Fix, Notes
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
    if level == "easy" and not set(plan.operations) & set("+-"):
        level = "normal"  # Easy sums have no other signs.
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
    """Draw different sums, none of them `taken`. Other levels fill up, and repeats come last."""
    rng, found = SeededRandom(seed, pool.game), {each.ways[0]: each for each in taken}
    values = {"game": pool.game.title(), "level": level_word(pool.level)}
    repeats = []
    for each_pool in pool.with_others():
        for each in each_pool.shuffled(rng):
            if found.setdefault(each.ways[0], each) is not each:
                repeats.append(each)
            elif each_pool != pool:
                notes.add(
                    _("{game} has too few such {level} sums, so other levels fill up.", **values)
                )
            if len(found) == len(taken) + size:
                return list(found.values())[len(taken) :]
    if not found:
        cause = _("{game} has no sums with only these signs.", **values)
        raise DeckgenError(cause, "operations", [Fix("operations", kind="a wider")])
    notes.add(_("{game} has too few such sums, so some come again with other cards.", **values))
    fresh = list(found.values())[len(taken) :]
    # Each sum comes twice before any comes three times, and the worked example comes last.
    counts = Counter(each.ways[0] for each in (*fresh, *taken, *taken))
    turns = []
    for each in repeats:
        turns.append(counts[each.ways[0]])
        counts[each.ways[0]] += 1
    again = [each for _turn, each in sorted(zip(turns, repeats, strict=True), key=itemgetter(0))]
    return list(islice(cycle([*fresh, *again, *taken]), size))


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
        kind=game,
        question=question,
        task=question,
        picture=situation(game, each.number, each.hand, (), theme),
        solved=situation(game, each.number, each.hand, list(used.elements()), theme),
        reason=answers[0],
        answers=tuple(answers),
    )
