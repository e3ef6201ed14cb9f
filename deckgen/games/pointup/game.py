"""Point Up, as the pipeline sees it. What a plain build does without is imported when needed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckgen.core.errors import blame
from deckgen.core.reading import plain_key
from deckgen.core.shapes import SQUARE, Shape
from deckgen.core.tally import Hint, Tally
from deckgen.core.typed_json import member
from deckgen.draw.sides import Side
from deckgen.games.game import Game, Pack, Spot, Trial
from deckgen.games.pointup import audit, deal, geometry, rules
from deckgen.games.pointup.backs import task_back
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, Answers, Card, Circle
from deckgen.games.pointup.faces import puzzle_face
from deckgen.games.terms import Terms
from deckgen.press.blocks import Block
from deckgen.press.cover import Cover
from deckgen.press.lesson import Lesson
from deckgen.theme.theme import Theme

_PROMPTS = {
    "none": "Click the circle that no other points at.",
    "two": "Click the circle that two others point at.",
    "colour": "Click any circle of the most frequent colour.",
}


class PointUp(Game[Card]):
    name = "point-up"
    shape = SQUARE
    fewest_cards = 2  # One to turn, and one to show the task.

    def deal(self, counts: Mapping[str, int], terms: Terms) -> Iterator[Iterable[Card]]:
        return deal.deal_sets({PUZZLE_DECKS[deck]: counts[deck] for deck in counts}, terms)

    def resized(self, card: Card, shape: Shape) -> Card:
        return geometry.fitted(card, shape)

    def hints(self, cards: Sequence[Card]) -> Iterable[Hint]:
        from deckgen.games.pointup.hints import hints

        return hints(cards)

    def lesson(
        self, decks: Sequence[str], copies: int, size: int | None, terms: Terms, theme: Theme
    ) -> Lesson:
        from deckgen.games.pointup.lesson import lesson

        return lesson(decks, copies, size, terms, theme)

    def fits(self, deck: str, shape: Shape) -> bool:
        return geometry.fits(PUZZLE_DECKS[deck], shape)

    def audit(self, card: Card, shape: Shape) -> list[str]:
        return audit.audit(card, shape)

    def fairness(self, cards: Sequence[Card]) -> Iterable[Tally]:
        from deckgen.games.pointup.fairness import fairness

        return fairness(cards)

    def to_record(self, card: Card) -> dict[str, Any]:
        circles = [
            {"colour": colour, "points_at": target, "size": size, "x": x, "y": y}
            if card.radius
            else {"colour": colour, "points_at": target, "size": size}
            for colour, target, size, x, y in card.circles
        ]
        radius = {"radius": card.radius} if card.radius else {}
        return {"task": card.task, **radius, "circles": circles, "answers": card.answers._asdict()}

    def record_format(self, card: Card) -> int:
        return 2 if card.radius else 1  # Release 1.0 would put a scattered card on the grid.

    def from_record(self, card_id: str, deck: str, record: object) -> Card:
        circles = []
        for index, circle in enumerate(member(record, "circles", list)):
            with blame(place=f"circle {index}"):
                colour = plain_key(member(circle, "colour", str))
                target, size = member(circle, "points_at", int), member(circle, "size", float)
                centre = [member(circle, axis, float) for axis in "xy"] if "x" in circle else []
            circles.append(Circle(colour, target, size, *centre))
        radius = member(record, "radius", float) if any(each.centre for each in circles) else 0.0
        given = member(record, "answers", dict)
        with blame(place="answers"):
            none, two = member(given, "none", int), member(given, "two", int)
            found = Answers(none, two, plain_key(member(given, "colour", str)))
        return Card(
            card_id, deck, plain_key(member(record, "task", str)), tuple(circles), found, radius
        )

    def face(self, card: Card, shape: Shape, theme: Theme, code: str = "") -> Side:
        return puzzle_face(card, shape, theme, code)

    def back(self, card: Card, shape: Shape, theme: Theme) -> Side:
        return task_back(card.task, shape, theme)

    def rules(self, pack: Pack[Card], brief: bool) -> list[Block]:
        return rules.rules(pack, brief)

    def cover(self, pack: Pack[Card]) -> Cover:
        return rules.cover(pack)

    def answer_key(self, pack: Pack[Card]) -> list[Block]:
        from deckgen.games.pointup.answers import answer_key

        return answer_key(pack)

    def specimens(self, theme: Theme) -> list[Side]:
        cards = next(self.deal({"9-equal": 1, "16-varied": 1}, Terms("preview")))
        faces = [puzzle_face(card, self.shape, theme) for card in cards]
        return [*faces, *(task_back(task, self.shape, theme) for task in TASKS)]

    def describe(self, card: Card, theme: Theme) -> str:
        first = ", ".join(theme.palette.names[circle.colour] for circle in card.circles[:3])
        return f"{len(card.circles)} circles, starting with {first}"

    def trial(self, pack: Pack[Card], index: int) -> Trial:
        """A face with the next card's back, as in play."""
        card, top = pack.cards[index], pack.cards[(index + 1) % len(pack.cards)]
        shape, theme = pack.shape, pack.theme
        discs = geometry.lay_out(card, shape).discs
        spots = [
            Spot(
                disc.x / shape.width + 0.5,
                disc.y / shape.height + 0.5,
                2 * disc.radius / shape.width,
                theme.palette.names[circle.colour],
                circle.points_at,
                getattr(card.answers, top.task) in (number, circle.colour),
            )
            for number, (disc, circle) in enumerate(zip(discs, card.circles, strict=True))
        ]
        back, face = self.back(top, shape, theme), self.face(card, shape, theme, pack.code)
        return Trial(top.task, _PROMPTS[top.task], back, face, spots)


POINT_UP = PointUp()
