"""The command line: runs a command, and reports any mistake in one line."""

import gc
import io
import os
import signal
import sys
from itertools import dropwhile
from typing import Any

import click

from deckgen import __version__
from deckgen.cli import commands, palette, solve
from deckgen.cli.flags import did_you_mean_flag, names_decks
from deckgen.core.errors import DeckgenError, choose, describe_import_error, quote
from deckgen.core.reading import normalise_key
from deckgen.core.shell import command_line
from deckgen.games.table import GAMES

MISTAKE = 2
INTERRUPTED = 130

_TITLES = ", ".join(game.title for game in GAMES)
_LIKE_BUILD = ("print", "make", "create", "generate", "deal")


class _Commands(click.Group):
    """Lists the commands in the order given, and suggests one for a mistyped name."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(self, context: click.Context, words: list[str]) -> Any:
        if words[0].lower() == "help":
            if words[-1].lower() == "help":
                raise click.exceptions.NoArgsIsHelpError(context)
            words = [*words[1:], "-h"]
        if meant := _as_build(words):
            raise DeckgenError(f"Unknown command {quote(words[0])}. Did you mean: {meant}")
        choose("command", words[0], self.commands)
        return super().resolve_command(context, words)


def _as_build(words: list[str]) -> str:
    """Return the build command that the words stand for, if their first is a newcomer's guess."""
    first = words[0].lower()
    if first == "reprint":
        return "deckgen build --from FILE --only ID"
    if first not in _LIKE_BUILD and not names_decks(first):
        return ""
    rest = dropwhile(lambda word: not (names_decks(word) or word.startswith("-")), words)
    return command_line(["deckgen", "build", *rest])


@click.group(
    help=f"Print-and-play card decks: {_TITLES}. Start with: deckgen build",
    cls=_Commands,
    commands=[
        commands.build,
        commands.studio,
        commands.worksheet,
        commands.slides,
        commands.decks,
        commands.check,
        solve.solve,
        commands.calibrate,
        commands.init,
        palette.palette,
        commands.export,
    ],
    # Names ignore letter case, and --color is --colour.
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": normalise_key},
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
        cause = " ".join(_describe(error).split())
        message = f"{cause}{'' if cause[-1] in '.?' else '.'} See {command} --help."
    except DeckgenError as error:
        message = str(error)
    except OSError as error:  # Files have their own errors, so this is a library or the console.
        message = describe_import_error(error) or (
            f"Cannot write the answer ({error.strerror}). Send it somewhere else."
        )
    except click.Abort:
        click.echo("Stopped. Earlier files are as they were.", err=True)
        return INTERRUPTED
    click.echo(f"Error: {message}", err=True)
    return MISTAKE


def _describe(error: click.UsageError) -> str:
    if not (isinstance(error, click.NoSuchOption) and error.ctx):
        return error.format_message()
    # click's own suggestions count the two dashes, so they find a likeness in any name.
    params = error.ctx.command.get_params(error.ctx)
    flags = [flag for each in params for flag in (*each.opts, *each.secondary_opts)]
    return f"No such option: {error.option_name}. {did_you_mean_flag(error.option_name, flags)}"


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


def _exit_on_signal(number: int, frame: object) -> None:
    """Unwind as Ctrl-C does, so that no scratch folder is left behind."""
    sys.exit(128 + number)


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python's last flush would print a traceback."""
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
            signal.signal(number, _exit_on_signal)
    status = run()
    _drop_unwritable_output()
    gc.freeze()  # Spares a last sweep of objects that are about to go anyway.
    sys.exit(status)
