"""Writing several files so that either all of them land or none does."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.notes import Alternative

OTHER_OUTPUT = Alternative("output", kind="another")

_LOCK_FILE = ".deckgen-lock"
_SCRATCH_NAME = re.compile(r"\.deckgen-[0-9a-f]{16}")
# A scratch folder has the staged files in new/, the replaced ones in old/, and during the swap one
# of two markers, which says what to do if the process dies. Release 1.2 had old-0, old-1 and so on.
_ROLL_BACK, _ROLL_FORWARD = "roll-back", "roll-forward"
_SCRATCH_ENTRY = re.compile(rf"new|old|old-\d+|{_ROLL_BACK}|{_ROLL_FORWARD}")

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]", re.I)
_WINDOWS_LONGEST_PATH = 247  # Of a folder, unless long paths are turned on.
_WINDOWS_IN_USE = (32, 33)  # ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION


def in_the_way(path: Path, reason: str, fix: str = "Move it.") -> DeckgenError:
    """Return the error for a file that must not be replaced. `reason` follows its path."""
    return DeckgenError(f"{path} {reason}, so it stays. {fix}", "output", [OTHER_OUTPUT])


@contextmanager
def staged(folder: Path, replacing: Iterable[str] = ()) -> Iterator[Path]:
    """Yield an empty folder whose files move into `folder` when the block ends well.

    Files named in `replacing` go at the same moment. After an error or Ctrl-C, all is as it was.
    A read-only file is never replaced. No other build writes to the folder during the block, so
    what the block finds there is what it replaces.
    """
    created: list[Path] = []
    # Inside the target, because a rename is atomic only within one file system.
    # Not mkdtemp: on Windows, files keep its private permissions when they move out of it.
    scratch = folder / f".deckgen-{os.urandom(8).hex()}"
    try:
        created = [path for path in (folder, *folder.parents) if not path.exists()]
        with _lock(folder) as locked:
            if locked:  # Only then is it sure that their writers are dead.
                for leftover in filter(_is_scratch, list(folder.glob(".deckgen-*"))):
                    _clean_up(leftover)
            try:
                (scratch / "new").mkdir(parents=True)
                yield scratch / "new"
                _swap(scratch, folder, replacing)
            finally:
                _clean_up(scratch)
    except OSError as error:
        raise DeckgenError(_describe_error(error, scratch), "output", [OTHER_OUTPUT]) from None
    finally:
        for path in created:
            with suppress(OSError):  # Only a folder that stayed empty can be removed.
                path.rmdir()


def write_new_file(path: Path, data: bytes) -> None:
    with staged(path.parent) as folder:
        if os.path.lexists(path):
            raise DeckgenError(f"{path} already exists. Choose another name, or remove it first.")
        (folder / path.name).write_bytes(data)


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Create the folder and lock it against other threads and processes. Yield whether it held."""
    import filelock  # Commands that write nothing need not wait for it to load.

    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        # Windows cannot lock a folder. filelock deletes this file as it lets go.
        with filelock.FileLock(folder / _LOCK_FILE):
            yield True
        return
    # Elsewhere a lock file would stay, and in /tmp it would be refused to a second user.
    while True:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            try:
                locked = filelock.lock_descriptor(descriptor, blocking=False)
            except OSError:  # Some network drives have no locks, and are still written to.
                locked = None
            if locked is not False:
                yield bool(locked)
                return
        finally:
            os.close(descriptor)
        time.sleep(0.05)
        folder.mkdir(parents=True, exist_ok=True)  # A writer that fails removes the folder it made.


def _swap(scratch: Path, folder: Path, replacing: Iterable[str]) -> None:
    """Move the earlier files out and the new ones in, and undo every move if one fails."""
    new = scratch / "new"
    new_files = _list_files(new)
    for name in new_files:
        if (folder / name).is_dir():
            raise in_the_way(folder / name, "is a folder, where a file must go")
    old_files = {name for name in (*new_files, *map(Path, replacing)) if (folder / name).is_file()}
    for name in sorted(old_files):
        _require_writable(folder / name)
    # Copies of earlier records go to a subfolder. They come first, so that they are never hidden.
    copies = [name for name in new_files if len(name.parts) > 1 and name not in old_files]
    moves = [(new / name, folder / name) for name in copies]
    moves += [(folder / name, scratch / "old" / name) for name in sorted(old_files)]
    moves += [(scratch / _ROLL_BACK, scratch / _ROLL_FORWARD)]
    moves += [(new / name, folder / name) for name in new_files if name not in copies]
    (scratch / _ROLL_BACK).touch()
    started = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            started.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(started):
            if not os.path.lexists(source):
                target.replace(source)
        for name in copies:
            with suppress(OSError):  # It goes only if it is empty.
                (folder / name).parent.rmdir()
        raise


