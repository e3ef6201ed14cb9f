"""`deckgen worksheet`"""

from typing import Any

import click

from deckgen.cli.console import save
from deckgen.cli.flags import DeckCommand, option_flags, options_from
from deckgen.options.table import taken_by


@click.command(cls=DeckCommand)
@option_flags(taken_by("worksheet"))
def worksheet(**flags: Any) -> None:
    """Write a different worksheet for each child, and an answer key."""
    from deckgen.commands.worksheets import worksheets

    # In a settings file, `answers = false` is about the cards, so only the flag leaves the key out.
    flags["answers"] = flags["answers"] is not False
    save(worksheets(options_from(flags)))
