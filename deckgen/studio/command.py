"""The command that gives the same bytes as the page's download."""

import os
from dataclasses import replace

from deckgen.core.shell import command_line
from deckgen.options.settings import USUAL_FILE
from deckgen.options.table import SPECS, arguments
from deckgen.studio.state import Job, Workshop


def command_for(workshop: Workshop, job: Job) -> str:
    """Quoted for this system's shell. Uploads go by their names."""
    product, options, uploads = job
    for option, files in uploads.files.items():
        names = [file.name for file in files]
        named = names if SPECS[option].repeats else next(iter(names), None)
        options = replace(options, **{option: named})  # type: ignore[arg-type]
    if uploads.record:
        options = replace(options, from_file=uploads.record.name)
    elif options.palette is None:
        options = replace(options, palette=workshop.follower.current.source)
    # It is all spelled out, so no settings may add to it.
    no_settings = ["--config", os.devnull] if USUAL_FILE.is_file() else []
    words = ["deckgen", product.command, *arguments(options, product.command), *no_settings]
    return command_line(words)
