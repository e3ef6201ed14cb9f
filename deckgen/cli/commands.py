"""The commands. Each imports reportlab, shapely or Flask only when it runs."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from deckgen.cli.console import print_notes, progress_bar, save_handout
from deckgen.cli.flags import (
    DeckCommand,
    as_json,
    last_given,
    option_flags,
    request_from,
    settings_from,
)
from deckgen.core.errors import plural
from deckgen.core.writing import output_path
from deckgen.games.table import DEFAULT_DECK, DIFFICULTIES, SHELF_NAMES, catalogue
from deckgen.options.settings import DEFAULT_FILE
from deckgen.options.table import Options, options_for

_EXAMPLES = """\
Examples:
  deckgen build
  deckgen build starter --figure fish --paper letter
  deckgen build all --box --title "Anna's games"
  deckgen build --from output/all.pdf --only 16v-07
"""

_PALETTE_HELP = "The palette to open with. A file is followed as you save it."

_EXPORT_HELPS = {"output": "The folder to write."}
_FIRST_OPTIONS = (
    ("--paper letter", "Print on US Letter. The default is A4."),
    ("--figure NAME|FILE", "fish, monster, ladybird, or a drawing of yours."),
    ("--box", "Add a box, and a leaflet that fits in it."),
    ("--seed TEXT", "Any other word deals other cards."),
    ("--difficulty LEVEL", f"{', '.join(DIFFICULTIES)}."),
    ("--lang CODE", "Pages in German (de) or Hungarian (hu)."),
    ("--layout fold", "For a printer that prints only one side."),
    ("-o PATH", "The PDF or the folder to write."),
    ("--help", "Show every option."),
)


def _show_short_help(context: click.Context, flag: click.Parameter, is_given: bool) -> None:
    if not is_given:
        return
    formatter = context.make_formatter()
    formatter.write_usage(context.command_path, "[DECK]... [OPTIONS]")
    formatter.write(f"\n{_EXAMPLES}")
    with formatter.section("Decks"):
        names = {deck: f"{deck}, {name}" for name, deck in SHELF_NAMES.items()}
        formatter.write_dl(
            [(names.get(each.name, each.name), each.summary) for each in catalogue()]
        )
    with formatter.section("Options"):
        formatter.write_dl(_FIRST_OPTIONS)
    click.echo(formatter.getvalue(), nl=False)
    context.exit()


@click.command(cls=DeckCommand, like="build", epilog=f"\b\n{_EXAMPLES}")
@click.help_option("-h", callback=_show_short_help, help="Show the main options on one screen.")
def build(**flags: Any) -> None:
    """Write a print-ready PDF with rules, and its deck file."""
    from deckgen.pipeline.build import build

    request = request_from("build", flags)
    with progress_bar() as progress:
        built = build(request, progress).save()
    print_notes(built.notes)
    size = f"{plural(built.cards, 'card')}, {plural(built.pages, 'page')}"
    paper, beside = plural(built.sheets, "sheet"), built.deck_file.name
    click.echo(f"Wrote {built.pdf}: {size}, {paper} of paper. Beside it, {beside} lists the cards.")
    print_notes([" ".join(built.advice[:2]), *built.advice[2:]])  # The first two are short.


@click.command(cls=DeckCommand, like="worksheet")
def worksheet(**flags: Any) -> None:
    """Write a different worksheet for each child, and an answer key."""
    from deckgen.class_list.read import UnconfirmedListError
    from deckgen.cli.confirm import confirm_class
    from deckgen.pipeline.lessons import compose_worksheets

    request = request_from("worksheet", flags)
    try:
        save_handout(compose_worksheets, request)
    except UnconfirmedListError as question:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            raise
        changes = confirm_class(question, request.deal.difficulty)
        save_handout(compose_worksheets, request.with_options(**changes))


@click.command(cls=DeckCommand, like="slides")
def slides(**flags: Any) -> None:
    """Write slides of puzzles and their answers, for a projector."""
    from deckgen.pipeline.lessons import compose_slides

    save_handout(compose_slides, request_from("slides", flags))


@click.command(params=list(option_flags(options_for("calibrate"))))
def calibrate(**flags: Any) -> None:
    """Write a sheet that lines up your printer's backs."""
    from deckgen.pipeline.calibrate import compose_calibration

    save_handout(compose_calibration, request_from("calibrate", flags))


@click.command()
def decks() -> None:
    """List the decks."""
    for name, cards, summary, _ in catalogue():
        suffix = " (the default)" if name == DEFAULT_DECK else ""
        click.echo(f"{name:<10} {cards:>3} cards  {summary}{suffix}")


