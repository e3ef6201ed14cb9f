"""`deckgen calibrate`"""

from typing import Any

import click

from deckgen.cli.console import say
from deckgen.cli.flags import option_flags, options_from
from deckgen.core.shapes import paper_title


@click.command()
@option_flags(("paper", "flip", "back_offset", "margin", "lang", "output"))
def calibrate(**flags: Any) -> None:
    """Write a sheet that shows which --back-offset your printer needs."""
    from deckgen.commands.build import calibration_pdf
    from deckgen.pipeline.advice import offset_in_words
    from deckgen.pipeline.file_names import pdf_path
    from deckgen.pipeline.request import request_of
    from deckgen.record.archive import replace_own

    request = request_of(options_from(flags))
    path, said = pdf_path(request.output, "calibration")
    say([*said, *replace_own(path.parent, {path.name: calibration_pdf(request)})])
    click.echo(f"Wrote {path}.")
    if request.setup.back_offset != (0, 0):
        click.echo(offset_in_words(request.setup.back_offset))
    click.echo(
        f"Print it on both sides of plain {paper_title(request.setup.paper)} paper, "
        f"flip on {request.setup.flip} edge, at 100 %. "
        "Hold it to the light, and follow the steps on it."
    )
