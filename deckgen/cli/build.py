"""`deckgen build`"""

from typing import Any

import click

from deckgen.cli.console import progress_bar, say
from deckgen.cli.flags import DeckCommand, option_flags, request_from
from deckgen.core.english import plural
from deckgen.options.table import taken_by

_EXAMPLES = """\b
Examples:
  deckgen build --deck 16-varied --paper letter
  deckgen build --deck all --box --title "Anna's games"
  deckgen build --from output/all.pdf --only 16v-07
"""


@click.command(cls=DeckCommand, epilog=_EXAMPLES)
@option_flags(taken_by("build"))
def build(**flags: Any) -> None:
    """Write a print-ready PDF with rules, and its deck file."""
    from deckgen.commands.deck import Deck

    request = request_from("build", flags)
    with progress_bar() as progress:
        built = Deck(request, progress=progress).save()
    say(built.notes)
    size = f"{plural(built.cards, 'card')}, {plural(built.pages, 'page')}"
    click.echo(f"Wrote {built.pdf}: {size}, {plural(built.sheets, 'sheet')} of paper.")
    click.echo(f"Wrote {built.deck_file}: it or the PDF can reprint lost cards.")
    say(built.advice)
