"""A print run: audited cards, with all that is needed to print or export them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from deckgen.core.english import plural
from deckgen.core.errors import quote
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Note
from deckgen.core.progress import Progress
from deckgen.draw.fonts import describe
from deckgen.games.deal import looks_like_a_code
from deckgen.games.game import AnyCard, Pack
from deckgen.games.table import BUNDLES, title_of
from deckgen.pipeline.cards import audited_cards, by_game, by_set, decks_among
from deckgen.pipeline.request import Request, printing_of
from deckgen.pipeline.theme import choose_theme
from deckgen.pipeline.type_notes import type_notes
from deckgen.pipeline.user_files import mentions
from deckgen.press.banner import LOGO_ROOM
from deckgen.press.captions import LONG_SEED, shown_seed
from deckgen.record.model import Record
from deckgen.theme.theme import Theme, logo_room_on

SHARP_ENOUGH = 200  # Dots per inch.


@dataclass(frozen=True, eq=False)
class PrintRun:
    """Audited cards, with the request and the theme in which they are to be printed."""

    request: Request
    cards: Sequence[AnyCard]
    theme: Theme
    theme_notes: Sequence[Note]

    @cached_property
    def packs(self) -> list[Pack[Any]]:
        request = self.request
        return [
            Pack(
                game,
                cards,
                request.card or game.shape,
                self.theme,
                request.options.title,
                request.deal.difficulty,
                self.code,
            )
            for one_set in by_set(self.cards)
            for game, cards in by_game(one_set).items()
        ]

    @cached_property
    def code(self) -> str:
        """A record keeps its own."""
        earlier = self.request.earlier
        return earlier.code if earlier else self.request.deal.code

    @cached_property
    def name(self) -> str:
        """The decks as briefly as `--deck` could name them."""
        names = decks_among(self.cards)
        for name, decks in reversed(BUNDLES.items()):
            if set(decks) <= set(names):
                names = [name, *(deck for deck in names if deck not in decks)]
        return "+".join(names)

    @property
    def title(self) -> str:
        games = dict.fromkeys(pack.game.name for pack in self.packs)
        return self.request.options.title or ", ".join(
            self.theme.words(f"{game}.title") for game in games
        )

    @property
    def record(self) -> Record:
        request, theme = self.request, self.theme
        printing = printing_of(request.setup, request.options.lang)
        return Record(
            request.deal,
            self.cards,
            theme.palette,
            theme.style,
            theme.finish,
            request.card,
            printing,
            self.code,
            mentions(request.files),
            theme.ids,
        )

    def preferring(self, finish: str) -> "PrintRun":
        """The same cards in that finish, unless the options or the record name one."""
        request = self.request.preferring(finish)
        if request.finish == self.request.finish:
            return self
        return PrintRun(request, self.cards, *choose_theme(request))

    @property
    def notes(self) -> list[Note]:
        """Those about type cover the text that has been set so far."""
        return [
            *self.request.notes,
            *self.theme_notes,
            *self._seed_notes(),
            *self._too_few(),
            *self._coarse_pictures(),
            *type_notes(self.request, self.theme),
        ]

    def _seed_notes(self) -> Iterator[Note]:
        seed, typeface = self.request.deal.seed, self.theme.typeface
        if self.code and not self.request.earlier and looks_like_a_code(seed):
            yield Caution(
                f"the seed {quote(seed)} looks like the code on a card. A code is no seed, and "
                "deals other cards with the same ids. Each sheet has the seed. To replace cards,",
                Fix("from_file", kind="their PDF as"),
            )
        if missing := typeface.unprintable(seed):
            yield f"The font lacks {describe(missing)}, so the sheets show the seed in codes."
        if len(shown_seed(seed, typeface)) > LONG_SEED:
            yield "So long a seed may be cut short on the sheets. The record holds all of it."

    def _coarse_pictures(self) -> Iterator[Note]:
        shapes, dpis = [pack.shape for pack in self.packs], {}
        if logo := self.theme.logo:
            rooms = [*map(logo_room_on, shapes), *[LOGO_ROOM] * self.request.options.rules]
            dpis["logo"] = min(map(logo.dpi_within, rooms))
        if picture := self.theme.back_picture:
            dpis["back_picture"] = min(map(picture.dpi_on, shapes))
        for option, dpi in dpis.items():
            if dpi < SHARP_ENOUGH:
                yield Caution(
                    f"the {option.replace('_', ' ')} will print at {dpi:.0f} dpi, "
                    f"and looks coarse below {SHARP_ENOUGH}.",
                    Fix(option, kind="a larger picture as"),
                )

    def _too_few(self) -> Iterator[Note]:
        if self.request.earlier or self.request.options.only:
            return
        for pack in {pack.game: pack for pack in self.packs}.values():
            game, cards = pack.game, len(pack.cards)
            if cards < game.fewest_cards:
                yield Caution(
                    f"{title_of(game.name)} cannot be played with {plural(cards, 'card')}. "
                    f"It needs at least {game.fewest_cards}.",
                    Fix("count", kind="a higher"),
                )


def prepare(request: Request, progress: Progress | None = None) -> PrintRun:
    theme, notes = choose_theme(request)  # First, since dealing many cards takes a while.
    return PrintRun(request, audited_cards(request, progress), theme, notes)
