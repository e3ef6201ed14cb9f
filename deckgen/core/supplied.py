"""A file that a user supplies, such as a font, read once and known by its checksum."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from deckgen.core.errors import blame
from deckgen.core.reading import read_bytes


class Supplied(NamedTuple):
    """`name` is where it was found, without any folder above the working one."""

    name: str
    data: bytes

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def read_supplied(path: Path, limit: int) -> Supplied:
    with blame(place=str(path)):
        data = read_bytes(path, limit)
    whole, here = path.expanduser().absolute(), Path.cwd()
    below = whole.is_relative_to(here) and ".." not in whole.parts
    return Supplied(whole.relative_to(here).as_posix() if below else path.name, data)
