"""Turns the page's address into options and a print run, without ever opening a path for it."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from deckgen.commands.palette import palette_as_file, palette_in
from deckgen.commands.preview import Preview
from deckgen.commands.uploads import Uploads, random_seed
from deckgen.core.errors import DeckgenError
from deckgen.core.reading import MEGABYTE
from deckgen.core.shell import command_line
from deckgen.options.settings import USUAL_FILE, merged
from deckgen.options.table import SPECS, Options, arguments, recorded_as, taken_by
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in_names, with_defaults
from deckgen.studio.follower import Follower

MOST_CARDS = 1000
LARGEST_UPLOAD = 10 * MEGABYTE

FIELDS = {name: SPECS[name] for name in taken_by("build") if not SPECS[name].is_path}

Query = MultiDict[str, str]

_PATHS = {"config", *(name for name, spec in SPECS.items() if spec.is_path)}


@dataclass(frozen=True)
class Workshop:
    """What the studio was started with. `instance` lets a page see that it was started again."""

    settings: Mapping[str, Any]
    follower: Follower | None
    beside_settings: bool
    instance: str = field(default_factory=secrets.token_hex)

    @classmethod
    def open(cls, settings: Mapping[str, Any]) -> "Workshop":
        usable = {
            name: value
            for name, value in settings.items()
            if name in (*FIELDS, *recorded_as("file"))
        }
        source = usable.pop("palette", None)
        return cls(usable, None if source is None else Follower(source), USUAL_FILE.is_file())

    @property
    def followed_palette(self) -> Palette | None:
        return self.follower.current.palette if self.follower else None

    @property
    def followed_text(self) -> str:
        """The colours that the studio was started with, as an address can hold them."""
        if not self.follower:
            return ""
        lines = (
            palette_as_file(Options(**self.settings), self.followed_palette).decode().splitlines()
        )
        return "\n".join(line.partition("  # ")[0] for line in lines if line and line[0] != "#")

    def options(self, query: Query) -> Options:
        options = Options(**merged(self.settings, typed_options(query)))
        if (options.count or 0) > MOST_CARDS:
            raise DeckgenError(
                f"The studio takes up to {MOST_CARDS} cards a deck. Ask for fewer.", "count"
            )
        return replace(options, seed=random_seed()) if options.seed.lower() == "random" else options

    def preview(self, options: Options) -> Preview:
        return Preview(options, Uploads(palette=self.followed_palette))

    def command(self, query: Query, seed: str) -> str:
        """The command that gives the same bytes, quoted for this system's shell."""
        if self.follower and query.get("palette") == self.followed_text:
            query = Query([item for item in query.items(multi=True) if item[0] != "palette"])
        options = replace(self.options(query), seed=seed)
        if self.follower and options.palette is None:
            options = replace(options, palette=self.follower.source)
        # It is all spelled out, so no settings may add to it.
        no_settings = ["--config", os.devnull] if self.beside_settings else []
        return command_line(["deckgen", "build", *arguments(options), *no_settings])


def typed_options(query: Query) -> dict[str, Any]:
    """Keys that are no options, such as those that links gather on the web, are ignored."""
    if _PATHS & query.keys():
        raise DeckgenError(
            "The address names a file, which the studio never opens. Remove that part."
        )
    typed: dict[str, Any] = {}
    for name in (name for name in FIELDS if name in query):
        values = [value for value in query.getlist(name) if value.strip()]
        typed[name] = values if FIELDS[name].repeats else values[-1] if values else None
    if typed.get("deck") == ["none"]:
        raise DeckgenError("Tick at least one game.", "deck")
    palette = typed.get("palette")
    if palette and palette.strip().lower() not in built_in_names():
        # Anything but a built-in's name is a palette's content, never the name of a file.
        content = palette_in(palette.encode(errors="replace")).palette
        del typed["palette"]
        return merged(as_options(with_defaults(content)), typed)
    return typed


def as_options(palette: Palette) -> dict[str, Any]:
    """What a palette says, as options that an address and a command can both hold."""
    return {
        "palette": DEFAULT,
        "colour": [f"{role}={value}" for role, value in palette.colours.items()],
        "colour_name": [f"{slot}={name}" for slot, name in palette.names.items()],
        "symbols": palette.symbols or None,
    }
