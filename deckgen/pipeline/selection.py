"""Finds the cards that `--only` names."""

import re
from collections.abc import Container, Sequence
from difflib import get_close_matches

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Alternative
from deckgen.games.deal import CODE
from deckgen.games.table import Card


def select(cards: Sequence[Card], only: Sequence[str], code: str) -> Sequence[Card]:
    """Return the cards named by ids, bare numbers, or ranges of either, such as `16V-03..09`.

    An id may be followed by the `code` of the cards' deal, as it is on the card.
    """
    if not only:
        return cards
    finder = _Finder(cards)
    with error_context("only"):
        entries = _drop_codes(only, code, {card.id for card in cards})
        return list({card.id: card for entry in entries for card in finder.find(entry)}.values())


def _drop_codes(only: Sequence[str], code: str, ids: Container[str]) -> list[str]:
    """Return the entries that name cards. Refuse the code of another deal."""
    entries: list[str] = []
    for entry in only:
        is_code = entry == code.upper() or (CODE.fullmatch(entry) and not entry.isdigit())
        if entry in ids or not (entries and is_code):
            entries.append(entry)
        elif entry != code.upper():
            cause = N_("The card {id} {other} is from another deal: these cards have no code.")
            if code:
                cause = N_(
                    "The card {id} {other} is from another deal: these cards have the code {code}."
                )
            cause = _(cause, id=entries[-1], other=entry, code=code)
            advice = _("Use the command that is printed on its box and at the foot of its rules.")
            raise DeckgenError(
                f"{cause} {advice}",
                fixes=[Alternative("from_file", kind="a matching")],
            )
    return entries


def _split_id(card_id: str) -> tuple[str, int | None]:
    """Split an id into its prefix and its number."""
    match = re.fullmatch(r"(.*-)?([0-9]{1,9})", card_id)
    return (match[1] or "", int(match[2])) if match else (card_id, None)


class _Finder:
    def __init__(self, cards: Sequence[Card]) -> None:
        self._by_id = {card.id: card for card in cards}
        self._by_parts = {_split_id(card.id): card for card in cards}
        self._prefixes = list(dict.fromkeys(prefix for prefix, _number in self._by_parts))

    def find(self, entry: str) -> list[Card]:
        start, dots, end = entry.partition("..")
        first = self._find_one(start, self._prefixes)
        if not dots:
            return [first]
        prefix, low = _split_id(first.id)
        last = self._find_one(end, [prefix])
        last_prefix, high = _split_id(last.id)
        if prefix != last_prefix or low is None or high is None:
            cause = _(
                "The range {range} runs from one deck into another. "
                "Give each deck a range of its own, separated by commas.",
                range=quote(entry),
            )
            raise DeckgenError(cause)
        low, high = sorted((low, high))
        return [
            card
            for (other, number), card in self._by_parts.items()
            if other == prefix and low <= (number or 0) <= high
        ]

    def _find_one(self, typed: str, prefixes: Sequence[str]) -> Card:
        if typed in self._by_id:
            return self._by_id[typed]
        prefix, number = _split_id(typed)
        if prefix.startswith("A-") and prefix not in self._prefixes:
            prefix = prefix.removeprefix("A-")  # Set A keeps the plain ids.
        if not prefix and number is not None:
            if len(prefixes) > 1:
                example = f"{prefixes[0]}{number:02}"
                cause = _(
                    "There are several decks, so {number} alone names no card. "
                    "Give its whole id, such as {example}.",
                    number=typed,
                    example=example,
                )
                raise DeckgenError(cause)
            prefix = prefixes[0]
        if (prefix, number) in self._by_parts:
            return self._by_parts[prefix, number]
        ids = list(self._by_id)
        # A card of another set is another puzzle, so it is never offered.
        letter = typed[0] if re.match("[A-Z]-", typed) else "A"
        same_set = [card.id for card in self._by_id.values() if (card.set or "A") == letter]
        nearest = get_close_matches(typed.removeprefix("A-")[:20], same_set, 1, cutoff=0)
        hint = _("There is no set {letter} here.", letter=letter)
        if nearest:
            hint = _("Did you mean {name}?", name=nearest[0])
        cause = _(
            "No card has the id {id}. {hint} Ids run from {first} to {last}.",
            id=quote(typed),
            hint=hint,
            first=ids[0],
            last=ids[-1],
        )
        raise DeckgenError(cause)
