"""Keeps the last few deals, so that a change of colour only redraws."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from deckgen.core.sets import Sets
from deckgen.games.game import AnyCard
from deckgen.pipeline.cards import audited_cards, in_set
from deckgen.pipeline.request import Request

_REMEMBERED = 8


class _Dealt:
    """Each has its own lock, so that a long deal holds up no other."""

    def __init__(self) -> None:
        self.dealing = threading.Lock()
        self.cards: Sequence[AnyCard] = ()


_recent: dict[object, _Dealt] = {}
_listing = threading.Lock()


def recently_dealt(request: Request) -> Sequence[AnyCard]:
    if request.earlier:
        return audited_cards(request)
    key = (request.deal, request.card, request.options.only)
    with _listing:
        _recent[key] = dealt = _recent.pop(key, None) or _Dealt()
        if len(_recent) > _REMEMBERED:
            del _recent[next(iter(_recent))]
    with dealt.dealing:
        dealt.cards = dealt.cards or audited_cards(request)
    return dealt.cards


def first_set(request: Request) -> Sequence[AnyCard]:
    first, last = request.deal.sets
    if first == last or request.earlier or request.options.only:
        return recently_dealt(request)
    cards = recently_dealt(request._replace(deal=replace(request.deal, sets=Sets(first, first))))
    # Alone, set A has no letter.
    return [in_set(card, first) for card in cards] if first == "A" else cards
