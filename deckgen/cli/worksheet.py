"""`deckgen worksheet`"""

from typing import Any

import click

from deckgen.cli.console import progress_bar, say
from deckgen.cli.flags import DeckCommand, option_flags, options_from
from deckgen.core.english import plural
from deckgen.core.shapes import paper_title, read_paper

_DEALING = ("deck", "copies", "seed", "difficulty", "arrangement")
_LOOK = (
    "card",
    "palette",
    "colour",
    "colour_name",
    "style",
    "symbols",
    "lang",
    "title",
    "font",
    "text",
)


@click.command(cls=DeckCommand)
@option_flags((*_DEALING, *_LOOK, "paper", "margin", "output"))
def worksheet(**flags: Any) -> None:
    """Write a different worksheet for each child, and an answer key."""
    from deckgen.commands.worksheets import handout
    from deckgen.pipeline.file_names import pdf_path
    from deckgen.record.archive import replace_own

    options = options_from(flags)
    with progress_bar() as progress:
        stem, pdf, key, notes = handout(options, progress=progress)
    path, said = pdf_path(str(options.output), stem)
    say([*notes, *said, *replace_own(path.parent, {path.name: pdf})])
    click.echo(f"Wrote {path}: {plural(key - 1, 'worksheet')}, and the answers from page {key} on.")
    click.echo(f"Print it on one side of {paper_title(read_paper(options.paper))} paper.")
