"""Audits a saved deck, and measures how fair it is."""

from pathlib import Path
from typing import NamedTuple

from deckgen.core.errors import blame
from deckgen.core.tally import Tally
from deckgen.games.table import game_of
from deckgen.pipeline.options import Options
from deckgen.pipeline.print_run import PrintRun, illegal_cards, require_playable_size
from deckgen.pipeline.record_reading import read_deck_file
from deckgen.pipeline.styling import choose_look


class Checked(NamedTuple):
    """`illegal` maps ids to reasons. `fairness` covers each deck, and each game of several."""

    cards: int
    illegal: dict[str, list[str]]
    fairness: dict[str, list[Tally]]
    warnings: list[str]

    @property
    def fair(self) -> bool:
        return all(tally.fair for tallies in self.fairness.values() for tally in tallies)


def check_deck_file(path: Path) -> Checked:
    saved, warnings = read_deck_file(path)
    run = PrintRun(Options(), saved, ())
    with blame(place=str(path)):
        choose_look(run.options, saved.look)
        require_playable_size(run)
    illegal = dict(illegal_cards(run))
    fairness = {}
    for deck in run.decks:
        if legal := [card for card in saved.cards if card.deck == deck and card.id not in illegal]:
            fairness[deck] = list(game_of(deck).fairness(legal))
    for game, cards in run.by_game.items():
        legal = [card for card in cards if card.id not in illegal]
        if len({card.deck for card in legal}) > 1:
            fairness[game.name] = list(game.fairness(legal))
    return Checked(len(saved.cards), illegal, fairness, warnings)
