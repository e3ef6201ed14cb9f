"""Reads the "Spare cards" line that a box and its rules print."""

import re
import shlex

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import (
    _,
)
from deckgen.core.notes import key_of
from deckgen.games.table import shuffled_game
from deckgen.options.table import OPTIONS, Options, stored_in
from deckgen.palette.native import DEFAULT
from deckgen.pipeline.request import Request
from deckgen.press.marks import LONG_SEED
from deckgen.studio.query import Query, parse_query

_OPTIONS = {key_of(name): name for name in ("deck", *stored_in("deal", "look"))}


def parse_line(line: str) -> Options:
    """Return the line's options, as typed from the box or pasted from the PDF."""
    # A phone or a word processor makes its own dashes and quotation marks.
    line = re.sub(rf"(?<!\S)[–—]-?(?=(no-)?({'|'.join(_OPTIONS)})\b)", "--", line)
    line = re.sub(r"(?<=\w-)\s*\n\s*", "", line)  # A narrow leaflet breaks lines at hyphens.
    if not re.search("\"| '", line):
        line = re.sub("[“”„]", '"', line)
    with error_context("line"):
        if "--deck" not in line:
            raise DeckgenError(_("Type the whole line, which begins with: deckgen build --deck"))
        try:
            words = shlex.split(line[line.index("--") :])
        except ValueError:
            raise DeckgenError(_("A quotation mark is not closed. Add the second one.")) from None
        options, mistakes = parse_query(_as_query(words), _OPTIONS.values())
        if mistakes:
            raise DeckgenError(mistakes[0].error.cause)
    return options


def require_same_code(request: Request, code: str) -> None:
    """Refuse a line that deals other cards than those which carry the code."""
    if not (shuffled_game(request.deal) and request.options.ids):
        return
    typed = "".join(code.upper().split()[-1:])
    if request.code and not typed:
        raise DeckgenError(_("Type the code that stands beside the id on each card."), "code")
    if typed != request.code:
        cause = _(
            "This line deals other cards than yours. Check each letter of it and of the code."
        )
        raise DeckgenError(cause, "code")


def _as_query(words: list[str]) -> Query:
    query, remaining = Query({"palette": DEFAULT}), iter(words)
    for word in remaining:
        name = _OPTIONS.get(word.removeprefix("--").removeprefix("no-"))
        if not name or not word.startswith("--"):
            raise DeckgenError(
                _("{word} is no part of such a line. Check its spelling.", word=quote(word))
            )
        value = next(remaining, "") if OPTIONS[name].metavar else str("--no-" not in word)
        if not value:
            raise DeckgenError(_("The line ends after {word}. Type the rest.", word=quote(word)))
        query.add(name, _unescape(value) if name == "seed" else value)
    return query


def _unescape(seed: str) -> str:
    """Read a seed as release 1.3 printed it, cut short or with escapes."""
    if len(seed) > LONG_SEED and seed.endswith("…"):
        raise DeckgenError(_("This seed was too long to print whole. Give the PDF instead."))
    return re.sub(r"<U\+((?:10|[0-9A-F])?[0-9A-F]{4})>", lambda code: chr(int(code[1], 16)), seed)
