"""The result of a build."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Built:
    """What a build wrote. `notes` are warnings and choices made; `advice` is how to print."""

    pdf: Path
    deck_file: Path
    seed: str
    cards: int
    pages: int
    sheets: int
    notes: tuple[str, ...]
    advice: tuple[str, ...]
