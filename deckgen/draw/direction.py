"""Which way text runs, and the order in which a line of mixed directions is seen."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")

LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"

_FIRST_BACKWARDS = "\u0590"
_BACKWARDS = (
    (_FIRST_BACKWARDS, "\u08ff"),
    (RIGHT_TO_LEFT, RIGHT_TO_LEFT),
    ("\ufb1d", "\ufdff"),
    ("\ufe70", "\ufefc"),
    ("\U00010800", "\U00010fff"),
    ("\U0001e800", "\U0001efff"),
)
_OPERAND = r"[(\x01]*\d+[)\x01]*"
SUM = re.compile(rf"{_OPERAND}(?:[ \xa0][-+−×÷*/·:=][ \xa0]{_OPERAND})+")
_KNOWN = ("L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON")
_BRACKETS = {")": "(", "]": "[", "}": "{"}


def has_backwards_letters(text: str) -> bool:
    if text.isascii():
        return False
    letters = [letter for letter in set(text) if letter >= _FIRST_BACKWARDS]
    return any(first <= letter <= last for letter in letters for first, last in _BACKWARDS)


def runs_backwards(text: str, language_does: bool) -> bool:
    """As its first letter does. In a language that runs backwards, as most of its letters do."""
    if not has_backwards_letters(text) or text.startswith(LEFT_TO_RIGHT):
        return False
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    starts_backwards = bool(kinds) and kinds[0] != "L"
    # A name in Latin letters at its start does not turn such a language's sentence round.
    return starts_backwards or (language_does and 3 * kinds.count("L") < 2 * len(kinds))


def levels_of(text: str, backwards: bool) -> list[int]:
    """Unicode's level for each character. Odd ones run from right to left.

    python-bidi gives levels only through the single steps of its algorithm.
    """
    from bidi import algorithm

    kinds = [kind if kind in _KNOWN else "ON" for kind in map(unicodedata.bidirectional, text)]
    for match in SUM.finditer(text):  # As one number, a sum runs from left to right.
        kinds[match.start() : match.end()] = ["EN"] * len(match[0])
    characters: list[dict[str, Any]] = [
        {"ch": character, "level": int(backwards), "type": kind, "orig": kind}
        for character, kind in zip(text, kinds, strict=True)
    ]
    storage = algorithm.get_empty_storage() | {"base_level": int(backwards), "chars": characters}
    algorithm.calc_level_runs(storage)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(characters, "R" if backwards else "L")
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in characters]


def _pair_brackets(characters: list[dict[str, Any]], base: str) -> None:
    """Unicode's rule N0, which python-bidi's steps lack: two brackets of a pair run one way."""

    def strong(some: list[dict[str, Any]]) -> list[str]:
        kinds = (each["type"] for each in some)
        return ["L" if kind == "L" else "R" for kind in kinds if kind in ("L", "R", "EN", "AN")]

    opened: list[int] = []
    for end, character in enumerate(characters):
        if character["type"] != "ON":
            continue
        if character["ch"] in _BRACKETS.values():
            opened.append(end)
        elif opened and characters[opened[-1]]["ch"] == _BRACKETS.get(character["ch"]):
            start = opened.pop()
            if inside := strong(characters[start:end]):
                before = [base, *strong(characters[:start])][-1]
                characters[start]["type"] = character["type"] = base if base in inside else before


def as_seen(items: Sequence[tuple[int, Item]]) -> list[Item]:
    """Parts of a line, each with its level, from left to right."""
    ordered = list(items)
    for level in range(max((level for level, _ in items), default=0), 0, -1):
        start = 0
        for end in range(len(ordered) + 1):
            if end == len(ordered) or ordered[end][0] < level:
                ordered[start:end] = reversed(ordered[start:end])
                start = end + 1
    return [item for _, item in ordered]
