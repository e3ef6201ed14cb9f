"""Turns the page's address into a print run, without ever touching a path."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from werkzeug.datastructures import MultiDict

from deckgen.core.errors import DeckgenError, blame, unknown
from deckgen.core.shell import command_line
from deckgen.games.game import AnyCard
from deckgen.games.table import BACKS_BY_GAME
from deckgen.palette.completion import complete
from deckgen.palette.load import read_palette
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import DEFAULT, built_in, built_in_names
from deckgen.pipeline.dealing import audited_cards
from deckgen.pipeline.options import (
    COLOURING,
    EDITION,
    FILES,
    OWN,
    SPECS,
    WORKSHEETS,
    Options,
    arguments,
)
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import random_seed, request_of
from deckgen.pipeline.roles import with_known_roles
from deckgen.pipeline.settings import USUAL_FILE, merged
from deckgen.pipeline.styling import choose_palette, choose_theme
from deckgen.studio.follower import Follower

MOST_CARDS = 1000

FIELDS = {name: spec for name, spec in SPECS.items() if spec.group not in (FILES, OWN, WORKSHEETS)}
VIEWING = ("view", "vision", "page")


@lru_cache(maxsize=8)
def _cards(options: Options) -> Sequence[AnyCard]:
    return audited_cards(request_of(options))


@dataclass(frozen=True)
class Workshop:
    """What the studio was started with: the settings, and the palette to follow."""

    settings: Mapping[str, Any]
    follower: Follower | None
    beside_settings: bool

    @classmethod
    def open(cls, settings: Mapping[str, Any]) -> "Workshop":
        usable = {name: value for name, value in settings.items() if name in (*FIELDS, *EDITION)}
        source = usable.pop("palette", None)
        return cls(usable, None if source is None else Follower(source), USUAL_FILE.is_file())

    @property
    def followed_palette(self) -> Palette | None:
        return self.follower.current.palette if self.follower else None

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
                content = as_options(
                    with_known_roles(read_palette(palette.encode(errors="replace"))).palette
                )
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
        request = request_of(options)
        theme, notes = choose_theme(request, self.followed_palette)
        uncoloured = replace(options, **dict.fromkeys(COLOURING))  # type: ignore[arg-type]
        return PrintRun(request, _cards(uncoloured), theme, notes)

    def palette(self, options: Options) -> SourcedPalette:
        return choose_palette(request_of(options), self.followed_palette)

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
    usual, whole = complete(built_in(DEFAULT), BACKS_BY_GAME), complete(palette, BACKS_BY_GAME)
    return {
        "palette": DEFAULT,
        "colour": [
            f"{role}={value}" for role, value in whole.colours.items() if value != usual[role]
        ],
        "colour_name": [f"{slot}={name}" for slot, name in palette.names.items()],
        "symbols": palette.symbols or None,
    }
