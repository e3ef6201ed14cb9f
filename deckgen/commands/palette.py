"""Reading, judging and writing palettes."""

from pathlib import Path
from typing import TYPE_CHECKING

from deckgen.core.errors import blame
from deckgen.core.notes import Note
from deckgen.core.writing import expanded, write_new_file
from deckgen.games.roles import palette_file, with_known_roles
from deckgen.games.table import BACKS_BY_GAME
from deckgen.options.table import Options
from deckgen.palette.completion import complete
from deckgen.palette.load import load_palette, read_palette
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import DEFAULT
from deckgen.palette.tones import WHITE
from deckgen.pipeline.palette_notes import vet
from deckgen.pipeline.request import Uploads, request_of
from deckgen.pipeline.theme import choose_palette

if TYPE_CHECKING:
    from deckgen.palette.verdict import Verdict

_COLOURING = ("palette", "colour", "colour_name", "symbols", "finish")


def new_palette(name: str, source: str | None) -> tuple[Path, list[Note]]:
    sourced = with_known_roles(load_palette(DEFAULT if source is None else source))
    path = expanded(name if name.lower().endswith(".toml") else f"{name}.toml")
    write_new_file(path, palette_file(sourced.palette))
    return path, list(sourced.notes)


def playable_palette(source: str, notes: list[Note]) -> Palette:
    sourced = with_known_roles(load_palette(source))
    vet(sourced)
    notes += sourced.notes
    return sourced.palette


def palette_in(data: bytes, name: str = "", background: str = WHITE) -> SourcedPalette:
    """What a file's content brings, playable or not."""
    with blame("palette"):
        return with_known_roles(read_palette(data, name, background))


def chosen_palette(options: Options, usual: Palette | None = None) -> SourcedPalette:
    """What the options ask for, playable or not. No other option can spoil the answer."""
    colouring = Options(**{name: getattr(options, name) for name in _COLOURING})
    return choose_palette(request_of(colouring, Uploads(palette=usual)))


def whole_palette(options: Options, usual: Palette | None = None) -> Palette:
    """With all that deckgen would choose for the rest."""
    return complete(chosen_palette(options, usual).palette, BACKS_BY_GAME, options.finish != "bold")


def palette_as_file(options: Options, usual: Palette | None = None) -> bytes:
    return palette_file(chosen_palette(options, usual).palette)


def judge_palette(options: Options, usual: Palette | None = None) -> "Verdict":
    from deckgen.palette.verdict import judge

    return judge(chosen_palette(options, usual))
