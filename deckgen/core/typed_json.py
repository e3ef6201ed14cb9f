"""Typed access to parsed JSON, which anyone may have edited."""

import math
from typing import Any, TypeVar

from deckgen.core.errors import DeckgenError, quote

Value = TypeVar("Value")

_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def member(record: object, key: str, kind: type[Value]) -> Value:
    """The value under `key`, which must be of that kind."""
    if not isinstance(record, dict) or key not in record:
        raise DeckgenError(f'"{key}" is missing. Add it, as {_KINDS[kind]}.')
    value: Any = record[key]
    # JSON has one kind of number, and tools write 1 for 1.0 and the reverse.
    if kind is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    elif kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        raise DeckgenError(f'"{key}" is {quote(value)}. Make it {_KINDS[kind]}.')
    return value
