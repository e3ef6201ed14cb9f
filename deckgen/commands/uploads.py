"""What a front end needs to hand files over from memory, and to choose a seed."""

from functools import lru_cache
from typing import NamedTuple

from deckgen.core.supplied import Supplied
from deckgen.options.table import Options
from deckgen.pipeline.request import Uploads, random_seed, unsaid_printing
from deckgen.record.read import record_in

__all__ = ["Uploads", "needs_of", "random_seed"]


class Needs(NamedTuple):
    """How a record's cards were printed, and the names of the files on them, by option."""

    printing: dict[str, str]
    files: dict[str, list[str]]


@lru_cache(maxsize=2)
def needs_of(file: Supplied) -> Needs:
    record, _ = record_in(file.data, file.name)
    files = {option: [each.name for each in found] for option, found in record.files.items()}
    return Needs(unsaid_printing(Options(), record), files)
