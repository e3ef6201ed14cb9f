"""Audits a saved deck, and measures how fair it is."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from deckgen.core.errors import error_context
from deckgen.core.notes import Note, Notes
from deckgen.games.tally import Hint, Tally
from deckgen.pipeline.cards import (
    by_game,
    by_set,
    decks_among,
    illegal_cards,
    require_playable_size,
)
from deckgen.pipeline.palette import validate_palette
from deckgen.record.read import read_record


@dataclass(frozen=True)
class Checked:
    """An audit. `illegal` maps ids to reasons. `fairness` is by deck, and by game of several."""

    cards: int
    illegal: dict[str, list[str]]
    fairness: dict[str, list[Tally]]
    hints: dict[str, list[Hint]]
    notes: list[Note]

    @property
    def legal(self) -> bool:
        return not self.illegal

    @property
    def fair(self) -> bool:
        return all(tally.fair for tallies in self.fairness.values() for tally in tallies)


def check(path: str | PathLike[str]) -> Checked:
    notes = Notes()
    record = read_record(Path(path), notes)
    cards = record.cards
    with error_context(place=str(path)):
        validate_palette(record.palette, Notes())  # Only a refusal matters here.
        require_playable_size(decks_among(cards), record.options.card)
    illegal = dict(illegal_cards(cards, record.options.card))
    legal = [card for card in cards if card.id not in illegal]
    fairness, hints = {}, {}
    for one_set in by_set(legal):
        suffix = f", set {one_set[0].set}" if one_set[0].set else ""
        for game, game_cards in by_game(one_set).items():
            decks = decks_among(game_cards)
            for deck in decks:
                deck_cards = [card for card in game_cards if card.deck == deck]
                fairness[deck + suffix] = list(game.fairness(deck_cards))
                hints[deck + suffix] = list(game.hints(deck_cards))
            if len(decks) > 1:
                fairness[game.name + suffix] = list(game.fairness(game_cards))
    return Checked(len(cards), illegal, fairness, hints, list(notes))
