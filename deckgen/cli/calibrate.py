"""`deckgen calibrate`"""

from typing import Any

import click

from deckgen.cli.console import save_handout
from deckgen.cli.flags import option_flags, request_from
from deckgen.options.table import taken_by


@click.command()
@option_flags(taken_by("calibrate"))
def calibrate(**flags: Any) -> None:
    """Write a sheet that shows which --back-offset your printer needs."""
    from deckgen.commands.calibrate import compose_calibration

    save_handout(compose_calibration, request_from("calibrate", flags))
