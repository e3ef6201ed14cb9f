"""The interface that every game implements, and the values that it exchanges."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from deckgen.core.notes import Note, Notes
from deckgen.core.sizes import Shape
from deckgen.draw.pen import Side
from deckgen.games.deal import Deal
from deckgen.games.tally import Hint, Tally
from deckgen.palette.model import Palette
from deckgen.press.blocks import Block
from deckgen.press.content import Cover, Lesson
from deckgen.press.sheets import Piece
from deckgen.theme.theme import Theme


class _CardFields(Protocol):
    """What every game's card has. Its `set` is a letter, or empty if there is only set A."""

    @property
    def id(self) -> str: ...

    @property
    def deck(self) -> str: ...

    @property
    def set(self) -> str: ...


CardType = TypeVar("CardType", bound=_CardFields)


@dataclass(frozen=True, eq=False)
class Pack(Generic[CardType]):
    """One set of one game's cards as they are printed, which its rules and its box describe."""

    game: "Game[CardType]"
    cards: Sequence[CardType]
    shape: Shape
    theme: Theme
    title: str | None
    difficulty: str
    code: str

    @property
    def set_name(self) -> str:
        letter = self.cards[0].set
        return self.theme.words("sheet.set", set=letter) if letter else ""

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """The bookmarks' headings: any set, and the game."""
        return tuple(filter(None, (self.set_name, self.theme.words(f"{self.game.name}.title"))))

    @cached_property
    def counts(self) -> Mapping[str, int]:
        return Counter(card.deck for card in self.cards)

    @property
    def name(self) -> str:
        """The pack's part of a file name."""
        letter = self.cards[0].set.lower()
        return f"{self.game.name}-set-{letter}" if letter else self.game.name

    def piece(self, card: CardType) -> Piece:
        face = self.game.face(card, self.shape, self.theme, self.code)
        back = self.game.back(card, self.shape, self.theme)
        return Piece(card.id, self.shape, face, back, self.headings)

    def pieces(self) -> list[Piece]:
        return list(map(self.piece, self.cards))


class Hotspot(NamedTuple):
    """Something to click on a face. Measures are shares of the card's width and height."""

    x: float
    y: float
    size: float
    name: str
    points_at: int
    right: bool


class Quiz(NamedTuple):
    """A puzzle to try on screen: the back that sets the task, and the face to search."""

    task: str
    prompt: str
    back: Side
    face: Side
    spots: Sequence[Hotspot]


class LessonPlan(NamedTuple):
    """What a teacher asks for. A sheet has `size` exercises, or else fills one page."""

    decks: Sequence[str]
    deal: Deal
    size: int | None
    tasks: Sequence[str]  # Empty for all.
    operations: str


class TokenSupply(NamedTuple):
    piece: Piece
    wanted: int


class DeckInfo(NamedTuple):
    name: str
    cards: int
    summary: str
    bundled: bool = True  # Whether the names that stand for several decks include it.


class Game(ABC, Generic[CardType]):
    """One game's cards, art and rules."""

    name: str  # Its key in the language files.
    title: str  # In messages.
    decks: tuple[DeckInfo, ...]
    difficulties: tuple[str, ...]
    shuffled: bool  # Whether the seed and the arrangement change its cards.
    # The roles that its backs add to a palette. Each has the colour that serves a record that names
    # none, and that a colour derived from a palette stays close to if it can.
    backs: Mapping[str, str]
    credit: tuple[str, Sequence[str]]  # Its table in the texts, and the names that it must keep.
    shape: Shape  # Its default card.
    fewest_cards: int  # For two players to play at all.
    lesson_option: str = ""  # The option that narrows its exercises.

    @abstractmethod
    def deal(self, counts: Mapping[str, int], deal: Deal) -> Iterator[Iterable[CardType]]:
        """Deal set after set of the game's decks in one build, given each deck's size."""

    @abstractmethod
    def fits(self, deck: str, shape: Shape) -> bool:
        """Return whether the deck can be played on cards of this size."""

    @abstractmethod
    def audit(self, card: CardType, shape: Shape) -> list[str]:
        """Return every reason why the card is illegal."""

    @abstractmethod
    def fairness(self, cards: Sequence[CardType]) -> Iterable[Tally]:
        """Measure legal cards: of one deck, or of all the game's decks together."""

    @abstractmethod
    def to_record(self, card: CardType) -> dict[str, Any]:
        """Return what the deck file holds for the card, besides its id and deck."""

    @abstractmethod
    def from_record(self, card_id: str, deck: str, record: object) -> CardType: ...

    @abstractmethod
    def face(self, card: CardType, shape: Shape, theme: Theme, code: str = "") -> Side:
        """Return the card's face. `code` tells this deal from others with the same ids."""

    @abstractmethod
    def back(self, card: CardType, shape: Shape, theme: Theme) -> Side: ...

    @abstractmethod
    def rules(self, pack: Pack[CardType], brief: bool) -> list[Block]:
        """Return the rules. `brief` ones are for the small leaflet in the box."""

    def back_title(self, role: str) -> str:
        """Return what the studio calls one of `backs`, not yet translated."""
        return self.title

    def other_rules(self, pack: Pack[CardType], brief: bool) -> dict[str, list[Block]]:
        """Return the rules of other games that these cards can play, by the games' names."""
        return {}

    @abstractmethod
    def cover(self, pack: Pack[CardType]) -> Cover: ...

    @abstractmethod
    def sample_sides(self, theme: Theme) -> list[Side]:
        """Return a few sides of the default shape that show a palette off."""

    def lesson(self, plan: LessonPlan, theme: Theme, notes: Notes) -> Lesson | None:
        return None

    def refine_palette(self, completed: Palette, given: Palette) -> Palette:
        """Correct the derived colours that would not play well on this game's backs."""
        return completed

    def theme_notes(self, theme: Theme) -> Iterable[Note]:
        """Warn of colours or pictures that the user chose, and that would not play well."""
        return ()

    def resize(self, card: CardType, shape: Shape) -> CardType:
        """Return the card for a reprint on another shape."""
        return card

    def record_format(self, card: CardType) -> int:
        """Return the oldest format of deck file that can hold the card."""
        return 1

    def hints(self, cards: Sequence[CardType]) -> Iterable[Hint]:
        """Measure how well short cuts work on the legal cards of one deck."""
        return ()

    def describe(self, card: CardType, theme: Theme) -> str:
        """Describe the card's face, for someone who cannot see it."""
        return ""

    def quiz(self, pack: Pack[CardType], index: int) -> Quiz | None:
        return None

    def answer_key(self, pack: Pack[CardType]) -> list[Block]:
        return []

    def tokens(self, theme: Theme) -> TokenSupply | None:
        return None
