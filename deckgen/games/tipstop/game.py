"""Tip and Stop, as the pipeline sees them.

Their rules and lessons are imported where they are used, which spares a build of another game.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes
from deckgen.core.reading import typed_field
from deckgen.core.sizes import POKER, Shape
from deckgen.draw.pen import Side
from deckgen.games.deal import Deal
from deckgen.games.game import DeckInfo, Game, LessonPlan, Pack, TokenSupply
from deckgen.games.tally import Tally, spread
from deckgen.games.tipstop.art import SMALLEST_SIDE, number_back, number_face, token
from deckgen.games.tipstop.cards import COPIES, HIGHEST, TOKENS, NumberCard, number_cards
from deckgen.press.blocks import Block
from deckgen.press.content import Cover, Lesson
from deckgen.theme.theme import Theme


class NumberGame(Game[NumberCard]):
    difficulties = ("easy", "normal")
    shuffled = False
    credit = ("numbers", ())
    shape = POKER
    lesson_option = N_("operations")

    def __init__(self, name: str) -> None:
        self.name, self.title = name, name.title()
        summary = f"{self.title}, numbers 1 to {HIGHEST[name]}, with tokens"
        self.decks = (DeckInfo(name, COPIES * HIGHEST[name], summary),)
        self.backs = {name: {"tip": "#0f9fb0", "stop": "#e8412f"}[name]}
        # Tip needs two hands, a target and a card to draw. In Stop, the sum must also climb.
        self.fewest_cards = {"tip": 8, "stop": 12}[name]
        self._numbers = range(1, HIGHEST[name] + 1)

    def deal(self, counts: Mapping[str, int], deal: Deal) -> Iterator[Iterable[NumberCard]]:
        return repeat(list(number_cards(self.name, counts[self.name])))

    def lesson(self, plan: LessonPlan, theme: Theme, notes: Notes) -> Lesson:
        from deckgen.games.tipstop.lesson import lesson

        return lesson(self.name, plan, theme, notes)

    def fits(self, deck: str, shape: Shape) -> bool:
        return shape.short_side >= SMALLEST_SIDE

    def audit(self, card: NumberCard, shape: Shape) -> list[str]:
        if card.number in self._numbers:
            return []
        text = N_("its number {number} is not from 1 to {most}")
        return [_(text, number=card.number, most=self._numbers[-1])]

    def fairness(self, cards: Sequence[NumberCard]) -> Iterable[Tally]:
        numbers = (card.number for card in cards)
        return [Tally("spread of numbers", spread(numbers, self._numbers), 1)]

    def to_record(self, card: NumberCard) -> dict[str, Any]:
        return {"number": card.number}

    def from_record(self, card_id: str, deck: str, record: object) -> NumberCard:
        return NumberCard(card_id, deck, typed_field(record, "number", int))

    def face(self, card: NumberCard, shape: Shape, theme: Theme, code: str = "") -> Side:
        return number_face(card.number, shape, theme, card.id, card.set)

    def back(self, card: NumberCard, shape: Shape, theme: Theme) -> Side:
        return number_back(card.deck, shape, theme)

    def rules(self, pack: Pack[NumberCard], brief: bool) -> list[Block]:
        from deckgen.games.tipstop.rules import rules

        return rules(self.name, pack, brief)

    def other_rules(self, pack: Pack[NumberCard], brief: bool) -> dict[str, list[Block]]:
        from deckgen.games.tipstop.rules import rules

        return {"tip": rules("tip", pack, brief)} if self.name == "stop" else {}

    def cover(self, pack: Pack[NumberCard]) -> Cover:
        from deckgen.games.tipstop.rules import cover

        return cover(self.name, pack)

    def sample_sides(self, theme: Theme) -> list[Side]:
        if self.name == "stop":  # Its faces are Tip's.
            return [number_back(self.name, self.shape, theme)]
        return [self.face(card, self.shape, theme) for card in number_cards(self.name, len(SLOTS))]

    def describe(self, card: NumberCard, theme: Theme) -> str:
        return _("the number {number}", number=card.number)

    def tokens(self, theme: Theme) -> TokenSupply:
        return TokenSupply(token(theme), TOKENS[self.name])
