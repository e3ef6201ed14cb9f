"""The files that the page has sent, held in memory. A query names them by their checksums."""

import hashlib
import re
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, choose, error_context, quote
from deckgen.core.file_types import is_zip
from deckgen.core.i18n import (
    N_,
    _,
)
from deckgen.core.notes import Alternative
from deckgen.core.reading import MEGABYTE, UserFile, check_size
from deckgen.options.table import OPTIONS
from deckgen.studio.products import FILES
from deckgen.studio.query import Query

CHECKSUM_DIGITS = 16  # Of SHA-256, which a record has whole.
LARGEST_RECORD = 10 * MEGABYTE
LIMITS = {kind: OPTIONS[option].limit or LARGEST_RECORD for kind, option in FILES.items()}

_MAX_BYTES, _MAX_FILES, _MAX_IN_QUERY = 400 * MEGABYTE, 2000, 50
_UNSAFE = re.compile(r'[<>:"|?*]|^[\s.~-]+|[\s.]+$')  # In a file's name, on some system.


class Reference(NamedTuple):
    """`file=logo:CHECKSUM:owl.png` in a query. With no checksum, it sets a setting aside."""

    option: str
    checksum: str
    name: str

    def __str__(self) -> str:
        return ":".join(self)


class UploadStore:
    """The uploads, by checksum. The least recently used make room for new ones."""

    def __init__(
        self, on_disk: Callable[[Reference], Iterable[bytes]] = lambda reference: ()
    ) -> None:
        self._on_disk = on_disk  # Files that may be one which the page has not sent.
        self._contents: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def hold(self, option: str, name: str, data: bytes) -> Reference:
        option = choose(N_("kind of file"), option, FILES)
        with error_context(option):
            check_size(data, LIMITS[option])
        checksum = _checksum(data)
        with self._lock:
            contents = self._contents
            contents[checksum] = contents.pop(checksum, data)
            while len(contents) > _MAX_FILES or sum(map(len, contents.values())) > _MAX_BYTES:
                del contents[next(iter(contents))]
        # Even the name of a class list may tell whose it is.
        if option == "class_list":
            name = "class.xlsx" if is_zip(data) else "class.txt"
        return Reference(option, checksum, _safe_name(name))

    def clear(self) -> None:
        with self._lock:
            self._contents.clear()

    def held(self, checksum: str) -> bytes | None:
        with self._lock:
            if checksum in self._contents:
                self._contents[checksum] = self._contents.pop(checksum)
            return self._contents.get(checksum)

    def _find(self, reference: Reference) -> bytes | None:
        if self.held(reference.checksum) is None:
            for data in self._on_disk(reference):
                if _checksum(data) == reference.checksum:
                    self.hold(reference.option, reference.name, data)
        return self.held(reference.checksum)

    def content(self, reference: Reference) -> bytes:
        if (data := self._find(reference)) is None:
            raise _missing_error([reference])
        with error_context(reference.option):
            return check_size(data, LIMITS[reference.option])

    def user_files(
        self, query: Query, options: Collection[str], taken: Collection[str]
    ) -> dict[str, list[UserFile]]:
        """Return the files by option, named unlike each other and those `taken`, as in a folder."""
        files: dict[str, list[UserFile]] = {}
        names = {name.lower() for name in taken}
        references = list(references_in(query, options))
        if missing := [each for each in references if each.checksum and self._find(each) is None]:
            raise _missing_error(missing)
        for reference in references:
            option_files = files.setdefault(reference.option, [])
            if reference.checksum:
                name = next(each for each in _variants(reference.name) if each.lower() not in names)
                names.add(name.lower())
                option_files.append(UserFile(name, self.content(reference)))
        return files


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:CHECKSUM_DIGITS]


def _missing_error(references: Sequence[Reference]) -> DeckgenError:
    names = [quote(each.name) for each in references if each.option != "class_list"]
    if not names:
        cause = _("This address needs the class’s names, which were not kept. Give them again.")
        return DeckgenError(cause, "class_list", [Alternative("class_list")])
    cause = N_(
        "This address needs files that this browser has not kept: {files}. "
        "Drop them on the page, or remove them."
    )
    return DeckgenError(
        _(cause, files=", ".join(names)),
        next(each.option for each in references if each.option != "class_list"),
    )


def references_in(query: Query, options: Collection[str]) -> Iterator[Reference]:
    for item in dict.fromkeys(query.getlist("file")[:_MAX_IN_QUERY]):
        option, checksum, name = [*item.split(":", 2), "", ""][:3]
        if option in FILES and (option in options or FILES[option] in options):
            yield Reference(option, checksum, _safe_name(name))


def _safe_name(name: str) -> str:
    printable = "".join(filter(str.isprintable, re.split(r"[/\\]", name)[-1]))
    return _UNSAFE.sub("", _UNSAFE.sub("", printable[-60:])) or "file"


def _variants(name: str) -> Iterator[str]:
    path = PurePosixPath(name)
    yield name
    for number in count(2):
        yield f"{path.stem}-{number}{path.suffix}"
