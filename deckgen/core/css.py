"""Resolves the variables of CSS, SCSS and LESS."""

from collections.abc import Callable, Sequence
from typing import Any

CssTokens = Sequence[Any]  # As tinycss2 gives them.

_MAX_CHARS = 200  # Variables that name each other could otherwise grow without end.


class VariableResolver:
    """Writes values out with the variables that they refer to.

    `lookup` returns a variable's value, or no tokens if it is not declared.
    """

    def __init__(self, lookup: Callable[[str], CssTokens]) -> None:
        self._lookup = lookup
        self._resolved: dict[str, str] = {}

    def text(self, tokens: CssTokens) -> str:
        parts: list[str] = []
        for token in tokens:
            if token.type == "function" and token.lower_name == "var":
                name, _, fallback = self.text(token.arguments).partition(",")
                parts.append(self._value(name.strip()) or fallback or f"var({name})")
            elif token.type == "function":
                parts.append(f"{token.name}({self.text(token.arguments)})")
            elif token.type == "at-keyword":
                parts.append(self._value(f"@{token.value}") or token.serialize())
            elif token.type == "ident" and parts[-1:] == ["$"]:
                parts[-1] = self._value(f"${token.value}") or f"${token.value}"
            elif token.type != "error":
                parts.append(token.serialize())
        return " ".join("".join(parts).split())[:_MAX_CHARS]

    def _value(self, name: str) -> str:
        if name not in self._resolved:
            self._resolved[name] = ""  # Until it is resolved, so that a cycle of references ends.
            self._resolved[name] = self.text(self._lookup(name))
        return self._resolved[name]
