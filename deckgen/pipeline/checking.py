"""Audits a saved deck, and measures how fair it is."""

from pathlib import Path
from typing import NamedTuple

from deckgen.core.errors import blame
from deckgen.core.notes import Caution, Note
from deckgen.core.tally import Tally
from deckgen.games.table import game_of
from deckgen.pipeline.dealing import by_game, decks_among, illegal_cards, require_playable_size
from deckgen.pipeline.options import Options
from deckgen.pipeline.request import request_of
from deckgen.pipeline.styling import choose_theme


class Checked(NamedTuple):
    """`illegal` maps ids to reasons. `fairness` covers each deck, and each game of several."""

    cards: int
    illegal: dict[str, list[str]]
    fairness: dict[str, list[Tally]]
    warnings: list[Note]

    @property
    def fair(self) -> bool:
        return all(tally.fair for tallies in self.fairness.values() for tally in tallies)


def check_deck_file(path: Path) -> Checked:
    request = request_of(Options(from_file=path))
    assert request.earlier
    cards = request.earlier.cards
    with blame(place=str(path)):
        choose_theme(request)
        require_playable_size(cards, request.card)
    illegal = dict(illegal_cards(cards, request.card))
    legal = [card for card in cards if card.id not in illegal]
    fairness = {
        deck: list(game_of(deck).fairness([card for card in legal if card.deck == deck]))
        for deck in decks_among(legal)
    }
    for game, own in by_game(legal).items():
        if len(decks_among(own)) > 1:
            fairness[game.name] = list(game.fairness(own))
    warnings: list[Note] = [note for note in request.notes if isinstance(note, Caution)]
    return Checked(len(cards), illegal, fairness, warnings)
