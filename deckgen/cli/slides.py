"""`deckgen slides`"""

from typing import Any

import click

from deckgen.cli.console import save_handout
from deckgen.cli.flags import DeckCommand, option_flags, request_from
from deckgen.options.table import taken_by


@click.command(cls=DeckCommand)
@option_flags(taken_by("slides"))
def slides(**flags: Any) -> None:
    """Write slides of puzzles and their answers, for a projector."""
    from deckgen.commands.slides import compose_slides

    save_handout(compose_slides, request_from("slides", flags))
