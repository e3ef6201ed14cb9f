"""A build for a front end that shows it, and hands its files over without writing them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from deckgen.commands import views
from deckgen.commands.recent_deals import first_set, recently_dealt
from deckgen.core.errors import quote
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Note
from deckgen.options.table import Options
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.booklet import Booklet, compose
from deckgen.pipeline.file_names import file_stem
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import Uploads, request_of
from deckgen.pipeline.theme import choose_theme
from deckgen.pipeline.user_files import differ


class Preview:
    """Cards are dealt, and pages are set, only when something needs them."""

    def __init__(self, options: Options, uploads: Uploads) -> None:
        self._request = request_of(options, uploads)
        self._theme, self._theme_notes = choose_theme(self._request)
        self.palette = self._theme.palette
        self.by_hand = self._request.setup.backing == "fronts"

    @cached_property
    def run(self) -> PrintRun:
        cards = recently_dealt(self._request)
        return PrintRun(self._request, cards, self._theme, self._theme_notes)

    @property
    def name(self) -> str:
        return file_stem(self.run)

    @property
    def ids(self) -> list[str]:
        return [card.id for card in self.run.cards]

    @property
    def sheets(self) -> int:
        return self._booklet.paper_used

    @property
    def notes(self) -> list[Note]:
        about_pages = self._booklet.notes  # Setting the pages comes first, since it adds notes.
        return [*self._stand_ins(), *self.run.notes, *about_pages]

    @property
    def advice(self) -> list[Note]:
        return list(printing_advice(self._booklet, self.run, both_files=True))

    def pdf(self) -> bytes:
        return self._booklet.pdf()

    def deck_file(self) -> bytes:
        return self._booklet.deck_file

    def view(self, name: str, step: int, vision: str) -> dict[str, Any]:
        if name in views.OF_CARDS:
            # They show only one set, so they need not wait for the others to be dealt.
            run = PrintRun(self._request, first_set(self._request), self._theme, ())
            return views.of_cards(name, step, vision, run)
        pages = views.pages_in(self._booklet, ["rules"]) if name == "rules" else self._sheets()
        return views.of_pages(pages, step, vision)

    def thumbnails(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        return views.thumbnails(self.run, ids)

    @cached_property
    def _booklet(self) -> Booklet:
        return compose(self.run)

    def _sheets(self) -> list[views.Numbered]:
        """Where the backs are a file of their own, each stands beside its front."""
        cards = views.pages_in(self._booklet, ("cards",))
        if self.by_hand:
            request = self._request._replace(setup=self._request.setup._replace(backing="backs"))
            backs = views.pages_in(compose(replace(self.run, request=request)), ("cards",))
            backs = [each._replace(file=" of the backs") for each in backs]
            cards = [side for sheet in zip(cards, backs, strict=True) for side in sheet]
        return [*cards, *views.pages_in(self._booklet, ("box", "answers", "leaflet"))]

    def _stand_ins(self) -> list[Note]:
        earlier = self._request.earlier
        return [
            Caution(
                f"these cards were printed with another {option.replace('_', ' ')} file, "
                "so the new ones may not match.",
                Fix(option, kind=f"{' and '.join(quote(each.name) for each in wanted)} as"),
            )
            for option, wanted in (earlier.files if earlier else {}).items()
            if differ(wanted, self._request.files[option])
        ]
