"""A deck as a value: audited cards, which write themselves in any format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckgen.core.errors import DeckgenError, choose, plural, quote
from deckgen.core.file_types import data_uri
from deckgen.core.iteration import Progress
from deckgen.core.notes import Notes
from deckgen.core.sizes import Shape
from deckgen.draw.pen import Side
from deckgen.games.table import Card
from deckgen.options.table import SPECS
from deckgen.pipeline.booklet import Booklet, printing_advice
from deckgen.pipeline.cards import audited_cards, make_packs, name_of
from deckgen.pipeline.file_names import file_stem, pdf_path
from deckgen.pipeline.preflight import deck_notes
from deckgen.pipeline.request import Request
from deckgen.pipeline.selection import select
from deckgen.pipeline.theme import playable_theme
from deckgen.record.archive import write_output

if TYPE_CHECKING:
    from deckgen.export.run import Exported

_NOTEBOOK_CARDS = 12


@dataclass(frozen=True, kw_only=True)
class Built:
    """What a build wrote. `notes` are warnings and choices made; `advice` is how to print."""

    pdf: Path
    deck_file: Path
    seed: str
    cards: int
    pages: int
    sheets: int
    notes: tuple[str, ...]
    advice: tuple[str, ...]


class Deck:
    """Audited cards with their look. `deckgen.deal` and `deckgen.load` make one.

    The members with an underscore are for deckgen's own front ends, and may change in any release.
    """

    def __init__(
        self, request: Request, cards: Sequence[Card] = (), progress: Progress | None = None
    ) -> None:
        """Deal the request's cards, unless they are given."""
        self._request, self._progress, self._notes = request, progress, Notes(*request.notes)
        self._theme = playable_theme(request, self._notes)  # First, since dealing takes a while.
        self.cards: tuple[Card, ...] = tuple(cards or audited_cards(request, progress))
        self._packs = make_packs(request, self.cards, self._theme)
        self._notes.add(*deck_notes(request, self._packs))

    @property
    def seed(self) -> str:
        return self._request.deal.seed

    @property
    def colour_names(self) -> dict[str, str]:
        """What the pages call each of the five colours that cards name."""
        words, names = self._theme.words, self._theme.palette.names
        return {slot: words.colour(name) for slot, name in names.items()}

    @property
    def notes(self) -> tuple[str, ...]:
        """Warnings, and choices that were made."""
        return tuple(self._notes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the request and the cards. Fonts and pages are made again from them."""
        return Deck, (self._request, self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._request == other._request

    def __hash__(self) -> int:
        return hash(self.cards)

    def __contains__(self, card: object) -> bool:
        try:
            return bool(self[card]) if isinstance(card, str) else card in self.cards
        except DeckgenError:
            return False

    def __getitem__(self, card_id: str) -> Card:
        """Return a card by its id, which may be written in any way that `only` takes."""
        if not isinstance(card_id, str):
            raise TypeError("Give a card's id, such as card.id. deck.cards has them in order.")
        if card := self._by_id.get(card_id.upper()):
            return card
        found = select(self.cards, SPECS["only"].read(card_id), self._request.code)
        if len(found) != 1:
            raise DeckgenError(f"{quote(card_id)} names {len(found)} cards. Give one id.")
        return found[0]

    def pdf(self) -> bytes:
        """Return the same bytes as a build writes."""
        return self._booklet.pdf(self._progress)

    def svg(self, card_id: str, side: str = "front") -> str:
        from deckgen.export.images import side_svg

        art, shape = self._side(card_id, side)
        title = f"{self[card_id].id}-{side.lower()}"
        return side_svg(art, shape, self._request.setup.bleed, title).decode()

    def png(self, card_id: str, side: str = "front", dpi: int = 300) -> bytes:
        from deckgen.export.images import side_png

        return side_png(*self._side(card_id, side), self._request.setup.bleed, dpi)

    def save(self, output: str | PathLike[str] | None = None) -> Built:
        """Write the PDF and the deck file: to `output`, or else where the options say."""
        booklet, file_notes = self._booklet, Notes()
        path = pdf_path(self._request.output if output is None else output, self._name, file_notes)
        deck_file = path.with_suffix(".json")
        files = {path.name: self.pdf(), deck_file.name: booklet.deck_file}
        write_output(path.parent, files, file_notes, booklet.deck_file)
        return Built(
            pdf=path,
            deck_file=deck_file,
            seed=self.seed,
            cards=len(self),
            pages=len(booklet.pages),
            sheets=booklet.paper_used,
            notes=(*self._notes, *file_notes),
            advice=tuple(printing_advice(booklet)),
        )

    def export(
        self, kind: str, folder: str | PathLike[str] | None = None, **choices: Any
    ) -> "Exported":
        """Export as `deckgen export KIND` does, by default to a folder in the options' output."""
        from deckgen.export.run import export, make_writer

        writer = make_writer(kind, choices)
        request = self._request.with_finish_of("build" if writer.prints_at_home else "export")
        deck = Deck(request, self.cards)
        return export(writer, request, deck.cards, deck._packs, deck._notes, folder, self._progress)

    def __repr__(self) -> str:
        return f"<Deck {name_of(self.cards)}: {plural(len(self), 'card')}, seed {self.seed!r}>"

    def _repr_html_(self) -> str:
        """Show the first few faces in a notebook."""
        from html import escape

        pictures = (
            f'<img alt="{escape(card.id)}" height="160" style="height:160px;margin:4px" '
            f'src="{data_uri("png", self.png(card.id, dpi=100))}">'
            for card in self.cards[:_NOTEBOOK_CARDS]
        )
        return f"<p>{escape(repr(self).strip('<>'))}</p><div>{''.join(pictures)}</div>"

    @property
    def _name(self) -> str:
        """The stem of its files' names."""
        return file_stem(self._request, self.cards)

    @cached_property
    def _booklet(self) -> Booklet:
        return Booklet(self._request, self.cards, self._packs, self._notes)

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    def _side(self, card_id: str, side: str) -> tuple[Side, Shape]:
        card = self[card_id]
        # Packs of one game differ only in their cards, so any of them draws this one.
        piece = next(pack for pack in self._packs if card.deck in pack.counts).piece(card)
        is_front = choose("side", side, ("front", "back")) == "front"
        return piece.front if is_front else piece.back, piece.shape
