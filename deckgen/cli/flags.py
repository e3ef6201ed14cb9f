"""Turns the options' one definition into flags, and flags with the settings file into options."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckgen.cli.console import print_notes
from deckgen.core.errors import DeckgenError, did_you_mean, nearest_name, quote
from deckgen.core.notes import Notes, WarningNote, key_of
from deckgen.core.reading import normalise_key
from deckgen.games.table import BUNDLES, DECKS, SHELF_NAMES
from deckgen.options.parsers import FIGURES, ONE_SIDED
from deckgen.options.settings import DEFAULT_FILE, read_settings
from deckgen.options.table import FILES, OPTIONS, Options, given_in, options_for

if TYPE_CHECKING:
    from deckgen.pipeline.request import Request

as_json = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")


class DeckCommand(click.Command):
    """A command with the options of `like`, which it shows in groups. Its arguments name decks."""

    allow_extra_args = True

    def __init__(
        self, *arguments: Any, like: str, helps: Mapping[str, str] = {}, **settings: Any
    ) -> None:
        super().__init__(*arguments, **settings)
        self._flags = option_flags(options_for(like), helps)  # Made only for the command that runs.

    def get_params(self, context: click.Context) -> list[click.Parameter]:
        self.params += self._flags
        return super().get_params(context)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for flag in self.get_params(context):
            group = FILES.heading if {"--config", "--help", "-h"} & set(flag.opts) else "Options"
            if flag.name in OPTIONS:
                group = OPTIONS[flag.name].group
            groups[group] += filter(None, [flag.get_help_record(context)])
        for group in sorted(groups, key=lambda group: group == FILES.heading):
            with formatter.section(group):
                formatter.write_dl(groups[group])

    def invoke(self, context: click.Context) -> Any:
        for word in context.args:
            if not names_decks(word):
                raise click.UsageError(f"{quote(word)} follows no option. {_hint(word)}", context)
        context.params["deck"] += tuple(context.args)
        return super().invoke(context)


def names_decks(word: str) -> bool:
    return set(word.lower().split(",")) <= {*DECKS, *BUNDLES, *SHELF_NAMES}


def _hint(stray: str) -> str:
    if stray.lower().endswith((".json", ".pdf")):
        return "Put --from before a file to reprint, or -o before one to write."
    if stray.lower().endswith((".csv", ".xlsx", ".txt")):
        return "For worksheets, put --class-list before a class list."
    if os.path.isfile(Path(stray, DEFAULT_FILE)):  # noqa: PTH113  Path's own raises on a long name.
        return "To build an edition, go into its folder first."
    meant = did_you_mean(stray, (*DECKS, *BUNDLES, *SHELF_NAMES)) or did_you_mean_flag(stray)
    return meant.strip() or "It is no deck either. If it is part of a value, put that in quotes."


def did_you_mean_flag(word: str, flags: Collection[str] = ()) -> str:
    """Return a question that names one of the `flags`, or an option with the word as a value."""
    word = normalise_key(word.lstrip("-"))
    for name, option in OPTIONS.items():
        values = FIGURES if name == "figure" else option.choices  # It takes a file too.
        if word in values and (not flags or f"--{key_of(name)}" in flags):
            return f"Did you mean --{key_of(name)} {word}? "
    if word in ONE_SIDED and "--layout" in flags:
        return "Did you mean --layout fold, or --layout fronts? "
    meant = nearest_name(word, (flag.lstrip("-") for flag in flags if flag.startswith("--")))
    return f"Did you mean --{meant}? " if meant else ""


def option_flags(names: Iterable[str], helps: Mapping[str, str] = {}) -> Iterator[click.Parameter]:
    """Yield a flag for each option. `helps` rewords those that mean something else here."""
    for name in names:
        yield _flag(name, helps.get(name))
    help_text = f"A settings file, in place of {DEFAULT_FILE} in this folder."
    yield click.Option(
        ["--config"], metavar="FILE", multiple=True, callback=last_given, help=help_text
    )


def _flag(name: str, help_override: str | None) -> click.Option:
    option, key = OPTIONS[name], key_of(name)
    if not option.metavar:
        return click.Option([f"--{key}/--no-{key}", name], default=None, help=option.help)
    help_text = f"{option.help}  [default: {option.default}]" if option.default else option.help
    one_file = not option.repeats and (option.limit or name in ("from_file", "palette"))
    return click.Option(
        [*option.aliases, f"--{key}", name],
        metavar=option.metavar,
        multiple=bool(option.repeats or one_file),
        callback=(only_once if name == "from_file" else last_given) if one_file else None,
        help=help_override or help_text,
    )


def only_once(context: click.Context, flag: click.Parameter, values: Sequence[str]) -> str | None:
    """Refuse a repeated flag. click would keep the last value, but the user means both files."""
    if len(values) > 1:
        raise DeckgenError(f"{flag.opts[0]} takes one file. Run the command once for each.")
    return values[0] if values else None


def last_given(context: click.Context, flag: click.Parameter, values: Sequence[str]) -> str | None:
    """Take the last value of a repeated flag, as click would, and say so."""
    if len(set(values)) > 1:
        print_notes([WarningNote(f"{flag.opts[0]} takes one file, so only {values[-1]} is used.")])
    return values[-1] if values else None


def request_from(command: str, flags: dict[str, Any], reprints: bool = True) -> "Request":
    """Make a command's request of its flags and the settings file."""
    from deckgen.pipeline.request import read_request

    # `palette check` may answer in JSON, so nothing else goes to standard output.
    settings = settings_from(flags["config"], to_stderr=command == "palette check")
    if not reprints:
        settings = replace(settings, from_file=None)
    given = Options(**{name: flags[name] for name in flags.keys() & OPTIONS.keys()})
    return read_request(command, given, settings)


def settings_from(config: str | None, to_stderr: bool = False) -> Options:
    """Read the file that `--config` names, or else any in this folder, and say so."""
    path, notes = Path(DEFAULT_FILE if config is None else config), Notes()
    settings = read_settings(path, notes) if config is not None or path.is_file() else Options()
    if given_in(settings):
        click.echo(f"Using the settings in {path}.", err=to_stderr)
    print_notes(notes)
    return settings
