"""`deckgen slides`"""

from typing import Any

import click

from deckgen.cli.console import save
from deckgen.cli.flags import DeckCommand, option_flags, options_from
from deckgen.options.table import taken_by


@click.command(cls=DeckCommand)
@option_flags(taken_by("slides"))
def slides(**flags: Any) -> None:
    """Write slides of puzzles and their answers, for a projector."""
    from deckgen.commands.slides import slides

    save(slides(options_from(flags)))
