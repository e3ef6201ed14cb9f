"""Deals or takes up the cards, and lets only audited ones through to be drawn."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.progress import Progress, tracked
from deckgen.core.shapes import Shape
from deckgen.games.game import AnyCard, Game
from deckgen.games.table import DECKS, game_of, members
from deckgen.pipeline.options import MOST_CARDS
from deckgen.pipeline.record import Deal
from deckgen.pipeline.request import Request
from deckgen.pipeline.selection import select


def audited_cards(request: Request, progress: Progress | None = None) -> Sequence[AnyCard]:
    if request.earlier:
        cards = _of_decks(request.earlier.cards, request)
    else:
        assert request.deal
        cards = _deal(request.deal, request.seed, progress)
    cards = select(cards, request.only)
    require_playable_size(cards, request.card)
    if faults := list(illegal_cards(cards, request.card, progress)):
        card_id, reasons = faults[0]
        others = f" ({len(faults)} cards are illegal)" if faults[1:] else ""
        fix = (
            "Mend it; deckgen check lists every fault" if request.earlier else "Try another --seed"
        )
        raise DeckgenError(f"Card {card_id} failed the audit: {reasons[0]}{others}. {fix}.")
    return cards


def decks_among(cards: Sequence[AnyCard]) -> list[str]:
    present = {card.deck for card in cards}
    return [deck for deck in DECKS if deck in present]


def by_game(cards: Sequence[AnyCard]) -> dict[Game[Any], list[AnyCard]]:
    games = {deck: game_of(deck) for deck in decks_among(cards)}
    grouped: dict[Game[Any], list[AnyCard]] = {game: [] for game in games.values()}
    for card in cards:
        grouped[games[card.deck]].append(card)
    return grouped


def illegal_cards(
    cards: Sequence[AnyCard], shape: Shape | None, progress: Progress | None = None
) -> Iterator[tuple[str, list[str]]]:
    for game, own in by_game(cards).items():
        for card in tracked(own, "Auditing", len(own), progress):
            if reasons := game.audit(card, shape or game.shape):
                yield card.id, reasons


def deck_counts(names: Sequence[str], count: int | None) -> dict[str, int]:
    """How many cards each deck gets. A bundle shares `count` out in its usual proportions."""
    counts: dict[str, int] = {}
    for name in names:
        usual = {deck: DECKS[deck].cards for deck in members(name)}
        whole = sum(usual.values())
        shares = {deck: divmod(size * (count or whole), whole) for deck, size in usual.items()}
        left = (count or whole) - sum(share for share, _ in shares.values())
        rounded_up = sorted(shares, key=lambda deck: -shares[deck][1])[:left]
        for deck, (share, _) in shares.items():
            counts[deck] = max(counts.get(deck, 0), share + 1 if deck in rounded_up else share)
    return {deck: counts[deck] for deck in DECKS if counts.get(deck)}


def _deal(deal: Deal, seed: str, progress: Progress | None) -> list[AnyCard]:
    counts = deck_counts(deal.decks, deal.count)
    total = sum(counts.values())
    if total > MOST_CARDS:
        raise DeckgenError(
            f"These decks come to {total} cards, and one build takes {MOST_CARDS}. "
            "Lower --count, or build them one by one.",
            "count",
        )
    dealt = (
        card
        for game, decks in groupby(counts, game_of)
        for card in game.deal({deck: counts[deck] for deck in decks}, seed, deal.difficulty)
    )
    return list(tracked(dealt, "Dealing", total, progress))


def _of_decks(cards: Sequence[AnyCard], request: Request) -> Sequence[AnyCard]:
    wanted = {deck for name in request.decks for deck in members(name)}
    cards = [card for card in cards if card.deck in wanted or not wanted]
    if not cards:
        raise DeckgenError(f"{request.source} holds no card of that deck. Drop --deck.", "deck")
    return cards


def require_playable_size(cards: Sequence[AnyCard], card: Shape | None) -> None:
    decks = decks_among(cards)

    def fits(shape: Shape) -> bool:
        return all(game_of(deck).fits(deck, shape) for deck in decks)

    if card and not fits(card):
        grown = (
            card._replace(width=max(card.width, side), height=max(card.height, side))
            for side in range(10, 1000)
        )
        raise DeckgenError(
            f"A card of {card} mm is too small for these decks (for inches, add in). "
            f"The smallest that works is --card {next(filter(fits, grown))}.",
            "card",
        )
