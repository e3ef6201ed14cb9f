"""Which way text runs, and the order in which a line of mixed directions is seen."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

Item = TypeVar("Item")

LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"

_FIRST_RTL = "\u0590"
_RTL_RANGES = (
    (_FIRST_RTL, "\u08ff"),
    *((control, control) for control in (RIGHT_TO_LEFT, "\u202b", "\u202e", "\u2067")),
    ("\ufb1d", "\ufdff"),
    ("\ufe70", "\ufefc"),
    ("\U00010800", "\U00010fff"),
    ("\U0001e800", "\U0001efff"),
)
_OPERAND = r"[(\x01]*\d+[)\x01]*"
SUM = re.compile(rf"{_OPERAND}(?:[ \xa0][-+−×÷*/·:=][ \xa0]{_OPERAND})+")
# The embeddings and overrides, the isolates, and what ends each kind.
_EMBEDDINGS, _END_EMBEDDING = "\u202a\u202b\u202d\u202e", "\u202c"
_ISOLATES, _END_ISOLATE = "\u2066\u2067\u2068", "\u2069"
CONTROLS = frozenset(
    LEFT_TO_RIGHT + RIGHT_TO_LEFT + _EMBEDDINGS + _END_EMBEDDING + _ISOLATES + _END_ISOLATE
)
_ISOLATED = re.compile(f"[{_ISOLATES}][^{_END_ISOLATE}]*")


def has_rtl(text: str) -> bool:
    if text.isascii():
        return False
    letters = [letter for letter in set(text) if letter >= _FIRST_RTL]
    return any(first <= letter <= last for letter in letters for first, last in _RTL_RANGES)


def is_rtl(text: str, language_is_rtl: bool) -> bool:
    """Return the first letter's direction or, in a right-to-left language, that of most letters."""
    if not has_rtl(text) or text.startswith(LEFT_TO_RIGHT):
        return False
    classes = map(unicodedata.bidirectional, _ISOLATED.sub("", text))
    kinds = [kind for kind in classes if kind in ("L", "R", "AL")]
    starts_rtl = bool(kinds) and kinds[0] != "L"
    # A name in Latin letters at its start does not turn such a language's sentence round.
    return starts_rtl or (language_is_rtl and 3 * kinds.count("L") < 2 * len(kinds))


def levels_of(text: str, rtl: bool) -> list[int]:
    """Return Unicode's embedding level for each character. Odd ones run from right to left."""
    from bidi import get_display

    text = SUM.sub(lambda match: "0" * len(match[0]), text)  # As one number, it runs left to right.
    # python-bidi gives the levels only in its report, with one for each byte of UTF-8.
    report = get_display(text, base_dir="R" if rtl else "L", debug=True)
    levels = re.findall(r"\d+", report.rpartition("levels:")[2])
    starts = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(levels[start]) for start in starts]


def open_controls(text: str) -> str:
    """Return the embeddings and isolates still open at the text's end, outermost first."""
    stack = ""
    for character in filter(CONTROLS.__contains__, text):
        if character in _EMBEDDINGS + _ISOLATES:
            stack += character
        elif character == _END_EMBEDDING and stack.endswith(tuple(_EMBEDDINGS)):
            stack = stack[:-1]
        elif character == _END_ISOLATE and (outer := stack.rstrip(_EMBEDDINGS)):
            stack = outer[:-1]
    return stack


def reorder(items: Sequence[tuple[int, Item]]) -> list[Item]:
    """Sort the parts of a line, each given with its level, from left to right."""
    ordered = list(items)
    for level in range(max((level for level, _ in items), default=0), 0, -1):
        start = 0
        for end in range(len(ordered) + 1):
            if end == len(ordered) or ordered[end][0] < level:
                ordered[start:end] = reversed(ordered[start:end])
                start = end + 1
    return [item for _, item in ordered]
