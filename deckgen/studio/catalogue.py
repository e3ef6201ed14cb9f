"""Translates the page. A catalogue maps each English text to a language's, as gettext's do."""

import re
import tomllib
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from deckgen.text.words import load_words

LANGUAGES = {"en": "English", "de": "Deutsch", "hu": "Magyar"}

_NUMBERS = r"(\d+(?:(?:-|, )\d+)*)"  # What {n} matches.

language = ContextVar("language", default="en")  # That of the request being answered.


@cache
def catalogue(code: str) -> dict[str, dict[str, str]]:
    """Return the texts of the `page` itself, and the `messages` that come from elsewhere."""
    if code == "en":
        return {"page": {}, "messages": {}}
    tables = tomllib.loads(
        files(__package__).joinpath(f"catalogues/{code}.toml").read_text("utf-8")
    )
    colours = load_words(code).texts["colours"]
    return {name: colours | texts for name, texts in tables.items()}


def gettext(text: str, *values: object) -> str:
    """Translate one of the page's own texts, and put the values in place of each {}."""
    return catalogue(language.get())["page"].get(text, text).format(*values)


def translate(message: str) -> str:
    """Translate a finished English message, by the catalogue's text that it was formatted from.

    The values in it are translated in turn, unless they are quoted. So the rest of deckgen can
    write its messages as plain f-strings.
    """
    return _translate(str(message), language.get())


class _Value(NamedTuple):
    """A value in a message. `{:english}` keeps it as it is, for the user to type."""

    english: str
    code: str

    def __format__(self, spec: str) -> str:
        return self.english if spec else _translate(self.english, self.code)


@lru_cache(maxsize=4096)
def _translate(message: str, code: str) -> str:
    if message in (texts := catalogue(code)["messages"]):
        return texts[message]
    if re.fullmatch(r"""'[^']*'|"[^"]*"|“[^”]*”""", message):
        return message
    for text, pieces in _templates(code):
        # A sentence may follow a file's name, but is never split at a word such as "or".
        is_apt = not message.endswith(".") or "." in text or ": " in text
        if is_apt and all(piece in message for piece in pieces):
            pattern = re.escape(text).replace(r"\{\}", "(.*?)").replace(r"\{n\}", _NUMBERS)
            if match := re.fullmatch(pattern, message):
                return texts[text].format(*(_Value(value, code) for value in match.groups()))
    return message


@cache
def _templates(code: str) -> list[tuple[str, list[str]]]:
    """Return the texts that take values, each also split at them. The most specific come first."""
    split = {text: re.split(r"\{n?\}", text) for text in catalogue(code)["messages"]}
    templates = [(text, pieces) for text, pieces in split.items() if len(pieces) > 1]
    return sorted(templates, key=lambda template: -len("".join(template[1])))
