"""`deckgen worksheet`"""

from typing import Any

import click

from deckgen.cli.console import save_handout
from deckgen.cli.flags import DeckCommand, option_flags, request_from
from deckgen.options.table import taken_by


@click.command(cls=DeckCommand)
@option_flags(taken_by("worksheet"))
def worksheet(**flags: Any) -> None:
    """Write a different worksheet for each child, and an answer key."""
    from deckgen.commands.worksheets import compose_worksheets

    save_handout(compose_worksheets, request_from("worksheet", flags))
