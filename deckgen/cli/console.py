"""What commands say while they work."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from deckgen.core.iteration import Progress
from deckgen.core.notes import Note, Notes, WarningNote

if TYPE_CHECKING:
    from deckgen.pipeline.handout import HandoutPages
    from deckgen.pipeline.request import Request

_BAR_DELAY = 0.7  # Seconds. Short work shows no bar at all.
_REDRAW_INTERVAL = 0.1
_BAR_WIDTH = 30


def print_notes(lines: Iterable[Note]) -> None:
    """Print the notes. Warnings go to standard error, where scripts look for them."""
    for line in lines:
        click.echo(line, err=isinstance(line, WarningNote))


def save_handout(compose: Callable[["Request", Notes], "HandoutPages"], request: "Request") -> None:
    from deckgen.pipeline.handout import Handout

    handout = Handout(compose, request)
    with progress_bar() as progress:
        saved = handout.save(progress=progress)
    print_notes([*saved.notes, f"Wrote {saved.path}.", *handout.advice])


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show one line that all stages share, only on a terminal, and wipe it afterwards."""
    due, drawn = time.monotonic() + _BAR_DELAY, 0

    def show(stage: str, done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due and sys.stderr.isatty():
            line = f"{stage:<10}[{'#' * (_BAR_WIDTH * done // total):<{_BAR_WIDTH}}] {done}/{total}"
            click.echo(f"\r{line:<{drawn}}", nl=False, err=True)
            due, drawn = time.monotonic() + _REDRAW_INTERVAL, len(line)

    try:
        yield show
    finally:
        if drawn:
            click.echo(f"\r{'':<{drawn}}\r", nl=False, err=True)
