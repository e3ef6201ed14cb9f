"""`deckgen export`"""

from typing import Any

import click

from deckgen.cli.console import progress_bar, say
from deckgen.cli.flags import DeckCommand, option_flags, request_from
from deckgen.options.table import taken_by

_build_flags = option_flags(taken_by("build"), helps={"output": "The folder to write."})


@click.group()
def export() -> None:
    """Write a deck for a print shop, a virtual table or a cutting machine."""


@export.command(cls=DeckCommand)
@click.option(
    "--for",
    "shop",
    metavar="makeplayingcards|thegamecrafter",
    help="Use that shop's sizes and names.",
)
@click.option("--dpi", metavar="N", help="Dots per inch.  [default: 300]")
@click.option("--format", "ending", metavar="png|svg", default="png", help="SVG is art to edit.")
@_build_flags
def images(shop: str | None, dpi: str | None, ending: str, **flags: Any) -> None:
    """One PNG or SVG for each side of each card."""

    _run("images", flags, shop=shop, dpi=dpi, format=ending)


@export.command(cls=DeckCommand)
@click.option(
    "--icc", metavar="FILE", help="The shop's CMYK profile, to convert through and embed."
)
@_build_flags
def shop(icc: str | None, **flags: Any) -> None:
    """PDF/X-1a in CMYK, one card side to a page."""
    _run("shop", flags, icc=icc)


@export.command(cls=DeckCommand)
@click.option("--base-url", metavar="URL", help="Where you will host the picture sheets.")
@_build_flags
def tts(base_url: str | None, **flags: Any) -> None:
    """Picture sheets and a saved object for Tabletop Simulator."""
    _run("tts", flags, base_url=base_url)


@export.command(cls=DeckCommand)
@click.option("--corner-radius", metavar="LENGTH", default="0", help="Round the cards' corners.")
@click.option("--format", "ending", metavar="svg|dxf", default="svg", help="The kind of cut file.")
@_build_flags
def cut(corner_radius: str, ending: str, **flags: Any) -> None:
    """The printable sheets, and a file of cuts for each."""
    _run("cut", flags, corner_radius=corner_radius, format=ending)


def _run(kind: str, flags: dict[str, Any], **choices: Any) -> None:
    from deckgen.commands.deck import Deck

    request = request_from("export", flags)
    with progress_bar() as progress:
        done = Deck(request, progress=progress).export(kind, flags["output"], **choices)
    say([*done.notes, f"Wrote {len(done.files)} files to {done.folder}.", *done.advice])
