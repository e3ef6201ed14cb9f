"""A request: one command's options, merged with any record, and with their files read."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import product
from pathlib import Path
from random import SystemRandom
from types import MappingProxyType
from typing import Any, NamedTuple

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.notes import Alternative, Fix, Note, Notes, Notice, WarningNote
from deckgen.core.reading import UserFile, read_user_file
from deckgen.core.sizes import Shape
from deckgen.games.deal import Deal
from deckgen.games.table import deal_code
from deckgen.options.files import OPTION_OF, RECORDED_KINDS, by_place, paths_by_kind
from deckgen.options.layers import deal_from, defaults_of, given_options, merge_layers
from deckgen.options.table import SPECS, Layer, stored_in
from deckgen.palette.model import Palette
from deckgen.pipeline.palette import choose_palette
from deckgen.press.imposition import PageSetup
from deckgen.record.model import FileRef, Record
from deckgen.record.read import load_record, read_record

MOST_FILES = 20  # For one option.

Files = Mapping[str, Sequence[UserFile]]  # By kind.


class Uploads(NamedTuple):
    """What a front end holds in memory, in place of the files that options would name."""

    record: UserFile | None = None
    files: Files = MappingProxyType({})
    palette: Palette | None = None  # For where neither the options nor a record name one.


@dataclass(frozen=True, kw_only=True)
class Request:
    """All that a command needs to know. It opens no more files, and can be pickled."""

    given: Layer = field(compare=False)  # By the flags and the settings.
    options: Layer = field(compare=False)  # All of them, merged.
    notes: tuple[Note, ...]  # From making the request. They start each build's own.
    record: Record | None  # Of a reprint.
    deal: Deal
    code: str
    palette: Palette  # Playable or not, and still without its derived colours.
    files: Files
    setup: PageSetup
    # These are the values of the options of the same names.
    deck: tuple[str, ...]
    seed: str
    from_file: str | None
    only: tuple[str, ...]
    card: Shape | None
    colour: tuple[str, ...]
    style: str
    finish: str
    fit: tuple[str, ...]
    large_print: bool
    ids: bool
    lang: str
    title: str | None
    rules: bool
    answers: bool
    box: bool
    thickness: float
    sleeves: Shape | None
    tokens: int | None
    copies: int
    puzzles: int | None
    self_check: bool
    name_column: tuple[str, ...]
    level_column: str | None
    task: tuple[str, ...]
    operations: str
    two_sided: bool
    output: str

    def file(self, option: str) -> UserFile | None:
        return next(iter(self.files[option]), None)

    def for_backs(self) -> "Request":
        """Return the request for the second pass of a printer that is fed by hand."""
        options = self.options | {"layout": SPECS["layout"].parse("backs")}
        return replace(self, options=options, setup=self.setup._replace(layout="backs"))

    def with_finish_of(self, command: str) -> "Request":
        """Return the request with that command's default finish, if nothing else chose one."""
        options = merge_layers(command, self.given, inherited_options(self.record))
        return replace(self, options=options, finish=options["finish"].value)


# The fields that are copied from options. The palette is loaded, and so is not among them.
_OPTION_FIELDS = ({each.name for each in fields(Request)} & SPECS.keys()) - {"palette"}


def make_request(
    command: str, flags: Layer, settings: Layer | None = None, uploads: Uploads | None = None
) -> Request:
    notes, uploads = Notes(), uploads or Uploads()
    given = given_options(command, flags, settings or {})
    record = _open_record(given, uploads.record, notes)
    inherited = inherited_options(record)
    options = merge_layers(command, given, inherited)
    values = {name: parsed.value for name, parsed in options.items()}
    deal = record.deal if record else _new_deal(options, notes)
    _note_inherited(given, inherited, notes)
    return Request(
        given=given,
        options=options,
        record=record,
        deal=deal,
        code=record.code if record else deal_code(deal),
        palette=choose_palette(options, record, uploads.palette, notes),
        files=read_user_files(values, record, uploads.files, notes),
        setup=PageSetup(*(values[name] for name in PageSetup._fields)),
        notes=tuple(notes),
        **{name: values[name] for name in _OPTION_FIELDS},
    )


def inherited_options(record: Record | None) -> Layer:
    """Return the options that a reprint takes from its record."""
    layer = dict(record.options) if record else {}
    if "layout" in layer and layer["layout"].value == "backs":
        # A reprint starts with the first pass through the printer.
        layer["layout"] = SPECS["layout"].parse("fronts")
    return layer


def random_seed() -> str:
    """Return a seed short enough to copy from a sheet, with no characters that look alike."""
    return "".join(SystemRandom().choices("23456789abcdefghjkmnpqrstuvwxyz", k=8))


