"""A request: one command's options, merged with any record, and with their files read."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from random import SystemRandom
from types import MappingProxyType
from typing import Any

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import N_, _, join_and
from deckgen.core.notes import Alternative, Fix, Note, Notes, Notice, WarningNote
from deckgen.core.reading import UserFile, read_user_file
from deckgen.games.deal import Deal
from deckgen.games.table import deal_code
from deckgen.options.files import (
    OPTION_OF,
    RECORDED_KINDS,
    by_place,
    kind_word,
    paths_by_kind,
    place_word,
)
from deckgen.options.merging import NO_OPTIONS, deal_from, given_options, resolve
from deckgen.options.parsers import FIGURES
from deckgen.options.table import OPTIONS, Options, given_in, non_default, stored_in, subset
from deckgen.palette.model import Palette
from deckgen.pipeline.palette import choose_palette
from deckgen.press.imposition import PageSetup
from deckgen.record.model import FileRef, Record
from deckgen.record.read import read_record

MOST_FILES = 20  # For one option.

# The printing options, and the values of those that are a choice.
_KEPT = {
    "lang": N_("language {value}"),
    "paper": N_("paper {value}"),
    "back_offset": N_("back offset {value}"),
    "bleed": N_("bleed {value}"),
    "margin": N_("margin {value}"),
    "fronts": N_("layout fronts"),
    "fold": N_("layout fold"),
    "short": N_("flip short"),
    "edges": N_("marks edges"),
    "lines": N_("marks lines"),
    "none": N_("marks none"),
    "silhouette": N_("marks silhouette"),
}

Files = Mapping[str, Sequence[UserFile]]  # By kind.


@dataclass(frozen=True, kw_only=True)
class Request:
    """All that a command needs to know. It opens no more files, and can be pickled."""

    options: Options  # All of them, resolved.
    given: Options = field(compare=False)  # Those that the user chose, and would choose again.
    record: Record | None  # Of a reprint.
    deal: Deal
    code: str
    palette: Palette  # Playable or not, and still without its derived colours.
    files: Files
    notes: tuple[Note, ...]  # From making the request. They start each build's own.
    is_export: bool = False

    @cached_property
    def setup(self) -> PageSetup:
        return PageSetup(*(getattr(self.options, name) for name in PageSetup._fields))

    def file(self, option: str) -> UserFile | None:
        return next(iter(self.files[option]), None)

    def with_options(self, **changes: Any) -> "Request":
        """Change options that decide neither the cards, nor the palette, nor the files."""
        return replace(self, options=replace(self.options, **changes))


def read_request(
    command: str, flags: Options = NO_OPTIONS, settings: Options = NO_OPTIONS
) -> Request:
    """Make a command's request of its flags and settings, and read the files that they name."""
    notes, given = Notes(), given_options(command, flags, settings)
    record = _open_record(given, notes)
    options = resolve(command, given, record.options if record else NO_OPTIONS)
    return make_request(options, given, record, notes)


def make_request(
    options: Options,
    given: Options,
    record: Record | None,
    notes: Notes,
    uploaded: Files = MappingProxyType({}),
    fallback_palette: Palette | None = None,
) -> Request:
    """Make the request for resolved options. Uploaded files replace those that they name."""
    deal = record.deal if record else _new_deal(options, notes)
    if record:
        _note_inherited(options, given, notes)
    palette = choose_palette(options, record, fallback_palette, notes)
    files = _read_user_files(options, record, uploaded, notes)
    recorded = {each.sha256 for each in record.files.get("figure", ())} if record else set()
    if not given.facing and any(each.checksum not in recorded for each in files["figure"]):
        options = replace(options, facing="right")  # A record's facing belongs to its own figure.
        cause = _("Your figure is taken to look to the right. See that it does.")
        notes.add(Notice(cause, Alternative("facing", kind="another")))
    return Request(
        options=options,
        given=given,
        record=record,
        deal=deal,
        code=record.code if record else deal_code(deal),
        palette=palette,
        files=files,
        notes=tuple(notes),
    )


def random_seed() -> str:
    """Return a seed short enough to copy from a sheet, with no characters that look alike."""
    return "".join(SystemRandom().choices("23456789abcdefghjkmnpqrstuvwxyz", k=8))


