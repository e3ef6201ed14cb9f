"""The command line. Each command imports its heavy parts only when it runs."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from deckgen import __version__
from deckgen.core.errors import DeckgenError, choose, failed_import
from deckgen.core.reading import plain_key
from deckgen.games.table import GAMES

MISTAKE = 2
INTERRUPTED = 130

_COMMANDS = (
    "build",
    "studio",
    "worksheet",
    "slides",
    "decks",
    "check",
    "solve",
    "calibrate",
    "init",
    "palette",
    "export",
)
_TITLES = ", ".join(game.title for game in GAMES)


class _Commands(click.Group):
    """Each command is in the module of its name. Loading all of them would cost a build 3 %."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def resolve_command(self, context: click.Context, words: list[str]) -> Any:
        choose("command", words[0], _COMMANDS)
        return super().resolve_command(context, words)


@click.group(
    help=f"Print-and-play card decks: {_TITLES}. Start with: deckgen build",
    cls=_Commands,
    # Names ignore letter case, and --color is --colour.
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": plain_key},
)
@click.version_option(__version__, prog_name="deckgen")
def deckgen() -> None:
    pass


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and turn any mistake into one line."""
    try:
        return _dispatch(arguments)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "deckgen"
        cause = " ".join(error.format_message().split())
        message = f"{cause}{'' if cause[-1] in '.?' else '.'} See {command} --help."
    except DeckgenError as error:
        message = str(error)
    except OSError as error:  # Files have their own errors, so this is a library or the console.
        message = failed_import(error) or (
            f"Cannot write the answer ({error.strerror}). Send it somewhere else."
        )
    except click.Abort:
        click.echo("Stopped. Earlier files are as they were.", err=True)
        return INTERRUPTED
    click.echo(f"Error: {message}", err=True)
    return MISTAKE


def _dispatch(arguments: list[str] | None) -> int:
    try:
        # On Windows, click would read a seed such as * or %x% as files or a variable.
        status = deckgen.main(
            arguments, "deckgen", standalone_mode=False, windows_expand_args=False
        )
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    return int(status or 0)


def _leave(number: int, frame: object) -> None:
    """Unwind as Ctrl-C does, so that no scratch folder is left behind."""
    sys.exit(128 + number)


def _drop_unwritable_output() -> None:
    """Python flushes once more as it ends, and would report a full disk with a traceback."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    # shapely imports numpy, whose idle BLAS threads would burn more CPU time than the audit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A build makes many objects and hardly a cycle, so frequent collection only costs time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A cp1252 console lacks ő.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _leave)
    status = run()
    _drop_unwritable_output()
    gc.freeze()  # Spares a last sweep of objects that are about to go anyway.
    sys.exit(status)


# Python keeps its frames in blocks of 16 kB, and takes a new block from the system for every call
# across a block's end. Importing the libraries did so 1,400 times, which was 4 % of a build.
# One large frame gets a block of 256 kB, which has room for all the frames above it.
main.__code__ = main.__code__.replace(co_stacksize=16_384)
