"""The files that make an edition one's own, and finding them again for a reprint."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from deckgen.core.errors import DeckgenError, blame, quote
from deckgen.core.fixes import Fix
from deckgen.core.supplied import Supplied, read_supplied
from deckgen.options.table import SPECS, Options, recorded_as
from deckgen.record.model import Mention, Record

MOST_FILES = 20  # For one option.

Files = Mapping[str, Sequence[Supplied]]  # By option.


def supplied_files(
    options: Options, earlier: Record | None, uploaded: Files, used: Collection[str]
) -> Files:
    """Those that are uploaded, else those that the options name, and else the record's.

    Only the `used` options' files are opened, since settings also name those of other commands.
    """
    files: dict[str, Sequence[Supplied]] = {name: () for name in SPECS if SPECS[name].limit}
    for option in (name for name in files if name in used):
        with blame(option):
            given = uploaded.get(option) or _named(options, option)
            wanted = earlier.files.get(option, ()) if earlier else ()
            if earlier and not options.from_file:
                # An uploaded record has no folder, and a page may hold the files of another deck.
                stands_in = option in uploaded and len(given) >= len(wanted)
                if not (wanted and stands_in and differ(wanted, given)):
                    given = [_matching(option, each, given) for each in wanted]
            elif options.from_file and not given:
                source = Path(options.from_file)
                given = [_matching(option, each, _near(source, option, each)) for each in wanted]
            files[option] = tuple(given)
    return files


def differ(wanted: Iterable[Mention], given: Iterable[Supplied]) -> bool:
    return not {each.sha256 for each in wanted} <= {each.checksum for each in given}


def _named(options: Options, option: str) -> list[Supplied]:
    spec, value = SPECS[option], getattr(options, option)
    if not value:
        return []
    paths = value if spec.repeats else [value]
    if len(paths) > MOST_FILES:
        raise DeckgenError(f"That is {len(paths)} files. Give at most {MOST_FILES}.")
    return [read_supplied(Path(path), spec.limit) for path in paths]


def mentions(files: Files) -> dict[str, list[Mention]]:
    return {
        option: [Mention(each.name, each.checksum) for each in files[option]]
        for option in recorded_as("file")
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
