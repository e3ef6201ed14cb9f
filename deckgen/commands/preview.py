"""A build for a front end that shows it, and hands its files over without writing them."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from deckgen.commands import views
from deckgen.core.notes import Note
from deckgen.games.game import AnyCard
from deckgen.options.table import Options
from deckgen.pipeline.advice import backs_advice, printing_advice
from deckgen.pipeline.booklet import Booklet, compose
from deckgen.pipeline.cards import audited_cards
from deckgen.pipeline.file_names import file_stem
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import Request, Uploads, request_of
from deckgen.pipeline.theme import choose_theme

_REMEMBERED = 8
_dealt: dict[object, Sequence[AnyCard]] = {}
_dealing = threading.Lock()


class Preview:
    def __init__(self, options: Options, uploads: Uploads) -> None:
        request = request_of(options, uploads)
        theme, notes = choose_theme(request)
        self._run = PrintRun(request, _cards(request), theme, notes)
        self.seed = request.deal.seed
        self.palette = theme.palette
        self.ids = [card.id for card in self._run.cards]
        self.name = file_stem(self._run)
        self.by_hand = request.setup.backing == "fronts"

    @property
    def sheets(self) -> int:
        return self._booklet.paper_used

    @property
    def notes(self) -> list[Note]:
        about_pages = self._booklet.notes  # Setting the pages comes first, since it adds notes.
        return [*self._run.notes, *about_pages]

    @property
    def advice(self) -> list[Note]:
        """Feeding by hand has the steps for both of its files."""
        steps = list(printing_advice(self._booklet, self._run))
        return [*steps, *backs_advice(self._booklet.setup)] if self.by_hand else steps

    def pdf(self) -> bytes:
        return self._booklet.pdf()

    def deck_file(self) -> bytes:
        return self._booklet.deck_file

    def view(self, name: str, step: int, vision: str) -> dict[str, Any]:
        return views.view(name, step, vision, self._run, self._booklet)

    def thumbnails(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        packs = self._run.packs
        return views.thumbnails(
            [pack.piece(card) for pack in packs for card in pack.cards if card.id in ids]
        )

    @cached_property
    def _booklet(self) -> Booklet:
        return compose(self._run)


def _cards(request: Request) -> Sequence[AnyCard]:
    """The last few deals are kept, so that a change of colour only redraws."""
    if request.earlier:
        return audited_cards(request)
    key = (request.deal, request.card, request.options.only)
    with _dealing:
        _dealt[key] = cards = _dealt.pop(key, None) or audited_cards(request)
        if len(_dealt) > _REMEMBERED:
            del _dealt[next(iter(_dealt))]
    return cards
