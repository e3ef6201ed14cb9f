"""`deckgen decks`"""

import click

from deckgen.games.table import DEFAULT_DECK, catalogue


@click.command()
def decks() -> None:
    """List the decks."""
    for name, cards, summary in catalogue():
        remark = " (the default)" if name == DEFAULT_DECK else ""
        click.echo(f"{name:<10} {cards:>3} cards  {summary}{remark}")