def _open_record(given: Layer, upload: UserFile | None, notes: Notes) -> Record | None:
    if upload:
        return load_record(upload.data, upload.name, notes)
    if "from_file" not in given:
        return None
    for name in [name for name in stored_in("deal") if name in given]:
        cause = f"Saved cards are printed as they are, so the {name} cannot change them."
        raise DeckgenError(cause, name, [Fix(name), Fix("from_file")])
    return read_record(Path(given["from_file"].value), notes)


def _new_deal(options: Layer, notes: Notes) -> Deal:
    seed = options["seed"].value
    if seed.lower() == "random":
        seed = random_seed()
        notes.add(Notice(f"Chose the seed {seed}. It deals these cards again.", Fix("seed", seed)))
    deal = deal_from(options, seed)
    if deal.arrangement != options["arrangement"].value:
        notes.add("These decks have no circles, so the arrangement changes nothing.")
    return deal


def _note_inherited(given: Layer, inherited: Layer, notes: Notes) -> None:
    """Say how a reprint's paper and language differ from the defaults, where nobody asked."""
    kept = [
        f"{'language' if name == 'lang' else name.replace('_', ' ')} {parsed.text}"
        for name, parsed in inherited.items()
        if SPECS[name].section == "printing"
        and name not in given
        and parsed.value != defaults_of("build")[name].value
    ]
    if kept:
        notes.add(f"These are kept from the first print: {', '.join(kept)}.")


def read_user_files(
    values: Mapping[str, Any], record: Record | None, uploaded: Files, notes: Notes
) -> Files:
    """Read each kind's files: those uploaded, else those that are named, else the record's."""
    files, paths = {}, paths_by_kind(values)
    notes.add(*_repeated_place_notes(values))
    for kind, option in OPTION_OF.items():
        with error_context("picture" if paths[kind] and not values[option] else option):
            given = uploaded.get(kind) or _read_named(kind, paths[kind])
            wanted = record.files.get(kind, ()) if record else ()
            if record and not values["from_file"]:
                # An uploaded record has no folder, and a page may hold the files of another deck.
                is_substitute = kind in uploaded and len(given) >= len(wanted)
                checksums = {each.checksum for each in given}
                if is_substitute and any(each.sha256 not in checksums for each in wanted):
                    notes.add(_substitute_warning(kind, wanted))
                else:
                    given = [_match(kind, each, given) for each in wanted]
            elif record and not given:
                source = Path(values["from_file"])
                given = [_match(kind, each, _search(source, kind, each)) for each in wanted]
            files[kind] = tuple(given)
    return files


def _repeated_place_notes(values: Mapping[str, Any]) -> Iterator[Note]:
    shorthand = [f"back={values['back_picture']}"] if values["back_picture"] else []
    items = [*shorthand, *values["picture"]]
    for place, path in by_place(items).items():
        if len({item for item in items if item.startswith(f"{place}=")}) > 1:
            yield f"The place {place} takes one picture, so {path} is used."


def _substitute_warning(kind: str, wanted: Iterable[FileRef]) -> WarningNote:
    names = " and ".join(quote(each.name) for each in wanted)
    return WarningNote(
        f"these cards were printed with another {kind.replace('_', ' ')} file, "
        f"so the new ones may not match. They had {names}.",
        Fix(OPTION_OF[kind], kind="the original"),
    )


def _read_named(kind: str, paths: Sequence[str]) -> list[UserFile]:
    if len(paths) > MOST_FILES:
        raise DeckgenError(f"That is {len(paths)} files. Give at most {MOST_FILES}.")
    return [read_user_file(Path(path), SPECS[OPTION_OF[kind]].limit) for path in paths]


def file_refs(files: Files) -> dict[str, list[FileRef]]:
    return {
        kind: [FileRef(each.name, each.checksum) for each in files[kind]]
        for kind in RECORDED_KINDS
        if files[kind]
    }


def _search(source: Path, kind: str, wanted: FileRef) -> Iterator[UserFile]:
    """Yield files of that name in the working folder, by the record, or up to two folders up."""
    folders = [Path(), *source.expanduser().absolute().parents[:3]]
    for folder, name in product(folders, (wanted.name, Path(wanted.name).name)):
        if os.path.isfile(folder / name):  # noqa: PTH113  Path's own raises on a long name.
            yield read_user_file(folder / name, SPECS[OPTION_OF[kind]].limit)


def _match(kind: str, wanted: FileRef, candidates: Iterable[UserFile]) -> UserFile:
    problem = "cannot be found"
    for found in candidates:
        if found.checksum == wanted.sha256:
            return UserFile(wanted.name, found.data)
        if Path(found.name).name == Path(wanted.name).name:
            problem = "has changed since"
    raise DeckgenError(
        f"These cards were printed with the {kind.replace('_', ' ')} file {quote(wanted.name)}, "
        f"which {problem}. Give the original.",
        fixes=[Alternative(OPTION_OF[kind], kind="another")],
    )
