"""`deckgen build`"""

from typing import Any

import click

from deckgen.cli.console import progress_bar, say
from deckgen.cli.flags import DeckCommand, option_flags, options_from
from deckgen.core.english import plural
from deckgen.options.table import BUILDING

_EXAMPLES = """\b
Examples:
  deckgen build --deck 16-varied --paper letter
  deckgen build --deck all --box --title "Anna's games"
  deckgen build --from output/all.pdf --only 16v-07
"""


@click.command(cls=DeckCommand, epilog=_EXAMPLES)
@option_flags(BUILDING)
def build(**flags: Any) -> None:
    """Write a print-ready PDF with rules, and its deck file."""
    from deckgen.commands import build as building

    options = options_from(flags, keep_file_name=True)
    with progress_bar() as progress:
        built, notes = building.build(options, progress)
    say(notes)
    size = f"{plural(built.cards, 'card')}, {plural(built.pages, 'page')}"
    click.echo(f"Wrote {built.pdf}: {size}, {plural(built.sheets, 'sheet')} of paper.")
    click.echo(f"Wrote {built.deck_file}: it or the PDF can reprint lost cards.")
    say(built.advice)
