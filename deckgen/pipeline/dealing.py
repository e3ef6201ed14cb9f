"""Deals or takes up the cards, and lets only audited ones through to be drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from deckgen.core.chance import Chance
from deckgen.core.errors import DeckgenError
from deckgen.core.progress import Progress, tracked
from deckgen.core.shapes import Shape
from deckgen.games.game import AnyCard, Game
from deckgen.games.table import DECKS, GAMES, game_of, members
from deckgen.games.terms import Terms
from deckgen.pipeline.options import DEFAULTS, MOST_CARDS
from deckgen.pipeline.record import Deal
from deckgen.pipeline.request import Request
from deckgen.pipeline.selection import select

_CODE_LETTERS = "23456789ABCDEFGHKMNPRSTUVWXYZ"  # No two look alike, and none has a tail.


def audited_cards(request: Request, progress: Progress | None = None) -> Sequence[AnyCard]:
    if request.earlier:
        cards = _of_decks(request.earlier.cards, request)
        if request.card and request.card != request.earlier.card:
            cards = _resized(cards, request.earlier.card, request.card)
    else:
        assert request.deal
        cards = _deal(request.deal, request.seed, request.card, progress)
    cards = select(cards, request.only)
    require_playable_size(decks_among(cards), request.card)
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


def by_set(cards: Sequence[AnyCard]) -> list[list[AnyCard]]:
    grouped: defaultdict[str, list[AnyCard]] = defaultdict(list)
    for card in cards:
        grouped[card.set].append(card)
    return [grouped[letter] for letter in sorted(grouped)]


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


def terms_of(deal: Deal, seed: str, shape: Shape | None, game: Game[Any]) -> Terms:
    return Terms(seed, deal.difficulty, deal.arrangement, shape or game.shape)


def deal_code(request: Request) -> str:
    """A few characters that tell these cards from others with the same ids. The usual have none."""
    deal = request.deal
    if request.earlier or not deal:
        return request.earlier.code if request.earlier else ""
    decks = deck_counts(deal.decks, deal.count)
    if not any(game.shuffled for game in GAMES for deck in game.decks if deck.name in decks):
        return ""
    unusual = [
        f"{name} {value}"
        for name, value in (
            ("seed", request.seed),
            ("difficulty", deal.difficulty),
            ("arrangement", deal.arrangement),
        )
        if value != DEFAULTS[name]
    ]
    if deal.arrangement != "grid" and request.card:
        unusual.append(str(request.card))
    if deal.count and deal.sets != "A":  # A later set avoids the cards of those before it.
        unusual.append(str(decks))
    chance = Chance("code", *unusual)
    return (
        "".join(_CODE_LETTERS[chance.below(len(_CODE_LETTERS))] for _ in range(4))
        if unusual
        else ""
    )


def _deal(deal: Deal, seed: str, shape: Shape | None, progress: Progress | None) -> list[AnyCard]:
    counts = deck_counts(deal.decks, deal.count)
    require_playable_size(list(counts), shape)
    # The sets before the first are dealt too, since a set avoids their cards.
    letters = ascii_uppercase[: ascii_uppercase.index(deal.sets[-1]) + 1]
    total = sum(counts.values()) * len(letters)
    if total > MOST_CARDS:
        sets = f" with the sets up to {letters[-1]}" if letters[1:] else ""
        raise DeckgenError(
            f"These decks come to {total} cards{sets}, and one build takes {MOST_CARDS}. "
            "Lower --count, or build them one by one.",
            "count",
        )
    dealers = [
        game.deal({deck: counts[deck] for deck in decks}, terms_of(deal, seed, shape, game))
        for game, decks in groupby(counts, game_of)
    ]
    dealt = ((letter, card) for letter in letters for dealer in dealers for card in next(dealer))
    return [
        card
        if deal.sets == "A"
        else card._replace(id=card.id if letter == "A" else f"{letter}-{card.id}", set=letter)
        for letter, card in tracked(dealt, "Dealing", total, progress)
        if letter >= deal.sets[0]
    ]


def _resized(cards: Sequence[AnyCard], old: Shape | None, new: Shape) -> list[AnyCard]:
    games = {deck: game_of(deck) for deck in decks_among(cards)}
    return [
        card if new == (old or games[card.deck].shape) else games[card.deck].resized(card, new)
        for card in cards
    ]


def _of_decks(cards: Sequence[AnyCard], request: Request) -> Sequence[AnyCard]:
    wanted = {deck for name in request.decks for deck in members(name)}
    cards = [card for card in cards if card.deck in wanted or not wanted]
    if not cards:
        raise DeckgenError(f"{request.source} holds no card of that deck. Drop --deck.", "deck")
    return cards


def require_playable_size(decks: Sequence[str], card: Shape | None) -> None:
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
