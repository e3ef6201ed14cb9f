"""`deckgen init`"""

import click

from deckgen.core.writing import expanded


@click.command()
@click.argument("folder")
def init(folder: str) -> None:
    """Start an edition of your own: settings, a palette and texts to edit."""
    from deckgen.commands.init import write_starter

    for path, written in write_starter(expanded(folder)).items():
        click.echo(f"Wrote {path}." if written else f"Kept {path}, which was already there.")
    click.echo(f"Edit them, and run deckgen build in the folder {folder}.")