def _is_scratch(path: Path) -> bool:
    """Return whether deckgen made this folder, going by its name and by all that is in it."""
    if not _SCRATCH_NAME.fullmatch(path.name):
        return False
    try:
        ours = all(_SCRATCH_ENTRY.fullmatch(entry.name) for entry in path.iterdir())
        return ours and not any(each.is_symlink() for each in (path, path / "new", path / "old"))
    except OSError:
        return False


def _clean_up(scratch: Path) -> None:
    """Remove a scratch folder, after finishing or undoing a swap that was cut short.

    No file is overwritten. If one has no place to go to, the folder stays, under a visible name.
    """
    folder = scratch.parent
    with suppress(OSError):  # What cannot be moved now waits for the next write.
        stranded = list(scratch.glob("old-*"))  # Release 1.2 did not note their names.
        for marker, source in ((_ROLL_BACK, scratch / "old"), (_ROLL_FORWARD, scratch / "new")):
            for name in _list_files(source) if (scratch / marker).exists() else ():
                if os.path.lexists(folder / name):
                    stranded.append(source / name)
                else:
                    (source / name).replace(folder / name)
        if stranded:
            scratch.rename(folder / scratch.name.replace(".deckgen", "recovered-files"))
        else:
            shutil.rmtree(scratch, ignore_errors=True)


def _list_files(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())


def _require_writable(path: Path) -> None:
    # A rename would replace the file whatever its mode, and to root every file is writable.
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise in_the_way(path, "is read-only", "Make it writable.")


def _describe_error(error: OSError, scratch: Path) -> str:
    """Return the cause of a failed write, and one way to fix it."""
    folder = scratch.parent
    path = Path(error.filename or folder)
    # Windows has no error of its own for a long path.
    too_long = error.errno == errno.ENAMETOOLONG or (
        sys.platform == "win32"
        and error.errno in (errno.ENOENT, errno.EINVAL)
        and len(str(path.absolute())) > _WINDOWS_LONGEST_PATH
    )
    # The user knows nothing of the scratch folder or the lock file.
    if path.is_relative_to(scratch / "new"):
        path = folder / path.relative_to(scratch / "new")
    elif path.is_relative_to(scratch) or path.name == _LOCK_FILE:
        path = folder

    if too_long:
        return f"Cannot write {path}, because the name or the path is too long. Shorten it."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"Cannot write to {folder}, because the disk is full. Free some space."
    if error.errno == errno.EROFS:
        return f"Cannot write to {folder}, because the disk is read-only. Make it writable."
    if _is_in_use(error, path):
        return f"Cannot write {path}, because it is open in another program. Close it there."
    if isinstance(error, PermissionError):
        return f"Cannot write to {path}, because you have no permission. Ask for access to it."
    for each in (path, *path.parents):
        is_needed = each != path or path == folder or isinstance(error, FileExistsError)
        if is_needed and os.path.lexists(each) and not os.path.isdir(each):  # noqa: PTH112  Path's own may raise.
            return f"Cannot write to {folder}, because {each} is not a folder. Move it."
    if error.filename and error.errno in (errno.EINVAL, errno.EILSEQ):
        return f"Cannot write {path}, because the disk does not allow that name. Change it."
    return f"Cannot write to {path} ({error.strerror or error}). Check the disk."


def _is_in_use(error: OSError, path: Path) -> bool:
    code = getattr(error, "winerror", 0)
    if code is None:  # On Windows, open() gives no code, and calls a file in use forbidden.
        return isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113  Path's own may raise.
    return code in _WINDOWS_IN_USE or error.errno == errno.EBUSY


def output_path(path: str | os.PathLike[str]) -> Path:
    """Check a path to write to, and expand ~ to the home folder."""
    if "\0" in str(path):
        raise DeckgenError("A path cannot hold a null character.", "output", [OTHER_OUTPUT])
    if sys.platform == "win32":
        _validate_windows_path(PureWindowsPath(path))
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises on ~nobody.


def _validate_windows_path(path: PureWindowsPath) -> None:
    """Refuse the names that Windows reserves. Writing to some would seem to work, and lose data."""
    for name in path.parts[1:] if path.anchor else path.parts:
        stem = name.partition(".")[0].rstrip(" ")
        if character := re.search(r'[<>:"|?*\x00-\x1f]', name):
            cause = f"allows no {quote(character[0])} in a name"
        elif _WINDOWS_DEVICE.fullmatch(stem):
            cause = f"reserves {stem.upper()} for a device"
        elif name != ".." and name.endswith((" ", " .", "..")):
            cause = "drops spaces and dots from the end of a name"
        else:
            continue
        raise DeckgenError(
            f"Cannot write {quote(name)}, because Windows {cause}. Choose another name.", "output"
        )
