"""`deckgen studio`"""

from pathlib import Path
from typing import Any

import click

from deckgen.cli.flags import option_flags, settings_from
from deckgen.options.settings import USUAL_FILE
from deckgen.options.table import parse_layer

_ABOUT_PALETTE = "The palette to open with. A file is followed as you save it."


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8765, help="0 picks a free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@option_flags(("palette",), helps={"palette": _ABOUT_PALETTE})
def studio(port: int, no_browser: bool, **flags: Any) -> None:
    """Tweak, see and print in a browser."""
    from deckgen.studio.server import serve
    from deckgen.studio.state import Workshop

    def announce(address: str) -> None:
        click.echo(f"The studio is at {address}  Press Ctrl-C to stop it.")
        if not no_browser:
            click.launch(address)

    settings_from(flags["config"])  # It says which settings are in use, and refuses broken ones.
    serve(port, Workshop(parse_layer(flags), Path(flags["config"] or USUAL_FILE)), announce)
