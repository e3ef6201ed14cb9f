"""A user's texts, which are checked and then override a language's."""

import copy
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from deckgen.core.errors import DeckgenError, error_context, quote, unknown_name
from deckgen.core.i18n import N_, _, join_and
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import UserFile, decode, find_line, parse_toml, to_nfc
from deckgen.text.words import Words, is_mostly_rtl, leaves, merge_texts

if TYPE_CHECKING:
    from babel import Locale

_MAX_TEXT_LENGTH = 1000

# Earlier releases printed these passages, so a translator's file may have them.
RETIRED_KEYS = (
    "rules.house",
    "rules.house-note",
    "rules.house-rule",
    "rules.more-examples",
    "rules.together-heading",
    "point-up.contents",
    "point-up.contents-scattered",
    "point-up.deck.4-equal",
    "stop.stakes",
    "stop.short",
    "stop.short-heading",
    "stop.examples.all-combined",
)
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


def load_user_words(
    file: UserFile, base: Words, credits: Mapping[str, Sequence[str]], notes: Notes
) -> Words:
    """Override `base` with a user's file. `credits` has the names that each credit must keep."""
    with error_context("text", file.name):
        source = to_nfc(decode(file.data, file.name, notes))
        # No-break spaces matter in a text, so they are taken for blanks only if all else fails.
        try:
            changes = tomllib.loads(source)
        except (ValueError, RecursionError):
            changes = parse_toml(source)
        locale = _parse_locale(changes.pop("code")) if "code" in changes else None
        _check_table(changes, base.texts, (), source)
    given = {keys for keys, _text in leaves(changes)}
    texts = merge_texts(_drop_stale(base.texts, given), _normalise_whitespace(changes))
    notes.add(*_keep_credits(texts, base, credits))
    words = replace(base, texts=texts, source=file.name, given=frozenset(map(".".join, given)))
    if not locale:
        return replace(words, rtl=is_mostly_rtl(changes))
    code = "-".join(filter(None, (locale.language, locale.script, locale.territory)))
    return replace(words, code=code, rtl=locale.text_direction == "rtl")


def _normalise_whitespace(value: Any) -> Any:
    """Replace tabs and line breaks in every text with a space."""
    if isinstance(value, dict):
        return {key: _normalise_whitespace(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_normalise_whitespace, value))
    return re.sub(r" *[\t\n\r][\t\n\r ]*", " ", value)


def _keep_credits(
    texts: dict[str, Any], base: Words, credits: Mapping[str, Sequence[str]]
) -> Iterator[Note]:
    """Append the default credit to one that has lost its names."""
    for key, names in credits.items():
        table, default = texts[key], base(f"{key}.credit")
        missing = [name for name in names if name not in " ".join(table["credit"].split())]
        if missing or not table["credit"].strip():
            table["credit"] = f"{table['credit']} {default}".strip()
        if missing:
            note = N_("{table}.credit lacks {names}, so the usual one follows it.")
            yield _(note, table=key, names=join_and(missing))


def _drop_stale(texts: dict[str, Any], given: set[tuple[str, ...]]) -> dict[str, Any]:
    """Drop the variants of each changed text, and the singular of each changed plural."""
    texts = copy.deepcopy(texts)
    for keys, _text in list(leaves(texts)):
        in_variant = keys[0] == "variants" and keys[2:] in given
        if in_variant or (keys[-1] == "one" and (*keys[:-1], "other") in given):
            del reduce(dict.__getitem__, keys[:-1], texts)[keys[-1]]
    return texts


def _parse_locale(code: object) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(str(code).replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        cause = _('{code} is no language\'s code. Write it like code = "fr".', code=quote(code))
        raise DeckgenError(cause) from None


def _check_table(
    changes: dict[str, Any], defaults: dict[str, Any], keys: tuple[str, ...], source: str
) -> None:
    for key, value in list(changes.items()):
        if ".".join((*keys, key)) in RETIRED_KEYS:
            del changes[key]
            continue
        default = defaults.get(key)
        if keys == ("colours",):
            default = ""  # A palette may have names of its own.
        elif "other" in defaults and key in _PLURAL_FORMS:
            default = defaults["other"]
        if isinstance(default, dict) and isinstance(value, dict):
            _check_table(value, default, (*keys, key), source)
            continue
        try:
            if default is None:
                raise unknown_name(N_("key"), key, defaults)
            _check_value(value, default)
            if (*keys, key) == ("signs",) and len(value.split()) != 4:
                raise DeckgenError(_('Give four signs with spaces between them, like "+ − × ÷".'))
        except DeckgenError:  # The line is slow to find, so only a mistake looks for it.
            line, dotted_key = find_line(source, *keys[-1:], key), ".".join((*keys, key))
            with error_context(place=f"{line}, {dotted_key[:80]}"):
                raise


def _check_value(value: Any, default: Any) -> None:
    causes: dict[type, str] = {
        str: N_("{value} will not do. Give a text in quotes."),
        list: N_("{value} will not do. Give a list of texts."),
        dict: N_("{value} will not do. Give a table, with keys below it."),
    }
    texts = value if isinstance(value, list) else [value]
    if type(value) is not type(default) or not all(isinstance(text, str) for text in texts):
        raise DeckgenError(_(causes[type(default)], value=quote(value)))
    if not 1 <= len(texts) <= 20 or max(map(len, texts)) > _MAX_TEXT_LENGTH:
        cause = _("Give 1 to 20 texts, of at most {most} characters each.", most=_MAX_TEXT_LENGTH)
        raise DeckgenError(cause)
    valid = sorted(set(re.findall(r"\{\w+\}", str(default))))
    for used in re.findall(r"\{[^{}]*\}?|\}", " ".join(texts)):
        if used not in valid:
            if valid:
                raise unknown_name(N_("placeholder"), used, valid)
            cause = _("Unknown placeholder {name}. This text takes none.", name=quote(used))
            raise DeckgenError(cause)
