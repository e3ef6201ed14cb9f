"""What a command tells the user besides its result."""

from typing import NamedTuple


class Caution(NamedTuple):
    """A warning: the work was done, but may not be what the user wants. `option` would mend it."""

    text: str
    option: str | None = None

    def __str__(self) -> str:
        return f"Warning: {self.text}"


Note = str | Caution
