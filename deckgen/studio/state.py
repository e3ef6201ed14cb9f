"""Turns the page's address into a job, without ever touching a path."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from werkzeug.datastructures import MultiDict

from deckgen.core.errors import DeckgenError, blame, unknown
from deckgen.core.shell import command_line
from deckgen.palette.load import read_palette
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in, built_in_names
from deckgen.pipeline.options import COLOURING, FILES, SPECS, Options, arguments
from deckgen.pipeline.print_run import PrintRun, prepare, random_seed
from deckgen.pipeline.settings import USUAL_FILE, merged
from deckgen.pipeline.styling import choose_look
from deckgen.studio.follower import Follower
from deckgen.theme.theme import Look

MOST_CARDS = 1000

FIELDS = {name: spec for name, spec in SPECS.items() if spec.group != FILES}
VIEWING = ("view", "vision", "page")

_prepare = lru_cache(maxsize=8)(prepare)


@dataclass(frozen=True)
class Workshop:
    """What the studio was started with: the settings, and the palette to follow."""

    settings: Mapping[str, Any]
    follower: Follower | None
    beside_settings: bool

    @classmethod
    def open(cls, settings: Mapping[str, Any]) -> "Workshop":
        usable = {name: value for name, value in settings.items() if name in FIELDS}
        source = usable.pop("palette", None)
        return cls(usable, None if source is None else Follower(source), USUAL_FILE.is_file())

    @property
    def followed_look(self) -> Look | None:
        return self.follower.current.look if self.follower else None

    def options(self, query: MultiDict[str, str]) -> Options:
        typed: dict[str, Any] = {}
        for name in query.keys() - VIEWING:
            if name not in FIELDS:
                raise unknown("option in the address", name, (*FIELDS, *VIEWING))
            values = [value for value in query.getlist(name) if value.strip()]
            typed[name] = values if FIELDS[name].repeats else values[-1] if values else None
        palette = typed.get("palette")
        if palette and palette.strip().lower() not in built_in_names():
            # Anything but a built-in's name is a palette's content, never the name of a file.
            with blame("palette"):
                content = as_options(read_palette(palette.encode(errors="replace")).palette)
            typed = merged(
                content, {name: value for name, value in typed.items() if name != "palette"}
            )
        options = Options(**merged(self.settings, typed))
        if (options.count or 0) > MOST_CARDS:
            raise DeckgenError(
                f"The studio takes up to {MOST_CARDS} cards a deck. Use deckgen build for more.",
                "count",
            )
        return replace(options, seed=random_seed()) if options.seed.lower() == "random" else options

    def run(self, options: Options) -> PrintRun:
        """The cards are kept from the last time, so that a change of colour only redraws."""
        dealt = _prepare(replace(options, **dict.fromkeys(COLOURING)))  # type: ignore[arg-type]
        look, notes = choose_look(options, self.followed_look)
        return PrintRun(options, replace(dealt.record, look=look), [*dealt.notes, *notes])

    def command(self, options: Options) -> str:
        """The command that gives the same bytes, quoted for this system's shell."""
        if self.follower and options.palette is None:
            options = replace(options, palette=self.follower.source)
        words = ["deckgen", "build", *arguments(options)]
        if self.beside_settings:
            words += [
                "--config",
                os.devnull,
            ]  # It is all spelled out, so no settings may add to it.
        return command_line(words)


def as_options(palette: Palette) -> dict[str, Any]:
    """A palette as changes to the default, which an address and a command can both hold."""
    usual = built_in(DEFAULT)
    return {
        "palette": DEFAULT,
        "colour": [
            f"{role}={value}" for role, value in palette.colours.items() if value != usual[role]
        ],
        "colour_name": [f"{slot}={name}" for slot, name in palette.names.items() if name != slot],
        "symbols": palette.symbols or None,
    }
