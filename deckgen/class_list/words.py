"""What a class list's headings and cells mean. The words are in `templates/class-lists/`."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from deckgen.games.table import DIFFICULTIES

NAME_PARTS = ("first", "middle", "name", "particle", "last", "second-last")
NICKNAME, PREFERRED, PLAIN, FALLBACK = range(4)  # The ranks of a `Meaning`, the best first.

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NOTHING = re.compile(r"[\W_]*|#[A-Z/0]+[!?]|#?N/A|0")  # A formula gives 0 for a blank cell.
_for_each_cell = lru_cache(maxsize=2**17)  # A proposal reads the list up to three times.


class Meaning(NamedTuple):
    """What a heading says. Of two columns for one `part` of a name, the lower `rank` is used."""

    part: str = ""  # One of the name's parts, "level", "role", or nothing.
    rank: int = PLAIN


_NAME_HEADINGS = {
    "nickname": Meaning("first", NICKNAME),
    **{f"preferred-{part}": Meaning(part, PREFERRED) for part in ("first", "last")},
    **{part: Meaning(part) for part in NAME_PARTS},
    **{f"fallback-{part}": Meaning(part, FALLBACK) for part in ("name", "first", "last")},
    "child": Meaning("name"),
}
NICKNAMES = (_NAME_HEADINGS["nickname"], _NAME_HEADINGS["fallback-first"])


@_for_each_cell
def normalise(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _known() -> dict[str, set[str]]:
    known: dict[str, set[str]] = defaultdict(set)
    for file in (files("deckgen.templates") / "class-lists").iterdir():
        if file.name.endswith(".toml"):
            for kind, words in tomllib.loads(file.read_text("utf-8")).items():
                known[kind].update(words)
    return known


@cache
def _words(*kinds: str) -> set[str]:
    return {normalise(word) for kind in kinds for word in _known()[kind]}


@cache
def _any(*kinds: str) -> str:
    """Return a pattern for all the known words of those kinds."""
    return f"(?:{'|'.join(_words(*kinds))})"


def is_word(text: str, *kinds: str) -> bool:
    return normalise(text) in _words(*kinds)


def is_empty(cell: str) -> bool:
    """Return whether it is a placeholder or an error. Exact spelling keeps the surname Null."""
    return cell in _known()["empty"] or bool(_NOTHING.fullmatch(cell))


@cache
def _heading_endings() -> tuple[str, ...]:
    return tuple(_words("level", "role", *_NAME_HEADINGS))


@_for_each_cell
def meaning_of(heading: str) -> Meaning:
    word, _, remark = heading.partition("(")
    word, remark = normalise(word), remark and normalise(remark)
    if not word.endswith(_heading_endings()):  # Every cell is tried, so most must fail quickly.
        return Meaning()
    has_initial = re.search(r"(^|\s)\w\.", heading)  # As in "Nam E."
    if has_initial or re.search(_any("other-people"), remark):
        return Meaning()
    if re.fullmatch(f"{_any('level-kind', 'subject')}?{_any('level')}", word):
        is_ours = re.match(f"$|1|optional|{_any('easy', 'subject')}", remark)
        return Meaning("level" if is_ours else "")
    if is_word(word, "role"):
        return Meaning("role")
    before = f"{_any('child')}?(?:({_any('preferred')})|({_any('official')}))??"
    for kind, meaning in _NAME_HEADINGS.items():
        if match := re.fullmatch(f"{before}{_any(kind)}(?:{_any('of')}?{_any('child')})?", word):
            rank = PREFERRED if match[1] else FALLBACK if match[2] else meaning.rank
            return meaning._replace(rank=rank)
    return Meaning()


def may_head_names(heading: str) -> bool:
    """Return whether a heading has a word such as "name", and not of someone or something else."""
    parts = map(normalise, re.split(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", heading))
    is_other = re.search(_any("other-people", "other-things"), normalise(heading))
    return not is_other and any(re.search(f"{_any('name-endings')}$", each) for each in parts)


def is_about_ability(heading: str) -> bool:
    return bool(re.fullmatch(f"{_any('subject')}.*|{_any('group')}", normalise(heading)))


def is_adult(role: str) -> bool:
    """Return whether a role has an adult's in it. One as short as "TA" must be all of it."""
    text = normalise(role)
    adults = _words("staff", "family")
    return any(word in text if len(word) > 3 else word == text for word in adults)


def level_of(cell: str, numbers: bool = False) -> str:
    """Return the level that the cell names, or "". With `numbers`, 1 to 4 count too."""
    if numbers and re.fullmatch(r"[1-4]([.,]0+)?", cell):
        return DIFFICULTIES[int(cell[0]) - 1]
    return _levels().get(normalise(cell), "")


@cache
def _levels() -> dict[str, str]:
    return {normalise(word): level for level in DIFFICULTIES for word in _known()[level]}


def nearest_level(cell: str) -> str:
    nearest = get_close_matches(normalise(cell), _levels(), n=1, cutoff=0.7)
    return _levels()[nearest[0]] if nearest else ""


def is_difficulty(cell: str) -> bool:
    """Return whether it names a level in a word that no other scale uses."""
    return bool(level_of(cell)) and not is_word(cell, "any-scale")


def bare_name(text: str) -> str:
    """Return the text without a list's number or bullet, or a mail address in angle brackets."""
    return re.sub(
        r"^(\d+[.)]\s*|(\d+( [-–:])?|[a-z]\)|[-*•])\s+)|\s*<[^<>@]*@[^<>]*>[,;]?", "", text
    )


@_for_each_cell
def is_words(text: str) -> bool:
    """Return whether it has letters, and none of the digits or marks of a code or an address."""
    return any(map(str.isalpha, text)) and not re.search(r"[\d:=@/?!_\ufffd]", text)


def is_title(text: str) -> bool:
    return any(is_word(word, "title") for word in text[:200].split())
