"""`deckgen palette`"""

import json
import sys
from typing import Any

import click

from deckgen.cli.console import print_notes
from deckgen.cli.flags import as_json, only_once, option_flags, request_from
from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Alternative, Notes, WarningNote
from deckgen.core.shell import command_line
from deckgen.options.table import options_for
from deckgen.palette.native import built_in, built_in_names, summary

_source = click.argument("source", metavar="[NAME|FILE|LIST]", required=False)
_EXIT_STATUS = {"good": 0, "weak": 1, "unplayable": 2}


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
    from deckgen.pipeline.palette_files import new_palette

    notes = Notes()
    path = new_palette(name, source, notes)
    print_notes(notes)
    command = command_line(["deckgen", "build", "--palette", str(path)])
    click.echo(f"Wrote {path}. Edit it, then run: {command}")


@palette.command(params=list(option_flags(options_for("palette check"))))
@_source
@as_json
def check(source: str | None, as_json: bool, **flags: Any) -> int:
    """Say who can tell the colours apart. Exits with 0 if good, 1 if weak, 2 if unplayable."""
    from deckgen.palette.verdict import judge

    request = request_from("palette check", _with_source(flags, source))
    verdict = judge(request.palette)
    print_notes(note for note in request.notes if isinstance(note, WarningNote) or not as_json)
    if as_json:
        click.echo(json.dumps(verdict.record()))
    else:
        click.echo("\n".join(verdict.lines()))
    return _EXIT_STATUS[verdict.report.verdict]


@palette.command(
    params=list(
        option_flags(("palette", "colour", "figure", "facing", "style", "finish", "symbols"))
    )
)
@_source
@click.option(
    "-o", "--output", metavar="PATH", default="output", help="A .png or .pdf file, or a folder."
)
def preview(source: str | None, output: str, **flags: Any) -> None:
    """Draw real cards as each kind of vision sees them."""
    from deckgen.pipeline.palette_files import save_preview

    request = request_from("build", _with_source(flags, source), reprints=False)
    saved = save_preview(request, output)
    print_notes([*saved.notes, f"Wrote {saved.path}."])


def _with_source(flags: dict[str, Any], source: str | None) -> dict[str, Any]:
    if source is not None and flags["palette"] is not None:
        fix = Alternative("palette")
        raise DeckgenError("Two palettes are given. Drop the first.", fixes=[fix])
    return flags if source is None else {**flags, "palette": source}
