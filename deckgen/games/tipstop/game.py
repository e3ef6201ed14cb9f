"""Tip and Stop, as the pipeline sees them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import POKER, Shape
from deckgen.core.tally import Tally, spread
from deckgen.core.typed_json import member
from deckgen.draw.sides import Side
from deckgen.games.game import Game, Pack, Tokens
from deckgen.games.terms import Terms
from deckgen.games.tipstop import rules
from deckgen.games.tipstop.backs import number_back, token
from deckgen.games.tipstop.decks import HIGHEST, Card, deal
from deckgen.games.tipstop.faces import SMALLEST_SIDE, number_face
from deckgen.games.tipstop.tokens import TOKENS
from deckgen.press.blocks import Block
from deckgen.press.cover import Cover
from deckgen.press.lesson import Lesson
from deckgen.theme.theme import Theme


class NumberGame(Game[Card]):
    shape = POKER
    fewest_cards = 8  # Two hands of three, one to turn, and one to draw.

    def __init__(self, name: str) -> None:
        self.name = name
        self._numbers = range(1, HIGHEST[name] + 1)

    def deal(self, counts: Mapping[str, int], terms: Terms) -> Iterator[Iterable[Card]]:
        return repeat(list(deal(self.name, counts[self.name])))

    def lesson(
        self, decks: Sequence[str], copies: int, size: int | None, terms: Terms, theme: Theme
    ) -> Lesson:
        from deckgen.games.tipstop.lesson import lesson

        return lesson(self.name, copies, size, terms, theme)

    def fits(self, deck: str, shape: Shape) -> bool:
        return shape.short_side >= SMALLEST_SIDE

    def audit(self, card: Card, shape: Shape) -> list[str]:
        if card.number in self._numbers:
            return []
        return [f"its number {card.number} is not from 1 to {self._numbers[-1]}"]

    def fairness(self, cards: Sequence[Card]) -> Iterable[Tally]:
        return [
            Tally("spread of numbers", spread((card.number for card in cards), self._numbers), 1)
        ]

    def to_record(self, card: Card) -> dict[str, Any]:
        return {"number": card.number}

    def from_record(self, card_id: str, deck: str, record: object) -> Card:
        return Card(card_id, deck, member(record, "number", int))

    def face(self, card: Card, shape: Shape, theme: Theme, code: str = "") -> Side:
        return number_face(card.number, shape, theme, card.id, card.set)

    def back(self, card: Card, shape: Shape, theme: Theme) -> Side:
        return number_back(card.deck, shape, theme)

    def rules(self, pack: Pack[Card], brief: bool) -> list[Block]:
        return rules.rules(self.name, pack, brief)

    def other_rules(self, pack: Pack[Card], brief: bool) -> dict[str, list[Block]]:
        return {"tip": rules.rules("tip", pack, brief)} if self.name == "stop" else {}

    def cover(self, pack: Pack[Card]) -> Cover:
        return rules.cover(self.name, pack)

    def specimens(self, theme: Theme) -> list[Side]:
        if self.name == "stop":  # Its faces are Tip's.
            return [number_back(self.name, self.shape, theme)]
        return [self.face(card, self.shape, theme) for card in deal(self.name, len(SLOTS))]

    def describe(self, card: Card, theme: Theme) -> str:
        return f"the number {card.number}"

    def tokens(self, theme: Theme) -> Tokens:
        return Tokens(token(theme), TOKENS[self.name])


GAMES = {name: NumberGame(name) for name in HIGHEST}