def _open_record(given: Options, notes: Notes) -> Record | None:
    if given.from_file is None:
        return None
    if name := next((name for name in stored_in("deal") if name in given_in(given)), None):
        cause = f"Saved cards are printed as they are, so the {name} cannot change them."
        raise DeckgenError(cause, name, [Fix(name), Fix("from_file")])
    return read_record(Path(given.from_file), notes)


def _new_deal(options: Options, notes: Notes) -> Deal:
    seed = options.seed
    if seed.lower() == "random":
        seed = random_seed()
        notes.add(
            Notice(
                _("Chose the seed {seed}. It deals these cards again.", seed=seed),
                Fix("seed", seed),
            )
        )
    deal = deal_from(options, seed)
    if deal.arrangement != options.arrangement:
        notes.add(_("These decks have no circles, so the arrangement changes nothing."))
    return deal


def _note_inherited(options: Options, given: Options, notes: Notes) -> None:
    """Say how a reprint's paper and language differ from the defaults, where nobody asked."""
    inherited = subset(options, set(stored_in("printing")) - given_in(given).keys())
    kept = [
        _(_KEPT.get(text) or _KEPT[name], value=text)
        for name, text in non_default(inherited, "build").items()
    ]
    if kept:
        notes.add(_("These are kept from the first print: {choices}.", choices=", ".join(kept)))


def _read_user_files(
    options: Options, record: Record | None, uploaded: Files, notes: Notes
) -> Files:
    """Read each kind's files: those uploaded, else those that are named, else the record's."""
    files, paths = {}, paths_by_kind(options)
    notes.add(*_repeated_place_notes(options))
    for kind, option in OPTION_OF.items():
        with error_context("picture" if paths[kind] and not getattr(options, option) else option):
            given = uploaded.get(kind) or _read_named(kind, paths[kind])
            is_built_in = kind == "figure" and options.figure in FIGURES
            wanted = record.files.get(kind, ()) if record and not is_built_in else ()
            if record and not options.from_file:
                # An uploaded record has no folder, and a page may hold the files of another deck.
                is_substitute = kind in uploaded and len(given) >= len(wanted)
                checksums = {each.checksum for each in given}
                if is_substitute and any(each.sha256 not in checksums for each in wanted):
                    notes.add(_substitute_warning(kind, wanted))
                else:
                    given = [_match(kind, each, given) for each in wanted]
            elif options.from_file and not given:
                source = Path(options.from_file)
                given = [_match(kind, each, _search(source, kind, each)) for each in wanted]
            files[kind] = tuple(given)
    return files


def _repeated_place_notes(options: Options) -> Iterator[Note]:
    shorthand = [f"back={options.back_picture}"] if options.back_picture else []
    items = [*shorthand, *options.picture]
    for place, path in by_place(items).items():
        if len({item for item in items if item.startswith(f"{place}=")}) > 1:
            yield _(
                "The place {place} takes one picture, so {file} is used.",
                place=place_word(place),
                file=path,
            )


def _substitute_warning(kind: str, wanted: Iterable[FileRef]) -> WarningNote:
    names = join_and(quote(each.name) for each in wanted)
    cause = _(
        "these cards were printed with another {kind} file, so the new ones may not match. "
        "They had {files}.",
        kind=kind_word(kind),
        files=names,
    )
    return WarningNote(cause, Fix(OPTION_OF[kind], kind="the original"))


def _read_named(kind: str, paths: Sequence[str]) -> list[UserFile]:
    if len(paths) > MOST_FILES:
        raise DeckgenError(
            _("That is {count} files. Give at most {most}.", count=len(paths), most=MOST_FILES)
        )
    return [read_user_file(Path(path), OPTIONS[OPTION_OF[kind]].limit) for path in paths]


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
            yield read_user_file(folder / name, OPTIONS[OPTION_OF[kind]].limit)


def _match(kind: str, wanted: FileRef, candidates: Iterable[UserFile]) -> UserFile:
    cause = N_(
        "These cards were printed with the {kind} file {file}, which cannot be found. "
        "Give the original."
    )
    for found in candidates:
        if found.checksum == wanted.sha256:
            return UserFile(wanted.name, found.data)
        if Path(found.name).name == Path(wanted.name).name:
            cause = N_(
                "These cards were printed with the {kind} file {file}, which has changed since. "
                "Give the original."
            )
    raise DeckgenError(
        _(cause, kind=kind_word(kind), file=quote(wanted.name)),
        fixes=[Alternative(OPTION_OF[kind], kind="another")],
    )