@click.command()
@click.argument("deck_file", metavar="FILE")
@as_json
def check(deck_file: str, as_json: bool) -> int:
    """Audit a PDF or deck file, and say how fair it is. Exits with 1 if a card is illegal."""
    from deckgen.pipeline.check import check

    checked = check(deck_file)
    print_notes(checked.notes)
    if as_json:
        answer = {
            "legal": checked.legal,
            "fair": checked.fair,
            "cards": checked.cards,
            "illegal": [{"id": key, "reasons": why} for key, why in checked.illegal.items()],
            "fairness": {
                deck: [{**tally._asdict(), "fair": tally.fair} for tally in tallies]
                for deck, tallies in checked.fairness.items()
            },
            "hints": {
                deck: [hint._asdict() for hint in hints] for deck, hints in checked.hints.items()
            },
        }
        click.echo(json.dumps(answer))
    else:
        click.echo("A spread is the commonest value's count minus the rarest's.")
        for deck, tallies in checked.fairness.items():
            click.echo(deck)
            for tally in tallies:
                flag = "" if tally.fair else "  UNFAIR"
                click.echo(f"  {tally.what:<42}{tally.found:>3} (at most {tally.allowed}){flag}")
            for hint in checked.hints.get(deck, ()):
                click.echo(f"  Hint: {hint.what} {hint.found:g} {hint.unit}.")
        for card_id, reasons in checked.illegal.items():
            click.echo(f"{card_id} is illegal: {'; '.join(reasons)}.")
        legality = f"{len(checked.illegal)} illegal" if checked.illegal else "all legal"
        fairness = "fair" if checked.fair else "not fair"
        click.echo(f"{plural(checked.cards, 'card')}, {legality}. The deal is {fairness}.")
    return int(bool(checked.illegal))


@click.command()
@click.argument("folder")
def init(folder: str) -> None:
    """Start an edition of your own, with files to edit."""
    from deckgen.pipeline.init import write_starter

    for path, written in write_starter(output_path(folder)).items():
        click.echo(f"Wrote {path}." if written else f"Kept {path}, which was already there.")
    click.echo(f"Edit them, and run deckgen build in the folder {folder}.")


@click.command(params=list(option_flags(["palette"], {"palette": _PALETTE_HELP})))
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8765, help="0 picks a free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(port: int, no_browser: bool, **flags: Any) -> None:
    """Tweak, see and print in a browser."""
    from deckgen.studio.server import serve
    from deckgen.studio.session import Session

    def announce(url: str) -> None:
        click.echo(f"The studio is at {url}  Press Ctrl-C to stop it.")
        if not no_browser:
            click.launch(url)

    settings_from(flags["config"])  # It says which settings are in use, and refuses broken ones.
    serve(
        port,
        Session(Options(palette=flags["palette"]), Path(flags["config"] or DEFAULT_FILE)),
        announce,
    )


@click.group()
def export() -> None:
    """Write a deck for a shop, a virtual table or a cutter."""


@export.command(cls=DeckCommand, like="build", helps=_EXPORT_HELPS)
@click.option(
    "--for",
    "shop",
    metavar="makeplayingcards|thegamecrafter",
    help="Use that shop's sizes and names.",
)
@click.option("--dpi", metavar="N", help="Dots per inch.  [default: 300]")
@click.option("--format", "ending", metavar="png|svg", default="png", help="SVG is art to edit.")
def images(shop: str | None, dpi: str | None, ending: str, **flags: Any) -> None:
    """One PNG or SVG for each side of each card."""
    _run_export("images", flags, shop=shop, dpi=dpi, format=ending)


@export.command(cls=DeckCommand, like="build", helps=_EXPORT_HELPS)
@click.option(
    "--icc",
    metavar="FILE",
    multiple=True,
    callback=last_given,
    help="The shop's CMYK profile, to convert through and embed.",
)
def shop(icc: str | None, **flags: Any) -> None:
    """PDF/X-1a in CMYK, one card side to a page."""
    _run_export("shop", flags, icc=icc)


@export.command(cls=DeckCommand, like="build", helps=_EXPORT_HELPS)
@click.option("--base-url", metavar="URL", help="Where you will host the picture sheets.")
def tts(base_url: str | None, **flags: Any) -> None:
    """Picture sheets and a saved object for Tabletop Simulator."""
    _run_export("tts", flags, base_url=base_url)


@export.command(cls=DeckCommand, like="build", helps=_EXPORT_HELPS)
@click.option("--corner-radius", metavar="LENGTH", default="0", help="Round the cards' corners.")
@click.option("--format", "ending", metavar="svg|dxf", default="svg", help="The kind of cut file.")
def cut(corner_radius: str, ending: str, **flags: Any) -> None:
    """The printable sheets, and a file of cuts for each."""
    _run_export("cut", flags, corner_radius=corner_radius, format=ending)


def _run_export(kind: str, flags: dict[str, Any], **choices: Any) -> None:
    from deckgen.export.run import export, make_writer
    from deckgen.pipeline.build import build

    writer = make_writer(kind, choices)
    request = request_from(writer.command, flags)
    with progress_bar() as progress:
        done = export(build(request, progress), writer, flags["output"])
    print_notes([*done.notes, f"Wrote {len(done.files)} files to {done.folder}.", *done.advice])
