"""Point Up as exercises: six puzzles to a sheet, two of each task."""

from collections.abc import Sequence
from functools import partial

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import Shape
from deckgen.draw.sides import draw_as_picture
from deckgen.games.game import Exercise, Worksheets
from deckgen.games.pointup.answers import draw_map
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, Card
from deckgen.games.pointup.deal import deal_sets
from deckgen.games.pointup.faces import SYMBOLS, puzzle_face
from deckgen.games.terms import Terms
from deckgen.press.blocks import Picture
from deckgen.theme.theme import Theme

_PER_SHEET = 6
_FACE = 52.0


def worksheets(decks: Sequence[str], copies: int, terms: Terms, theme: Theme) -> Worksheets:
    ranked = sorted((PUZZLE_DECKS[deck] for deck in decks), key=lambda deck: deck.rank)
    ladder = [ranked[place * len(ranked) // _PER_SHEET] for place in range(_PER_SHEET)]
    counts = {deck: copies * ladder.count(deck) for deck in ranked}
    # A seed of their own, so that a worksheet spoils no card of the deck.
    cards = list(next(deal_sets(counts, terms._replace(seed=f"{terms.seed}\0worksheets"))))
    if faults := [fault for card in cards for fault in audit(card, terms.shape)]:
        raise DeckgenError(
            f"A puzzle failed the audit: {faults[0]}.", "card", [Fix("card", kind="a larger")]
        )
    piles = {deck: iter([card for card in cards if card.deck == deck.name]) for deck in ranked}
    sheets = [
        [
            _exercise(next(piles[deck]), TASKS[place % len(TASKS)], terms.shape, theme)
            for place, deck in enumerate(ladder)
        ]
        for _ in range(copies)
    ]
    return Worksheets(theme.words("point-up.worksheet.instructions"), sheets, 2, 24)


def _exercise(card: Card, task: str, shape: Shape, theme: Theme) -> Exercise:
    words = theme.words
    cell = None if task == "colour" else getattr(card.answers, task)
    slot = card.answers.colour if cell is None else card.circles[cell].colour
    face = puzzle_face(card, shape, theme, labelled=False)
    names = dict.fromkeys(
        [theme.palette.names[slot], *([SYMBOLS[slot]] if theme.palette.symbols else [])]
    )
    signs = {} if cell is None else {cell: "0" if task == "none" else "2"}
    return Exercise(
        words(f"point-up.worksheet.{task}"),
        Picture(
            *shape.size, partial(draw_as_picture, side=face, shape=shape), _FACE / shape.height
        ),
        ", ".join(map(words.colour, names)),
        Picture(15, 15, lambda pen: draw_map(pen, card, shape, 15, signs, theme)),
    )
