"""Point Up as exercises. The tasks take turns, so each of three has a column of a sheet."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import cycle

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.core.sizes import ROUND, SQUARE, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.games.backdrop import EMBLEM
from deckgen.games.game import LessonPlan
from deckgen.games.pointup.answers import draw_map
from deckgen.games.pointup.art import draw_emblem, puzzle_face
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, PuzzleCard, answer_slot
from deckgen.games.pointup.deal import deal_sets
from deckgen.games.pointup.examples import (
    draw_solved,
    example,
    pointing_diagram,
    slot_names,
    swatch,
)
from deckgen.press.blocks import Picture
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.theme.theme import Theme

_GRID = PuzzleGrid(len(TASKS), 2)
_MAP_SIZE = 15.0
_CHOICE_PITCH = 18.0


def lesson(plan: LessonPlan, theme: Theme) -> Lesson:
    deal, tasks = plan.deal, [task for task in TASKS if task in plan.tasks] or TASKS
    size, card_shape = plan.size or _GRID.cells, deal.shape or SQUARE
    # No other deck is in play, so none has to be avoided.
    decks = (PUZZLE_DECKS[deck]._replace(avoids="") for deck in plan.decks)
    ranked = sorted(decks, key=lambda deck: deck.rank)
    counts = Counter(ranked[place * len(ranked) // size] for place in range(size))

    def deal_sheet(seed: str) -> list[Exercise]:
        cards = list(next(deal_sets(counts, replace(deal, seed=seed))))
        if problems := [problem for card in cards for problem in audit(card, card_shape)]:
            cause = _("A puzzle failed the audit: {reason}.", reason=problems[0])
            raise DeckgenError(cause, "card", [Fix("card", kind="a larger")])
        return [_exercise(*each, card_shape, theme) for each in zip(cards, cycle(tasks))]

    shape = ROUND if card_shape.round else SQUARE
    examples = [
        _exercise(example(ranked[0].name, shape, deal.arrangement, task), task, shape, theme)
        for task in tasks
    ]
    where = theme.words(f"point-up.worksheet.{deal.arrangement}")
    text = f"{theme.words('point-up.worksheet.instructions')} {where}"
    legend = [(swatch(slot, theme), ", ".join(slot_names(slot, theme))) for slot in SLOTS]
    return Lesson(text, text, pointing_diagram(theme), examples, deal_sheet, _GRID, legend=legend)


def _exercise(card: PuzzleCard, task: str, shape: Shape, theme: Theme) -> Exercise:
    words, slot = theme.words, answer_slot(card, task)
    count = sum(circle.colour == slot for circle in card.circles)
    answer = ", ".join(slot_names(slot, theme))
    face = puzzle_face(card, shape, theme, labelled=False)
    exercise = Exercise(
        key=card.circles,
        kind=task,
        question=words(f"point-up.worksheet.{task}"),
        task=words(f"point-up.{task}.task"),
        picture=Picture.of_card(face, shape),
        solved=Picture(*shape.size, partial(draw_solved, task, card, shape, theme)),
        reason=words(f"point-up.{task}.answer", colour=answer, count=count),
        emblem=Picture(2 * EMBLEM, 2 * EMBLEM, lambda pen: pen.stamp(draw_emblem, task, theme)),
    )
    if task == "colour":
        choices = Picture(5 * _CHOICE_PITCH, 15, lambda pen: pen.stamp(_draw_choices, theme))
        return exercise._replace(answers=(answer,), choices=choices)

    def draw_marked(pen: Pen) -> None:
        x, y, radius = draw_map(pen, card, shape, _MAP_SIZE)[getattr(card.answers, task)]
        pen.paint(paths.circle(x, y, radius), theme.page_ink)
        pen.paint(paths.circle(x, y, radius + 0.6), stroke=Stroke(theme.page_ink, 0.3))

    return exercise._replace(marked=Picture(_MAP_SIZE, _MAP_SIZE, draw_marked))


def _draw_choices(pen: Pen, theme: Theme) -> None:
    """Draw the five kinds of circle in a row, with room to ring one."""
    for place, slot in enumerate(SLOTS, -2):
        with pen.at(place * _CHOICE_PITCH):
            swatch(slot, theme).draw(pen)
