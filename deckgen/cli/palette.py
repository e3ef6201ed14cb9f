"""`deckgen palette`"""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from deckgen.cli.console import say
from deckgen.cli.flags import as_json, only_once, option_flags, settings_from
from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.shell import command_line
from deckgen.core.writing import expanded, write_new_file
from deckgen.games.roles import palette_file, with_known_roles
from deckgen.options.table import Options
from deckgen.palette.load import load_palette
from deckgen.palette.native import DEFAULT, built_in, built_in_names, summary

if TYPE_CHECKING:
    from deckgen.pipeline.request import Request

_source = click.argument("source", metavar="[NAME|FILE|LIST]", required=False)
_STATUS = {"good": 0, "weak": 1, "unplayable": 2}


@click.group()
def palette() -> None:
    """List, create, check and preview palettes."""


@palette.command("list")
def list_() -> None:
    """List the built-in palettes."""
    for name in built_in_names():
        swatches = " ".join(_swatch(built_in(name)[slot]) for slot in SLOTS)
        click.echo(f"{name:<16} {swatches}  {summary(name)}")


def _swatch(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return click.style("   ", bg=(red, green, blue)) if sys.stdout.isatty() else colour


@palette.command()
@click.argument("name")
@click.option(
    "--from",
    "source",
    metavar="NAME|FILE|LIST",
    multiple=True,
    callback=only_once,
    help="Colours to start from.",
)
def new(name: str, source: str | None) -> None:
    """Write NAME.toml, a palette to edit. It overwrites nothing."""
    sourced = with_known_roles(load_palette(DEFAULT if source is None else source))
    path = expanded(name if name.lower().endswith(".toml") else f"{name}.toml")
    write_new_file(path, palette_file(sourced.palette))
    say(sourced.notes)
    command = command_line(["deckgen", "build", "--palette", str(path)])
    click.echo(f"Wrote {path}. Edit it, then run: {command}")


@palette.command()
@_source
@option_flags(("palette", "colour", "colour_name", "symbols"))
@as_json
def check(source: str | None, as_json: bool, **flags: Any) -> int:
    """Say who can tell the colours apart. Exits with 0 if good, 1 if weak, 2 if unplayable."""
    from deckgen.palette.verdict import judge
    from deckgen.pipeline.theme import choose_palette

    sourced = choose_palette(_request(source, flags))
    verdict = judge(sourced)
    if as_json:
        click.echo(json.dumps(verdict.record()))
    else:
        click.echo("\n".join(verdict.lines()))
    return _STATUS[verdict.report.verdict]


@palette.command()
@_source
@option_flags(("palette", "colour", "style", "finish", "symbols"))
@click.option(
    "-o", "--output", metavar="PATH", default="output", help="A .png or .pdf file, or a folder."
)
def preview(source: str | None, output: str, **flags: Any) -> None:
    """Draw real cards as each kind of vision sees them."""
    from deckgen.commands.palette_preview import palette_preview
    from deckgen.draw.raster import png_bytes, rasterise
    from deckgen.pipeline.theme import choose_palette, theme_with
    from deckgen.record.archive import replace_own

    path = expanded(output)
    if path.suffix.lower() not in (".png", ".pdf"):
        if path.suffix and not path.is_dir():
            raise DeckgenError(f"A preview cannot be a {path.suffix} file. Use .png or .pdf.")
        path /= "palette-preview.png"
    request = _request(source, flags)
    sourced = choose_palette(request)
    data = palette_preview(theme_with(sourced.palette, request))
    if path.suffix.lower() == ".png":
        data = png_bytes(next(rasterise(data, dpi=96)))
    say(replace_own(path.parent, {path.name: data}))
    say([*sourced.notes, f"Wrote {path}."])


def _request(source: str | None, flags: dict[str, Any]) -> "Request":
    from deckgen.pipeline.request import request_of

    if source is not None and flags["palette"] is not None:
        raise DeckgenError("Two palettes are given. Drop --palette, or the one before it.")
    settings = settings_from(flags if source is None else {**flags, "palette": source}, aside=True)
    return request_of(Options(**settings))
