"""Point Up, as the pipeline sees it.

The modules that need shapely are imported where they are used, which spares `--help` and `solve`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from deckgen.core.errors import error_context
from deckgen.core.i18n import N_, _, colour_word
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import normalise_key, typed_field
from deckgen.core.sizes import SQUARE, Shape
from deckgen.draw.pen import Side
from deckgen.games.deal import Deal
from deckgen.games.game import DeckInfo, Game, Hotspot, LessonPlan, Pack, Quiz
from deckgen.games.pointup import geometry, task_colours
from deckgen.games.pointup.answers import answer_key
from deckgen.games.pointup.art import puzzle_face, task_back
from deckgen.games.pointup.cards import (
    LEVELS,
    PUZZLE_DECKS,
    TASKS,
    Answers,
    Circle,
    PuzzleCard,
    PuzzleDeck,
)
from deckgen.games.pointup.deal import deal_sets
from deckgen.games.pointup.fairness import fairness, hints
from deckgen.games.tally import Hint, Tally
from deckgen.palette.model import Palette
from deckgen.press.blocks import Block
from deckgen.press.content import Cover, Lesson
from deckgen.theme.theme import Theme

_PROMPTS = {
    "none": N_("Click the one that no other points at."),
    "two": N_("Click the one that two others point at."),
    "colour": N_("Click any one of the most frequent colour."),
}
_BACK_TITLES = {"none": N_("task None"), "two": N_("task Two"), "colour": N_("task The most")}
_DECK_LABELS = {
    "9-equal": N_("9 circles of one size"),
    "9-varied": N_("9 circles of mixed sizes"),
    "16-equal": N_("16 circles of one size"),
    "16-varied": N_("16 circles of mixed sizes"),
    "4-equal": N_("4 circles of one size, as a first deck"),
}


def _describe_deck(deck: PuzzleDeck) -> DeckInfo:
    summary = f"Point Up, {_DECK_LABELS[deck.name]}"
    # The first deck is not in the published box.
    return DeckInfo(deck.name, deck.cards, summary, bundled=not deck.is_first_deck)


class PointUp(Game[PuzzleCard]):
    name = "point-up"
    title = "Point Up"
    decks = tuple(map(_describe_deck, PUZZLE_DECKS.values()))
    difficulties = tuple(LEVELS)
    shuffled = True
    backs = MappingProxyType({"none": "#0f9fb0", "two": "#ff8a2a", "colour": "#ffffff"})
    credit = ("point-up", ("Katrin Abfalter", "Schmidt Spiele"))
    shape = SQUARE
    lesson_option = "task"
    fewest_cards = 2  # One to turn, and one to show the task.

    def deal(self, counts: Mapping[str, int], deal: Deal) -> Iterator[Iterable[PuzzleCard]]:
        return deal_sets({PUZZLE_DECKS[deck]: counts[deck] for deck in counts}, deal)

    def back_title(self, role: str) -> str:
        return _BACK_TITLES[role]

    def refine_palette(self, completed: Palette, given: Palette) -> Palette:
        return task_colours.set_apart(completed, given)

    def theme_notes(self, theme: Theme) -> Iterable[Note]:
        return task_colours.alike_backs_notes(theme)

    def resize(self, card: PuzzleCard, shape: Shape) -> PuzzleCard:
        return geometry.fitted(card, shape)

    def hints(self, cards: Sequence[PuzzleCard]) -> Iterable[Hint]:
        return hints(cards)

    def lesson(self, plan: LessonPlan, theme: Theme, notes: Notes) -> Lesson:
        from deckgen.games.pointup.lesson import lesson

        return lesson(plan, theme)

    def fits(self, deck: str, shape: Shape) -> bool:
        return geometry.fits(PUZZLE_DECKS[deck], shape)

    def audit(self, card: PuzzleCard, shape: Shape) -> list[str]:
        from deckgen.games.pointup.audit import audit

        return audit(card, shape)

    def fairness(self, cards: Sequence[PuzzleCard]) -> Iterable[Tally]:
        return fairness(cards)

    def to_record(self, card: PuzzleCard) -> dict[str, Any]:
        circles = [
            {"colour": colour, "points_at": target, "size": size, "x": x, "y": y}
            if card.radius
            else {"colour": colour, "points_at": target, "size": size}
            for colour, target, size, x, y in card.circles
        ]
        radius = {"radius": card.radius} if card.radius else {}
        return {"task": card.task, **radius, "circles": circles, "answers": card.answers._asdict()}

    def record_format(self, card: PuzzleCard) -> int:
        return 2 if card.radius else 1  # Release 1.0 would put a scattered card on the grid.

    def from_record(self, card_id: str, deck: str, record: object) -> PuzzleCard:
        circles = []
        for index, circle in enumerate(typed_field(record, "circles", list)):
            with error_context(place=_("circle {number}", number=index)):
                colour = normalise_key(typed_field(circle, "colour", str))
                target = typed_field(circle, "points_at", int)
                size = typed_field(circle, "size", float)
                axes = "xy" if "x" in circle else ""
                centre = [typed_field(circle, axis, float) for axis in axes]
            circles.append(Circle(colour, target, size, *centre))
        is_scattered = any(circle.centre for circle in circles)
        radius = typed_field(record, "radius", float) if is_scattered else 0.0
        given = typed_field(record, "answers", dict)
        with error_context(place="answers"):
            none, two = typed_field(given, "none", int), typed_field(given, "two", int)
            found = Answers(none, two, normalise_key(typed_field(given, "colour", str)))
        task = normalise_key(typed_field(record, "task", str))
        return PuzzleCard(card_id, deck, task, tuple(circles), found, radius)

    def face(self, card: PuzzleCard, shape: Shape, theme: Theme, code: str = "") -> Side:
        return puzzle_face(card, shape, theme, code)

    def back(self, card: PuzzleCard, shape: Shape, theme: Theme) -> Side:
        return task_back(card.task, shape, theme)

    def rules(self, pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
        from deckgen.games.pointup.rules import rules

        return rules(pack, brief)

    def cover(self, pack: Pack[PuzzleCard]) -> Cover:
        from deckgen.games.pointup.rules import cover

        return cover(pack)

    def answer_key(self, pack: Pack[PuzzleCard]) -> list[Block]:
        return answer_key(pack)

    def sample_sides(self, theme: Theme) -> list[Side]:
        cards = next(self.deal({"9-equal": 1, "16-varied": 1}, Deal("preview")))
        faces = [puzzle_face(card, self.shape, theme) for card in cards]
        return [*faces, *(task_back(task, self.shape, theme) for task in TASKS)]

    def describe(self, card: PuzzleCard, theme: Theme) -> str:
        names = theme.palette.names
        first = ", ".join(colour_word(names[circle.colour]) for circle in card.circles[:3])
        return _("{count} circles, starting with {colours}", count=len(card.circles), colours=first)

    def quiz(self, pack: Pack[PuzzleCard], index: int) -> Quiz:
        """Pair a face with the next card's back, as in play."""
        card, top = pack.cards[index], pack.cards[(index + 1) % len(pack.cards)]
        shape, theme = pack.shape, pack.theme
        discs = geometry.lay_out(card, shape).discs
        spots = [
            Hotspot(
                disc.x / shape.width + 0.5,
                disc.y / shape.height + 0.5,
                2 * disc.radius / shape.width,
                colour_word(theme.palette.names[circle.colour]),
                circle.points_at,
                getattr(card.answers, top.task) in (number, circle.colour),
            )
            for number, (disc, circle) in enumerate(zip(discs, card.circles, strict=True))
        ]
        back, face = self.back(top, shape, theme), self.face(card, shape, theme, pack.code)
        return Quiz(top.task, _(_PROMPTS[top.task]), back, face, spots)
