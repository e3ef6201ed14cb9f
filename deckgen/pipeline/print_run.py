"""A print run: audited cards, with all that is needed to print or export them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from deckgen.core.english import plural
from deckgen.core.notes import Caution, Note
from deckgen.core.progress import Progress
from deckgen.draw.fonts import describe
from deckgen.games.game import AnyCard, Pack
from deckgen.games.table import BUNDLES, title_of
from deckgen.pipeline.dealing import audited_cards, by_game, decks_among
from deckgen.pipeline.options import Options
from deckgen.pipeline.record import Record
from deckgen.pipeline.request import Request, printing_of, request_of
from deckgen.pipeline.styling import choose_theme
from deckgen.press.captions import LONG_SEED, shown_seed
from deckgen.theme.theme import Theme


@dataclass(frozen=True)
class PrintRun:
    request: Request
    cards: Sequence[AnyCard]
    theme: Theme
    theme_notes: Sequence[Note]

    @cached_property
    def packs(self) -> list[Pack[Any]]:
        request = self.request
        return [
            Pack(game, cards, request.card or game.shape, self.theme, request.title)
            for game, cards in by_game(self.cards).items()
        ]

    @cached_property
    def name(self) -> str:
        """The decks as briefly as `--deck` could name them."""
        names = decks_among(self.cards)
        for name, decks in reversed(BUNDLES.items()):
            if set(decks) <= set(names):
                names = [name, *(deck for deck in names if deck not in decks)]
        return "+".join(names)

    @property
    def record(self) -> Record:
        request, theme = self.request, self.theme
        printing = printing_of(request.setup, request.language)
        return Record(
            request.seed,
            self.cards,
            theme.palette,
            theme.style,
            theme.finish,
            request.card,
            request.deal,
            printing,
        )

    @property
    def notes(self) -> list[Note]:
        return [*self.request.notes, *self.theme_notes, *self._seed_notes(), *self._too_few()]

    def _seed_notes(self) -> Iterator[Note]:
        seed, typeface = self.request.seed, self.theme.typeface
        if missing := typeface.unprintable(seed):
            yield f"The font lacks {describe(missing)}, so the sheets show the seed in codes."
        if len(shown_seed(seed, typeface)) > LONG_SEED:
            yield "So long a seed may be cut short on the sheets. The record holds all of it."

    def _too_few(self) -> Iterator[Note]:
        if self.request.earlier or self.request.only:
            return
        for pack in self.packs:
            game, cards = pack.game, len(pack.cards)
            if cards < game.fewest_cards:
                yield Caution(
                    f"{title_of(game.name)} cannot be played with {plural(cards, 'card')}. "
                    f"It needs at least {game.fewest_cards}; raise --count.",
                    "count",
                )


def prepare(options: Options, progress: Progress | None = None, finish: str = "light") -> PrintRun:
    request = request_of(options, finish)
    theme, notes = choose_theme(request)  # First, since dealing many cards takes a while.
    return PrintRun(request, audited_cards(request, progress), theme, notes)
