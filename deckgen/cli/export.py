"""`deckgen export`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckgen.cli.console import progress_bar, say
from deckgen.cli.flags import DeckCommand, option_flags, options_from
from deckgen.core.errors import DeckgenError, choose
from deckgen.core.lengths import read_length
from deckgen.options.fields import whole
from deckgen.options.table import BUILDING

if TYPE_CHECKING:
    from deckgen.export.format import Format

_build_flags = option_flags(BUILDING, helps={"output": "The folder to write."})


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
    from deckgen.export.image_shops import DPI, DPI_RANGE, SHOPS
    from deckgen.export.images import drawings, images

    if choose("format", ending, ("png", "svg")) == "svg":
        if shop or dpi:
            raise DeckgenError("--for and --dpi are for PNGs. Drop them, or --format svg.")
        _run(drawings(), flags)
        return
    name = None if shop is None else choose("shop", shop, SHOPS)
    _run(images(name, DPI if dpi is None else whole("dpi", *DPI_RANGE)(dpi)), flags)


@export.command(cls=DeckCommand)
@click.option(
    "--icc", metavar="FILE", help="The shop's CMYK profile, to convert through and embed."
)
@_build_flags
def shop(icc: str | None, **flags: Any) -> None:
    """PDF/X-1a in CMYK, one card side to a page."""
    from deckgen.export.pdfx import shop

    _run(shop(None if icc is None else Path(icc)), flags)


@export.command(cls=DeckCommand)
@click.option("--base-url", metavar="URL", help="Where you will host the picture sheets.")
@_build_flags
def tts(base_url: str | None, **flags: Any) -> None:
    """Picture sheets and a saved object for Tabletop Simulator."""
    from deckgen.export.tabletop import tabletop

    _run(tabletop(base_url), flags)


@export.command(cls=DeckCommand)
@click.option("--corner-radius", metavar="LENGTH", default="0", help="Round the cards' corners.")
@click.option("--format", "ending", metavar="svg|dxf", default="svg", help="The kind of cut file.")
@_build_flags
def cut(corner_radius: str, ending: str, **flags: Any) -> None:
    """The printable sheets, and a file of cuts for each."""
    from deckgen.export.cut import cut

    _run(cut(read_length(corner_radius), choose("format", ending, ("svg", "dxf"))), flags)


def _run(form: "Format", flags: dict[str, Any]) -> None:
    from deckgen.export.format import export

    options = options_from(flags)
    with progress_bar() as progress:
        said = export(form, options, subfolder=flags["output"] is None, progress=progress)
    say(said)
