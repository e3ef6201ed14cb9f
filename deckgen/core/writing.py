"""Writing files whole: each is made beside its target, and then renamed."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.notes import Alternative

OTHER_OUTPUT = Alternative("output", kind="another")

_LOCK_FILE = ".deckgen-lock"
_SCRATCH_PREFIX = ".deckgen-tmp-"
# A lock may not reach across a network drive, so only its age shows that a folder is abandoned.
_ABANDONED_AFTER = 24 * 60 * 60  # Seconds.

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]", re.I)
_WINDOWS_LONGEST_PATH = 247  # Of a folder, unless long paths are turned on.
_WINDOWS_IN_USE = (32, 33)  # ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION


def in_the_way(path: Path, reason: str, fix: str = "Move it.") -> DeckgenError:
    """Return the error for a file that must not be replaced. `reason` follows its path."""
    return DeckgenError(f"{path} {reason}, so it stays. {fix}", "output", [OTHER_OUTPUT])


@contextmanager
def staged(
    folder: Path, replacing: Iterable[str] = (), first: Sequence[str] = ()
) -> Iterator[Path]:
    """Yield an empty folder whose files move into `folder` when the block ends well.

    Files in subfolders move first, and then those named in `first`. The files named in `replacing`
    are deleted before the rest move in. A read-only file is never replaced. No other build writes
    to the folder during the block, so what the block finds there is what it replaces.
    """
    created: list[Path] = []
    # Inside the target, because a rename is atomic only within one file system.
    # Not mkdtemp: on Windows, files keep its private permissions when they move out of it.
    scratch = folder / f"{_SCRATCH_PREFIX}{os.urandom(8).hex()}"
    try:
        created = [path for path in (folder, *folder.parents) if not path.exists()]
        scratch.mkdir(parents=True)  # Before waiting, or a build that fails may remove the folder.
        with _lock(folder):
            _remove_abandoned(scratch)
            yield scratch
            _move_in(scratch, [folder / name for name in replacing], first)
    except OSError as error:
        raise DeckgenError(_describe_error(error, scratch), "output", [OTHER_OUTPUT]) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        for path in created:
            with suppress(OSError):  # Only a folder that stayed empty can be removed.
                path.rmdir()


def write_new_file(path: Path, data: bytes) -> None:
    with staged(path.parent) as folder:
        if os.path.lexists(path):
            raise DeckgenError(f"{path} already exists. Choose another name, or remove it first.")
        (folder / path.name).write_bytes(data)


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """Lock the folder against other threads, processes and users."""
    from filelock import FileLock  # Commands that write nothing need not wait for it to load.

    lock = FileLock(folder / _LOCK_FILE, mode=0o666, fallback_to_soft=False)
    with suppress(OSError):  # Some network drives have no locks, and are still written to.
        lock.acquire()
    try:
        yield
    finally:
        # filelock deletes the file itself only on Windows. Elsewhere that is safe before the
        # release, since it tries again if the file that it has locked is gone.
        if sys.platform != "win32":
            with suppress(OSError):
                (folder / _LOCK_FILE).unlink()
        lock.release()


def _remove_abandoned(scratch: Path) -> None:
    """Remove the scratch folders that killed builds left long before this one."""
    now = scratch.stat().st_mtime  # By the drive's clock, which may differ from ours.
    for path in scratch.parent.glob(_SCRATCH_PREFIX + "[0-9a-f]" * 16):
        with suppress(OSError):
            if now - path.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(path)


def _move_in(scratch: Path, stale: Sequence[Path], first: Sequence[str]) -> None:
    """Rename the scratch folder's files into its parent, once it is sure that each may go there."""
    folder = scratch.parent
    names = sorted(path.relative_to(scratch) for path in scratch.rglob("*") if path.is_file())
    for path in (*(folder / name for name in names), *filter(Path.is_file, stale)):
        _require_replaceable(path)
    early = [name for name in names if len(name.parts) > 1]
    early += map(Path, first)
    for name in early:
        (folder / name).parent.mkdir(exist_ok=True)
        (scratch / name).replace(folder / name)
    for path in filter(Path.is_file, stale):
        path.unlink()
    # An export's hidden list of its files must be in place before they are.
    rest = [name for name in names if name not in early]
    for name in sorted(rest, key=lambda name: not name.match(".*")):
        (scratch / name).replace(folder / name)


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise in_the_way(path, "is a folder, where a file must go")
    if not path.exists():
        return
    # A rename would replace the file whatever its mode, and to root every file is writable.
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise in_the_way(path, "is read-only", "Make it writable.")
    if sys.platform == "win32":
        path.rename(path)  # This changes nothing, but fails if another program has the file open.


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
    if path.is_relative_to(scratch):  # The user knows nothing of the scratch folder.
        path = folder / path.relative_to(scratch)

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
