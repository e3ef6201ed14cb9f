"""What worksheets and slides share: each game's exercises at a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.games.table import game_of
from deckgen.options.table import DEFAULTS, SPECS, Options, taken_by
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.request import Request, Uploads, request_of
from deckgen.press.lesson import Lesson
from deckgen.theme.theme import Theme


def request_for(command: str, options: Options, uploads: Uploads) -> Request:
    """A settings file may hold options of other commands, which have no say here."""
    unsaid = {name: DEFAULTS[name] for name, spec in SPECS.items() if command not in spec.commands}
    return request_of(replace(options, **unsaid), uploads, taken_by(command))  # type: ignore[arg-type]


def lessons(
    purpose: str, request: Request, copies: Mapping[str, int], size: int | None, theme: Theme
) -> Iterator[tuple[str, dict[str, Lesson]]]:
    """Each game's title and its lessons. Both they and the `copies` are by level."""
    require_playable_size(list(request.deal.counts), request.card)
    games = [(game, list(decks)) for game, decks in groupby(request.deal.counts, game_of)]
    for game, decks in games:
        # A seed for each purpose, so that a slide spoils no sheet, and a sheet no card.
        terms = request.deal.terms(game)._replace(shape=request.card or game.shape)
        by_level = {}
        for level, count in copies.items():
            own = terms._replace(seed=f"{terms.seed}\0{purpose}\0{level}", difficulty=level)
            if not (lesson := game.lesson(decks, count, size, own, theme)):
                cause = f"The deck {decks[0]} has no {purpose}."
                raise DeckgenError(cause, "deck", [Fix("deck", kind="another")])
            by_level[level] = lesson
        title = theme.words(f"{game.name}.title")
        if own_title := request.options.title:
            title = own_title if len(games) == 1 else f"{own_title} · {title}"
        yield title, by_level


def file_name(purpose: str, request: Request) -> str:
    return "-".join(["+".join(request.deal.decks), *request.deal.name_parts(0), purpose])
