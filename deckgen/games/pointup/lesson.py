"""Point Up as exercises. The three tasks take turns, so each has a column of a sheet."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Fix
from deckgen.core.sizes import ROUND, SQUARE, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke, draw_as_picture
from deckgen.games.backdrop import EMBLEM
from deckgen.games.deal import Deal
from deckgen.games.pointup.answers import draw_map
from deckgen.games.pointup.art import SYMBOLS, draw_emblem, puzzle_face
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, PuzzleCard, answer_slot
from deckgen.games.pointup.deal import deal_sets
from deckgen.games.pointup.examples import draw_solved, example, pointing_diagram
from deckgen.press.blocks import Picture
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.theme.theme import Theme

_GRID = PuzzleGrid(len(TASKS), 2)
_MAP_SIZE = 15.0


def lesson(decks: Sequence[str], copies: int, size: int | None, deal: Deal, theme: Theme) -> Lesson:
    size, card_shape = size or _GRID.cells, deal.shape or SQUARE
    ranked = sorted((PUZZLE_DECKS[deck] for deck in decks), key=lambda deck: deck.rank)
    deck_order = [ranked[place * len(ranked) // size] for place in range(size)]
    counts = {deck: copies * count for deck, count in Counter(deck_order).items()}
    cards = list(next(deal_sets(counts, deal)))
    if problems := [problem for card in cards for problem in audit(card, card_shape)]:
        raise DeckgenError(
            f"A puzzle failed the audit: {problems[0]}.", "card", [Fix("card", kind="a larger")]
        )
    piles = {deck: iter([card for card in cards if card.deck == deck.name]) for deck in ranked}
    sheets = [
        [
            _exercise(next(piles[deck]), TASKS[place % len(TASKS)], card_shape, theme)
            for place, deck in enumerate(deck_order)
        ]
        for _ in range(copies)
    ]
    shape = ROUND if card_shape.round else SQUARE
    examples = [
        _exercise(example(ranked[0].name, shape, deal.arrangement, task), task, shape, theme)
        for task in TASKS
    ]
    where = theme.words(f"point-up.worksheet.{deal.arrangement}")
    instructions = f"{theme.words('point-up.worksheet.instructions')} {where}"
    return Lesson(instructions, instructions, pointing_diagram(theme), examples, sheets, _GRID)


def _exercise(card: PuzzleCard, task: str, shape: Shape, theme: Theme) -> Exercise:
    words, palette = theme.words, theme.palette
    slot = answer_slot(card, task)
    count = sum(circle.colour == slot for circle in card.circles)
    names = dict.fromkeys([palette.names[slot], *([SYMBOLS[slot]] if palette.symbols else [])])
    face = puzzle_face(card, shape, theme, labelled=False)
    exercise = Exercise(
        question=words(f"point-up.worksheet.{task}"),
        task=words(f"point-up.{task}.task"),
        picture=Picture(*shape.size, partial(draw_as_picture, side=face, shape=shape)),
        solved=Picture(*shape.size, partial(draw_solved, task, card, shape, theme)),
        reason=words(
            f"point-up.{task}.answer", colour=words.colour(palette.names[slot]), count=count
        ),
        emblem=Picture(2 * EMBLEM, 2 * EMBLEM, lambda pen: pen.stamp(draw_emblem, task, theme)),
    )
    if task == "colour":
        return exercise._replace(answers=(", ".join(map(words.colour, names)),))

    def draw_marked(pen: Pen) -> None:
        x, y, radius = draw_map(pen, card, shape, _MAP_SIZE)[getattr(card.answers, task)]
        pen.paint(paths.circle(x, y, radius), theme.page_ink)
        pen.paint(paths.circle(x, y, radius + 0.6), stroke=Stroke(theme.page_ink, 0.3))

    return exercise._replace(marked=Picture(_MAP_SIZE, _MAP_SIZE, draw_marked))
