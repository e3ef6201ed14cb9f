"""Writing several files so that either all of them land or none does."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.locking import locked

ELSEWHERE = Fix("output", kind="another")


@contextmanager
def staged(folder: Path, replacing: Iterable[str] = ()) -> Iterator[Path]:
    """Yield an empty folder whose files move into `folder` when the block ends well.

    Files named in `replacing` go at the same moment. After an error or Ctrl-C, all is as it was.
    A read-only file is never replaced. No other build writes to the folder during the block, so
    what the block finds there is what it replaces.
    """
    made: list[Path] = []
    try:
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        # Inside the target, because a rename is atomic only within one file system.
        # Not mkdtemp: on Windows, files keep its private permissions when they move out of it.
        scratch = folder / f".deckgen-{os.urandom(8).hex()}"
        try:
            (scratch / "new").mkdir(parents=True)
            with locked(folder):
                yield scratch / "new"
                _swap(scratch, folder, replacing)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise DeckgenError(
            f"Cannot write to {folder} ({error.strerror or error}). "
            "Close any program that holds the files, or",
            "output",
            [ELSEWHERE],
        ) from None
    finally:
        for path in made:
            with suppress(OSError):  # Only a folder that stayed empty can be removed.
                path.rmdir()


def _swap(scratch: Path, folder: Path, replacing: Iterable[str]) -> None:
    new = scratch / "new"
    fresh = sorted(path.relative_to(new) for path in new.rglob("*") if path.is_file())
    for name in fresh:
        if (folder / name).is_dir():
            raise IsADirectoryError(0, f"{name} is a folder")
    earlier = {
        folder / name for name in (*map(str, fresh), *replacing) if (folder / name).is_file()
    }
    for path in sorted(earlier):
        _require_writable(path)
    # What only adds a file comes first, so that even a killed process has kept the old record.
    moves = [(new / name, folder / name) for name in fresh if folder / name not in earlier]
    moves += [(path, scratch / f"old-{index}") for index, path in enumerate(earlier)]
    moves += [(new / name, folder / name) for name in fresh if folder / name in earlier]
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise


def _require_writable(path: Path) -> None:
    # A rename would replace the file whatever its mode, and to root every file is writable.
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise DeckgenError(
            f"{path} is read-only, so it stays. Make it writable, or",
            "output",
            [ELSEWHERE],
        )


def write_new_file(path: Path, data: bytes) -> None:
    with staged(path.parent) as folder:
        if os.path.lexists(path):
            raise DeckgenError(f"{path} already exists. Choose another name, or remove it first.")
        (folder / path.name).write_bytes(data)


def expanded(path: str | os.PathLike[str]) -> Path:
    """A path as typed, with ~ for the home folder."""
    if "\0" in str(path):
        raise DeckgenError("A path cannot hold a null character.", "output", [ELSEWHERE])
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises on ~nobody.
