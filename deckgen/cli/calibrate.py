"""`deckgen calibrate`"""

from typing import Any

import click

from deckgen.cli.console import save
from deckgen.cli.flags import option_flags, options_from
from deckgen.options.table import taken_by


@click.command()
@option_flags(taken_by("calibrate"))
def calibrate(**flags: Any) -> None:
    """Write a sheet that shows which --back-offset your printer needs."""
    from deckgen.commands.calibrate import calibration

    save(calibration(options_from(flags)))
