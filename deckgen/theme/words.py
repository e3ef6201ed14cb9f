"""Every word on the pages, in one language."""

from functools import cache
from typing import Any

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.reading import composed, decode, parse_toml
from deckgen.core.templates import template_bytes, template_names

# Templates mark bold with **. It becomes a control character before any value is filled in,
# so that asterisks in a user's text stay asterisks.
BOLD = "\x01"


def languages() -> list[str]:
    return template_names("text")


class Words:
    """Looks texts up by dotted key, such as `sheet.seed`, and fills in their {placeholders}."""

    def __init__(self, language: str, texts: dict[str, Any]) -> None:
        self.language = language
        self.texts = texts

    def __call__(self, key: str, **values: object) -> str:
        return self._fill(key, self._find(key), values)

    def each(self, key: str, **values: object) -> list[str]:
        return [self._fill(key, text, values) for text in self._find(key)]

    def counted(self, key: str, count: int) -> str:
        return self(f"{key}.{'one' if count == 1 else 'other'}", count=count)

    def colour(self, name: str) -> str:
        """A common colour word is translated; any other name is the designer's own, and stays."""
        return str(self._find("colours").get(name, name))

    def variant(self, name: str) -> "Words":
        """The same words, with those under `[variants.NAME]` in place of the usual ones."""
        return Words(self.language, overlaid(self.texts, self._find(f"variants.{name}")))

    def _find(self, key: str) -> Any:
        found = self.texts
        for part in key.split("."):
            if part not in found:
                raise DeckgenError(f"{self.language}.toml lacks {key}. Add it, as in en.toml.")
            found = found[part]
        return found

    def _fill(self, key: str, text: str, values: dict[str, object]) -> str:
        try:
            return text.replace("**", BOLD).format_map(values)
        except (KeyError, ValueError) as error:
            raise DeckgenError(
                f"{self.language}.toml has a bad placeholder in {key} ({error}). "
                "Use those of en.toml."
            ) from None


def overlaid(texts: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(texts)
    for key, value in changes.items():
        result[key] = overlaid(texts.get(key, {}), value) if isinstance(value, dict) else value
    return result


@cache
def load_words(language: str) -> Words:
    with blame("lang", f"{language}.toml"):
        return Words(language, parse_toml(composed(decode(template_bytes("text", language)))))
