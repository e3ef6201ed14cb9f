"""What a command tells the user besides its result."""

from collections.abc import Callable, Iterable

from deckgen.core.fixes import Remedy, in_flags, worded


class Remark:
    """Something worth knowing, with the changes of options that it suggests."""

    def __init__(self, cause: str, *fixes: Remedy) -> None:
        self.cause, self.fixes = cause, fixes

    def worded(self, word: Callable[[Remedy], str] = in_flags) -> str:
        return worded(self.cause, self.fixes, word)

    def __str__(self) -> str:
        return self.worded()


class Caution(Remark):
    """A warning: the work was done, but may not be what the user wants."""

    def worded(self, word: Callable[[Remedy], str] = in_flags) -> str:
        return f"Warning: {super().worded(word)}"


Note = str | Remark  # Plain text suggests no option.


def distinct(notes: Iterable[Note]) -> list[Note]:
    return list({str(note): note for note in notes}.values())
