"""A user's texts, checked and laid over a language's."""

import copy
import re
import tomllib
from collections.abc import Callable
from functools import reduce
from typing import Any

from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError, blame, quote, unknown
from deckgen.core.reading import composed, decode, line_of, parse_toml
from deckgen.core.supplied import Supplied
from deckgen.theme.words import Words, leaves, overlaid

LONGEST_TEXT = 1000

_FORMS = ("zero", "one", "two", "few", "many", "other")


def own_words(file: Supplied, base: Words) -> tuple[Words, list[str]]:
    """The words, and a note of how many texts are still the language's own."""
    with blame("text", file.name):
        source = composed(decode(file.data))
        # No-break spaces matter in a text, so they are taken for blanks only if all else fails.
        try:
            changes = tomllib.loads(source)
        except (ValueError, RecursionError):
            changes = parse_toml(source)
        rule = _plural_rule(changes.pop("code")) if "code" in changes else None
        _check(changes, base.texts, (), source)
    given = {keys for keys, _ in leaves(changes)}
    texts = overlaid(_without_stale(base.texts, given), changes)
    for keys, credit in leaves(base.texts):
        if keys[-1] == "credit" and keys in given:
            table = reduce(dict.__getitem__, keys[:-1], texts)
            table["credit"] = f"{table['credit'].replace(credit, '')} {credit}".strip()
    left = sum(keys not in given and keys[-1] not in _FORMS[:-1] for keys, _ in leaves(base.texts))
    note = (
        f"{file.name} gives {plural(len(given), 'text')}; {left} still fall back to {base('name')}."
    )
    return Words(texts, rule), [note] if given and left else []


def _without_stale(texts: dict[str, Any], given: set[tuple[str, ...]]) -> dict[str, Any]:
    """A changed text also stands in its variants, and changed plural forms all go together."""
    texts = copy.deepcopy(texts)
    for keys, _ in list(leaves(texts)):
        in_variant = keys[0] == "variants" and keys[2:] in given
        if in_variant or (keys[-1] == "one" and (*keys[:-1], "other") in given):
            del reduce(dict.__getitem__, keys[:-1], texts)[keys[-1]]
    return texts


def _plural_rule(code: object) -> Callable[[int], str]:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(str(code).replace("-", "_")).plural_form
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
        with blame(place=f"{line_of(source, *keys[-1:], key)}, {'.'.join((*keys, key))[:80]}"):
            if model is None:
                raise unknown("key", key, usual)
            _check_value(value, model)
            if (*keys, key) == ("signs",) and len(value.split()) != 4:
                raise DeckgenError('Give four signs with spaces between them, like "+ − × ÷".')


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
                raise unknown("placeholder", used, valid)
            raise DeckgenError(f"Unknown placeholder {quote(used)}. This text takes none.")
