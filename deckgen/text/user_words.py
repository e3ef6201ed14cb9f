"""A user's texts, checked and laid over a language's."""

import copy
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from deckgen.core.errors import DeckgenError, error_context, quote, unknown_name
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import UserFile, decode, line_of, parse_toml, to_nfc
from deckgen.text.direction import has_rtl
from deckgen.text.words import Words, leaves, overlaid

if TYPE_CHECKING:
    from babel import Locale

LONGEST_TEXT = 1000

_FORMS = ("zero", "one", "two", "few", "many", "other")


def load_user_words(
    file: UserFile, base: Words, credits: Mapping[str, Sequence[str]], notes: Notes
) -> Words:
    """`credits` has the names that each credit must keep, by its key."""
    with error_context("text", file.name):
        source = to_nfc(decode(file.data, file.name, notes))
        # No-break spaces matter in a text, so they are taken for blanks only if all else fails.
        try:
            changes = tomllib.loads(source)
        except (ValueError, RecursionError):
            changes = parse_toml(source)
        locale = _locale(changes.pop("code")) if "code" in changes else None
        _check(changes, base.texts, (), source)
    given = {keys for keys, _ in leaves(changes)}
    texts = overlaid(_without_stale(base.texts, given), _tidied(changes))
    notes.add(*_keep_credits(texts, base, credits))
    words = replace(base, texts=texts, source=file.name, given=frozenset(map(".".join, given)))
    if not locale:
        return replace(words, rtl=_mostly_backwards(changes))
    code = "-".join(filter(None, (locale.language, locale.script, locale.territory)))
    rtl = locale.text_direction == "rtl"
    return replace(words, code=code, plural=locale.plural_form, rtl=rtl)


def _tidied(value: Any) -> Any:
    """A tab or a line's end in a text is a space."""
    if isinstance(value, dict):
        return {key: _tidied(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_tidied, value))
    return re.sub(r" *[\t\n\r][\t\n\r ]*", " ", value)


def _mostly_backwards(changes: dict[str, Any]) -> bool:
    texts = ["".join(value) for _, value in leaves(changes)]
    return 2 * sum(map(has_rtl, texts)) > len(texts)


def _keep_credits(
    texts: dict[str, Any], base: Words, credits: Mapping[str, Sequence[str]]
) -> Iterator[Note]:
    """A credit that has lost its names is followed by the usual one."""
    for key, names in credits.items():
        table, usual = texts[key], base(f"{key}.credit")
        missing = [name for name in names if name not in " ".join(table["credit"].split())]
        if missing or not table["credit"].strip():
            table["credit"] = f"{table['credit']} {usual}".strip()
        if missing:
            yield f"{key}.credit lacks {' and '.join(missing)}, so the usual one follows it."


def _without_stale(texts: dict[str, Any], given: set[tuple[str, ...]]) -> dict[str, Any]:
    """A changed text also stands in its variants, and changed plural forms all go together."""
    texts = copy.deepcopy(texts)
    for keys, _ in list(leaves(texts)):
        in_variant = keys[0] == "variants" and keys[2:] in given
        if in_variant or (keys[-1] == "one" and (*keys[:-1], "other") in given):
            del reduce(dict.__getitem__, keys[:-1], texts)[keys[-1]]
    return texts


def _locale(code: object) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(str(code).replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise DeckgenError(
            f'{quote(code)} is no language\'s code. Write it like code = "fr".'
        ) from None


def _check(
    changes: dict[str, Any], usual: dict[str, Any], keys: tuple[str, ...], source: str
) -> None:
    for key, value in changes.items():
        model = usual.get(key)
        if keys == ("colours",):
            model = ""  # A palette may have names of its own.
        elif "other" in usual and key in _FORMS:
            model = usual["other"]
        if isinstance(model, dict) and isinstance(value, dict):
            _check(value, model, (*keys, key), source)
            continue
        try:
            if model is None:
                raise unknown_name("key", key, usual)
            _check_value(value, model)
            if (*keys, key) == ("signs",) and len(value.split()) != 4:
                raise DeckgenError('Give four signs with spaces between them, like "+ − × ÷".')
        except DeckgenError:  # The line is slow to find, so only a mistake looks for it.
            with error_context(
                place=f"{line_of(source, *keys[-1:], key)}, {'.'.join((*keys, key))[:80]}"
            ):
                raise


def _check_value(value: Any, model: Any) -> None:
    kinds: dict[type, str] = {
        str: "a text in quotes",
        list: "a list of texts",
        dict: "a table, with keys below it",
    }
    texts = value if isinstance(value, list) else [value]
    if type(value) is not type(model) or not all(isinstance(text, str) for text in texts):
        raise DeckgenError(f"{quote(value)} will not do. Give {kinds[type(model)]}.")
    if not 1 <= len(texts) <= 20 or max(map(len, texts)) > LONGEST_TEXT:
        raise DeckgenError(f"Give 1 to 20 texts, of at most {LONGEST_TEXT} characters each.")
    valid = sorted(set(re.findall(r"\{\w+\}", str(model))))
    for used in re.findall(r"\{[^{}]*\}?|\}", " ".join(texts)):
        if used not in valid:
            if valid:
                raise unknown_name("placeholder", used, valid)
            raise DeckgenError(f"Unknown placeholder {quote(used)}. This text takes none.")
