"""Point Up, as the pipeline sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckgen.core.errors import blame
from deckgen.core.reading import plain_key
from deckgen.core.shapes import SQUARE, Shape
from deckgen.core.tally import Tally
from deckgen.core.typed_json import member
from deckgen.draw.sides import Side
from deckgen.games.game import Game, Pack
from deckgen.games.pointup import answers, audit, deal, fairness, geometry, rules
from deckgen.games.pointup.backs import task_back
from deckgen.games.pointup.cards import PUZZLE_DECKS, Answers, Card, Circle
from deckgen.games.pointup.faces import puzzle_face
from deckgen.press.blocks import Block
from deckgen.press.box import Cover
from deckgen.theme.theme import Look


class PointUp(Game[Card]):
    name = "point-up"
    shape = SQUARE
    fewest_cards = 2  # One to turn, and one to show the task.

    def deal(self, counts: Mapping[str, int], seed: str, difficulty: str) -> Iterable[Card]:
        return deal.deal_decks(
            {PUZZLE_DECKS[deck]: counts[deck] for deck in counts}, seed, difficulty
        )

    def fits(self, deck: str, shape: Shape) -> bool:
        return geometry.fits(PUZZLE_DECKS[deck], shape)

    def audit(self, card: Card, shape: Shape) -> list[str]:
        return audit.audit(card, shape)

    def fairness(self, cards: Sequence[Card]) -> Iterable[Tally]:
        return fairness.fairness(cards)

    def to_record(self, card: Card) -> dict[str, Any]:
        circles = [circle._asdict() for circle in card.circles]
        return {"task": card.task, "circles": circles, "answers": card.answers._asdict()}

    def from_record(self, card_id: str, deck: str, record: object) -> Card:
        circles = []
        for index, circle in enumerate(member(record, "circles", list)):
            with blame(place=f"circle {index}"):
                colour = plain_key(member(circle, "colour", str))
                target, size = member(circle, "points_at", int), member(circle, "size", float)
            circles.append(Circle(colour, target, size))
        given = member(record, "answers", dict)
        with blame(place="answers"):
            none, two = member(given, "none", int), member(given, "two", int)
            found = Answers(none, two, plain_key(member(given, "colour", str)))
        return Card(card_id, deck, plain_key(member(record, "task", str)), tuple(circles), found)

    def face(self, card: Card, shape: Shape, look: Look) -> Side:
        return puzzle_face(card, shape, look)

    def back(self, card: Card, shape: Shape, look: Look) -> Side:
        return task_back(card.task, shape, look)

    def rules(self, pack: Pack) -> list[Block]:
        return rules.rules(pack)

    def cover(self, pack: Pack) -> Cover:
        return rules.cover(pack)

    def answer_key(self, cards: Sequence[Card], pack: Pack) -> list[Block]:
        return answers.answer_key(cards, pack)


POINT_UP = PointUp()
