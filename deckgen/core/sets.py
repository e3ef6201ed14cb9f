"""Which boxes of one seed are wanted."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, quote


class Sets(NamedTuple):
    first: str = "A"
    last: str = "A"

    @property
    def up_to_last(self) -> str:
        """The letters from A on."""
        return ascii_uppercase[: ascii_uppercase.index(self.last) + 1]

    def __str__(self) -> str:
        """As `--set` takes them."""
        return self.first if self.first == self.last else f"{self.first}-{self.last}"


def read_sets(text: str) -> Sets:
    match = re.fullmatch(r"([A-Z])(?: *(?:-|–|\.\.) *([A-Z]))?", text.strip().upper())
    if not match:
        raise DeckgenError(
            f"{quote(text)} names no set. Give a letter such as B, or a range such as A-G."
        )
    return Sets(*sorted((match[1], match[2] or match[1])))
