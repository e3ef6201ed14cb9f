"""The files that the page has sent, held in memory. A query names them by their checksums."""

import hashlib
import re
import threading
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, choose, error_context, quote
from deckgen.core.reading import MEGABYTE, UserFile, check_size
from deckgen.options.table import SPECS
from deckgen.studio.products import FILES
from deckgen.studio.query import Query
from deckgen.studio.wording import wording

LARGEST_RECORD = 10 * MEGABYTE
LIMITS = {kind: SPECS[option].limit or LARGEST_RECORD for kind, option in FILES.items()}
CLASS_FILE = "class.txt"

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

    def __init__(self) -> None:
        self._contents: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def hold(self, option: str, name: str, data: bytes) -> Reference:
        option = choose("kind of file", option, FILES)
        with error_context(option):
            check_size(data, LIMITS[option])
        checksum = hashlib.sha256(data).hexdigest()[:16]
        with self._lock:
            contents = self._contents
            contents[checksum] = contents.pop(checksum, data)
            while len(contents) > _MAX_FILES or sum(map(len, contents.values())) > _MAX_BYTES:
                del contents[next(iter(contents))]
        # Even the name of a class list may tell whose it is.
        name = CLASS_FILE if option == "class_list" else _safe_name(name)
        return Reference(option, checksum, name)

    def content(self, reference: Reference) -> bytes:
        option, checksum, name = reference
        with self._lock:
            if checksum in self._contents:
                self._contents[checksum] = data = self._contents.pop(checksum)
                with error_context(option):
                    return check_size(data, LIMITS[option])
        what = f"the file {quote(name)} as “{wording(option).label}”"
        raise DeckgenError(
            f"This address needs {'the class’s names' if option == 'class_list' else what}, "
            "which a bookmark cannot hold. Give it again, or remove it.",
            option,
        )

    def user_files(
        self, query: Query, options: Collection[str], taken: Collection[str]
    ) -> dict[str, list[UserFile]]:
        """Return the files by option, named unlike each other and those `taken`, as in a folder."""
        files: dict[str, list[UserFile]] = {}
        names = {name.lower() for name in taken}
        for reference in references_in(query, options):
            option_files = files.setdefault(reference.option, [])
            if reference.checksum:
                name = next(each for each in _variants(reference.name) if each.lower() not in names)
                names.add(name.lower())
                option_files.append(UserFile(name, self.content(reference)))
        return files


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
