"""Translates the page. A catalogue maps each English text to a language's, as gettext's do."""

import re
import tomllib
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.resources import files

from deckgen.text.words import load_words

LANGUAGES = {"en": "English", "de": "Deutsch", "hu": "Magyar"}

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


@lru_cache(maxsize=4096)
def _translate(message: str, code: str) -> str:
    if message in (texts := catalogue(code)["messages"]):
        return texts[message]
    if re.fullmatch(r"""'[^']*'|"[^"]*"|“[^”]*”""", message):
        return message
    for pieces, translation in _templates(code):
        if all(piece in message for piece in pieces) and (
            match := re.fullmatch("(.*?)".join(map(re.escape, pieces)), message)
        ):
            return translation.format(*(_translate(value, code) for value in match.groups()))
    return message


@cache
def _templates(code: str) -> list[tuple[list[str], str]]:
    """Return the texts that take values, split at them. The most specific come first."""
    texts = catalogue(code)["messages"]
    split = [(text.split("{}"), texts[text]) for text in texts if "{}" in text]
    return sorted(split, key=lambda template: -len("".join(template[0])))
