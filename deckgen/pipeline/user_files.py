"""The files that make an edition one's own, and finding them again for a reprint."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, blame, quote
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Notes
from deckgen.core.supplied import Supplied, read_supplied
from deckgen.options.table import SPECS, stored_in
from deckgen.record.model import Mention, Record

MOST_FILES = 20  # For one option.

Files = Mapping[str, Sequence[Supplied]]  # By option.


def read_user_files(
    values: Mapping[str, Any], record: Record | None, uploaded: Files, notes: Notes
) -> Files:
    """Each option's files: those uploaded, else those that it names, and else the record's."""
    files = {}
    for option in (name for name, spec in SPECS.items() if spec.limit):
        with blame(option):
            given = uploaded.get(option) or _read_named(option, values[option])
            wanted = record.files.get(option, ()) if record else ()
            if record and not values["from_file"]:
                # An uploaded record has no folder, and a page may hold the files of another deck.
                is_substitute = option in uploaded and len(given) >= len(wanted)
                if is_substitute and _differ(wanted, given):
                    notes.add(_substitute_warning(option, wanted))
                else:
                    given = [_matching(option, each, given) for each in wanted]
            elif record and not given:
                source = Path(values["from_file"])
                given = [_matching(option, each, _near(source, option, each)) for each in wanted]
            files[option] = tuple(given)
    return files


def paths_in(option: str, value: Any) -> list[str]:
    """The paths in the value of an option that takes one file or several."""
    return list(value) if SPECS[option].repeats else [value] if value else []


def _differ(wanted: Iterable[Mention], given: Iterable[Supplied]) -> bool:
    return not {each.sha256 for each in wanted} <= {each.checksum for each in given}


def _substitute_warning(option: str, wanted: Iterable[Mention]) -> Caution:
    return Caution(
        f"these cards were printed with another {option.replace('_', ' ')} file, "
        "so the new ones may not match.",
        Fix(option, kind=f"{' and '.join(quote(each.name) for each in wanted)} as"),
    )


def _read_named(option: str, value: Any) -> list[Supplied]:
    paths = paths_in(option, value)
    if len(paths) > MOST_FILES:
        raise DeckgenError(f"That is {len(paths)} files. Give at most {MOST_FILES}.")
    return [read_supplied(Path(path), SPECS[option].limit) for path in paths]


def mentions(files: Files) -> dict[str, list[Mention]]:
    return {
        option: [Mention(each.name, each.checksum) for each in files[option]]
        for option in stored_in("files")
        if files[option]
    }


def _near(source: Path, option: str, wanted: Mention) -> Iterator[Supplied]:
    """Files of that name in the working folder, beside the record, or up to two folders above."""
    folders = [Path(), *source.expanduser().absolute().parents[:3]]
    for folder, name in product(folders, (wanted.name, Path(wanted.name).name)):
        if os.path.isfile(folder / name):  # noqa: PTH113  Path's own raises on a long name.
            yield read_supplied(folder / name, SPECS[option].limit)


def _matching(option: str, wanted: Mention, candidates: Iterable[Supplied]) -> Supplied:
    problem = "cannot be found"
    for found in candidates:
        if found.checksum == wanted.sha256:
            return Supplied(wanted.name, found.data)
        if Path(found.name).name == Path(wanted.name).name:
            problem = "has changed since"
    raise DeckgenError(
        f"These cards were printed with the {option.replace('_', ' ')} file {quote(wanted.name)}, "
        f"which {problem}.",
        fixes=[Fix(option, kind="that file, or another, as")],
    )
