"""What worksheets and slides share: each game's exercises at a level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.games.table import GAME_OF, deck_counts
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.request import Request
from deckgen.press.lesson import Lesson
from deckgen.theme.theme import Theme


def lessons(
    purpose: str, request: Request, copies: Mapping[str, int], size: int | None, theme: Theme
) -> Iterator[tuple[str, dict[str, Lesson]]]:
    """Each game's title and its lessons. Both they and the `copies` are by level."""
    deal = request.deal
    counts = deck_counts(deal.decks, deal.count)
    require_playable_size(list(counts), request.card)
    games = [(game, list(decks)) for game, decks in groupby(counts, GAME_OF.__getitem__)]
    for game, decks in games:
        by_level = {}
        for level, count in copies.items():
            # A seed for each purpose, so that a slide spoils no sheet, and a sheet no card.
            seed = f"{deal.seed}\0{purpose}\0{level}"
            own = replace(deal, seed=seed, difficulty=level, shape=request.card)
            if not (lesson := game.lesson(decks, count, size, own, theme)):
                cause = f"The deck {decks[0]} has no {purpose}."
                raise DeckgenError(cause, "deck", [Fix("deck", kind="another")])
            by_level[level] = lesson
        title = theme.words(f"{game.name}.title")
        if own_title := request.title:
            title = own_title if len(games) == 1 else f"{own_title} · {title}"
        yield title, by_level


def file_name(purpose: str, request: Request) -> str:
    return "-".join(["+".join(request.deal.decks), *request.deal.name_parts(0), purpose])
