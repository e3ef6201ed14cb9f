"""Every word on the pages, in one language."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from deckgen.core.errors import blame
from deckgen.core.reading import composed, decode, parse_toml
from deckgen.core.templates import template_bytes, template_names
from deckgen.draw.fonts import BOLD


def languages() -> list[str]:
    return template_names("text")


_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Words:
    """Looks texts up by dotted key, such as `sheet.seed`, and fills in their {placeholders}."""

    def __init__(self, texts: dict[str, Any], plural: Callable[[int], str] | None = None) -> None:
        """`plural` gives a number's form, such as `few`, in a language with more than two."""
        self.texts = texts
        self._plural = plural

    def __call__(self, key: str, **values: object) -> str:
        return _filled(self._find(key), values)

    def each(self, key: str, **values: object) -> list[str]:
        return [_filled(text, values) for text in self._find(key)]

    def counted(self, key: str, count: int) -> str:
        forms = self._find(key)
        form = self._plural(count) if self._plural else "one" if count == 1 else "other"
        return _filled(forms.get(form, forms["other"]), {"count": count})

    def colour(self, name: str) -> str:
        """A common colour word is translated; any other name is the designer's own, and stays."""
        return str(self._find("colours").get(name, name))

    def variant(self, name: str) -> "Words":
        """The same words, with those under `[variants.NAME]` in place of the usual ones."""
        return Words(overlaid(self.texts, self.texts["variants"].get(name, {})), self._plural)

    def _find(self, key: str) -> Any:
        found = self.texts
        for part in key.split("."):
            found = found[part]
        return found


def _filled(text: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, with which a text could reach into its values."""
    return _PLACEHOLDER.sub(lambda name: str(values[name[1]]), text.replace("**", BOLD))


def leaves(
    texts: Mapping[str, Any], keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each text or list of texts, with the keys that lead to it."""
    for key, value in texts.items():
        if isinstance(value, dict):
            yield from leaves(value, (*keys, key))
        else:
            yield (*keys, key), value


def overlaid(texts: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(texts)
    for key, value in changes.items():
        result[key] = overlaid(texts.get(key, {}), value) if isinstance(value, dict) else value
    return result


@cache
def load_words(language: str) -> Words:
    with blame("lang", f"{language}.toml"):
        return Words(parse_toml(composed(decode(template_bytes("text", language)))))
