"""Deals or loads the cards, and lets only audited ones through to be drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _
from deckgen.core.iteration import Progress, with_progress
from deckgen.core.notes import Alternative, CommandFix, Fix
from deckgen.core.sizes import Shape
from deckgen.games.deal import Deal
from deckgen.games.game import Game, Pack
from deckgen.games.table import BUNDLES, DECKS, GAME_OF, Card, deck_counts, members
from deckgen.options.table import MOST_CARDS
from deckgen.pipeline.request import Request
from deckgen.pipeline.selection import select
from deckgen.theme.theme import Theme


def deal_cards(request: Request, progress: Progress | None = None) -> Sequence[Card]:
    """Deal the cards, or take them from the record, and keep those that are asked for."""
    options, record = request.options, request.record
    if record:
        cards = _filter_by_deck(record.cards, options.deck)
        if options.card and options.card != record.options.card:
            cards = _resize(cards, record.options.card, options.card)
    else:
        cards = _deal(request.deal, options.card, progress)
    return select(cards, options.only, request.code)


def audit_cards(cards: Sequence[Card], request: Request, progress: Progress | None = None) -> None:
    """Refuse cards that are too small to play with, or of which any is illegal."""
    shape, record = request.options.card, request.record
    require_playable_size(decks_among(cards), shape)
    if illegal := list(illegal_cards(cards, shape, progress)):
        card_id, reasons = illegal[0]
        text = N_("Card {id} failed the audit: {reason}.")
        if len(illegal) > 1:
            text = N_("Card {id} failed the audit: {reason} ({count} cards are illegal).")
        cause = _(text, id=card_id, reason=reasons[0], count=len(illegal))
        if not record:
            raise DeckgenError(cause, "seed", [Fix("seed", kind="another")])
        if shape and shape != record.options.card:
            raise DeckgenError(cause, "card", [Fix("card", kind="a larger"), Fix("card")])
        fix = CommandFix("check", "to see every problem")
        advice = _("Fix it, or use the file as it was saved.")
        raise DeckgenError(f"{cause} {advice}", fixes=[fix])


def decks_among(cards: Sequence[Card]) -> list[str]:
    present = {card.deck for card in cards}
    return [deck for deck in DECKS if deck in present]


def name_of(cards: Sequence[Card]) -> str:
    """Return the cards' decks, as briefly as `--deck` could name them."""
    names = decks_among(cards)
    for name, decks in reversed(BUNDLES.items()):
        if set(decks) <= set(names):
            names = [name, *(deck for deck in names if deck not in decks)]
    return "+".join(names)


def make_packs(request: Request, cards: Sequence[Card], theme: Theme) -> list[Pack[Any]]:
    """Group the cards by set, and then by game."""
    shape, title = request.options.card, request.options.title
    return [
        Pack(
            game,
            game_cards,
            shape or game.shape,
            theme,
            title,
            request.deal.difficulty,
            request.code,
        )
        for one_set in by_set(cards)
        for game, game_cards in by_game(one_set).items()
    ]


def by_set(cards: Sequence[Card]) -> list[list[Card]]:
    grouped: defaultdict[str, list[Card]] = defaultdict(list)
    for card in cards:
        grouped[card.set].append(card)
    return [grouped[letter] for letter in sorted(grouped)]


def by_game(cards: Sequence[Card]) -> dict[Game[Any], list[Card]]:
    games = {deck: GAME_OF[deck] for deck in decks_among(cards)}
    grouped: dict[Game[Any], list[Card]] = {game: [] for game in games.values()}
    for card in cards:
        grouped[games[card.deck]].append(card)
    return grouped


def illegal_cards(
    cards: Sequence[Card], shape: Shape | None, progress: Progress | None = None
) -> Iterator[tuple[str, list[str]]]:
    for game, game_cards in by_game(cards).items():
        for card in with_progress(game_cards, "Auditing", len(game_cards), progress):
            if reasons := game.audit(card, shape or game.shape):
                yield card.id, reasons


def _deal(deal: Deal, shape: Shape | None, progress: Progress | None) -> list[Card]:
    counts = deck_counts(deal.decks, deal.count)
    require_playable_size(list(counts), shape)
    # The sets before the first are dealt too, since a set avoids their cards.
    letters = deal.sets.up_to_last
    total = sum(counts.values()) * len(letters)
    if total > MOST_CARDS:
        cause = N_(
            "These decks come to {count} cards, and one build takes {most}. Build them one by one."
        )
        if len(letters) > 1:
            cause = N_(
                "These decks come to {count} cards with the sets up to {last}, "
                "and one build takes {most}. Build them one by one."
            )
        raise DeckgenError(
            _(cause, count=total, last=deal.sets.last, most=MOST_CARDS),
            "count",
            [Alternative("count", MOST_CARDS // len(letters) // len(deal.decks), "a lower")],
        )
    dealers = [
        game.deal({deck: counts[deck] for deck in decks}, deal)
        for game, decks in groupby(counts, GAME_OF.__getitem__)
    ]
    if deal.scattered:  # Scattered sets have no patterns in common to avoid.
        skipped = letters.index(deal.sets.first)
        letters = letters[skipped:]
        dealers = [islice(dealer, skipped, None) for dealer in dealers]
    dealt = ((letter, card) for letter in letters for dealer in dealers for card in next(dealer))
    steps = sum(counts.values()) * len(letters)
    cards = []
    for letter, card in with_progress(dealt, "Dealing", steps, progress):
        if letter >= deal.sets.first:
            cards.append(card if deal.sets.last == "A" else assign_set(card, letter))
    return cards


def assign_set(card: Card, letter: str) -> Card:
    return card._replace(id=card.id if letter == "A" else f"{letter}-{card.id}", set=letter)


def _resize(cards: Sequence[Card], old: Shape | None, new: Shape) -> list[Card]:
    games = {deck: GAME_OF[deck] for deck in decks_among(cards)}
    return [
        card if new == (old or games[card.deck].shape) else games[card.deck].resize(card, new)
        for card in cards
    ]


def _filter_by_deck(cards: Sequence[Card], names: Sequence[str]) -> Sequence[Card]:
    wanted = {deck for name in names for deck in members(name)}
    cards = [card for card in cards if card.deck in wanted or not wanted]
    if not cards:
        raise DeckgenError(_("The record holds no card of that deck."), "deck", [Fix("deck")])
    return cards


def require_playable_size(decks: Sequence[str], card: Shape | None) -> None:
    def fits(shape: Shape) -> bool:
        return all(GAME_OF[deck].fits(deck, shape) for deck in decks)

    if card and not fits(card):
        grown = (
            card._replace(width=max(card.width, side), height=max(card.height, side))
            for side in range(10, 1000)
        )
        smallest = next(filter(fits, grown))
        cause = _(
            "A card of {card} mm is too small for these decks (for inches, add in). "
            "The smallest that works is {smallest} mm.",
            card=card,
            smallest=smallest,
        )
        raise DeckgenError(cause, "card", [Fix("card", str(smallest))])
