import codecs
import errno
import os
import shutil
import socket
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pytest

from deckgen.core import writing
from deckgen.core.errors import DeckgenError
from deckgen.core.writing import staged

pytestmark = pytest.mark.skipif(os.name == "nt", reason=".ci/windows checks these on Windows")

BUILD = ("build", "--count", 1, "--no-rules", "-o")
LEFTOVER = "out/.deckgen-tmp-0123456789abcdef"


def write(files, folder="out"):
    with staged(Path(folder)) as scratch:
        for name, text in files.items():
            (scratch / name).write_text(text)


def put(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def contents(folder="out"):
    """The text of each file in the folder, and None for each subfolder."""
    return {
        path.name: path.read_text() if path.is_file() else None for path in Path(folder).iterdir()
    }


def start(function):
    process = get_context("fork").Process(target=function, daemon=True)
    process.start()
    return process


def exit_code(process):
    process.join(20)
    return process.exitcode


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="win32"), raising=False)


RESERVED = {
    "q?.pdf": "allows no '?'",
    "ab:c.pdf": "allows no ':'",
    "a|b/c.pdf": "allows no '|'",
    "con.pdf": "reserves CON",
    "Nul .old.pdf": "reserves NUL",
    "a/lpt1/b.pdf": "reserves LPT1",
    "a /b.pdf": "end of a name",
}


@pytest.mark.parametrize(("name", "cause"), RESERVED.items())
def test_windows_names_are_refused_with_their_cause(on_windows, refused, name, cause):
    assert cause in refused(*BUILD, name)


@pytest.mark.parametrize("command", ["export cut -o", "slides -o", "init", "palette new"])
def test_every_command_checks_windows_names(on_windows, refused, command):
    assert "reserves AUX" in refused(*command.split(), "aux")


@pytest.mark.parametrize("name", [r"C:\a\b.pdf", r"\\?\C:\a", "../a", "console", "com10", "3b."])
def test_other_names_pass_on_windows(on_windows, name):
    assert writing.output_path(name) == Path(name)


@pytest.mark.parametrize("name", RESERVED)
def test_other_systems_take_windows_names(cli, name):
    cli(*BUILD, name)
    assert Path(name).is_file()


@pytest.mark.parametrize("name", [f"{'a' * 300}.pdf", f"{'a' * 300}/a.pdf"], ids=["file", "folder"])
def test_a_long_name_is_called_too_long(refused, name):
    assert "is too long. Shorten it" in refused(*BUILD, name)


@pytest.mark.parametrize("name", ["mine/a.pdf", "mine/b/a.pdf"])
def test_a_file_in_the_way_of_a_folder_is_named(refused, name):
    put({"mine": "mine"})
    assert "because mine is not a folder. Move it" in refused(*BUILD, name)


def test_a_file_in_the_way_of_the_earlier_records_is_named(cli, refused):
    cli(*BUILD, "a.pdf")
    put({"earlier-records": "mine"})
    assert "because earlier-records is not a folder" in refused(*BUILD, "a.pdf", "--seed", 2)


def test_a_folder_in_the_way_of_a_file_is_named(refused):
    Path("a.json").mkdir()
    assert "a.json is a folder, where a file must go, so it stays. Move it" in refused(
        *BUILD, "a.pdf"
    )


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (errno.ENOSPC, "out, because the disk is full. Free"),
        (errno.EDQUOT, "out, because the disk is full. Free"),
        (errno.EROFS, "out, because the disk is read-only"),
        (errno.EACCES, "out/a.pdf, because you have no permission"),
        (errno.EINVAL, "out/a.pdf, because the disk does not allow that name"),
        (errno.EIO, "out/a.pdf (Input/output error). Check the disk"),
    ],
)
def test_each_write_error_has_its_own_fix(number, words):
    with pytest.raises(DeckgenError) as raised, staged(Path("out")) as scratch:
        raise OSError(number, os.strerror(number), str(scratch / "a.pdf"))
    assert words in str(raised.value)


def test_a_pdf_that_is_open_in_a_viewer_is_named_before_any_file_changes(
    cli, refused, monkeypatch, on_windows
):
    def unless_open(move):
        def guarded(source, target):
            if Path("out/a.pdf") in (source, target):
                error = PermissionError(errno.EACCES, "The file is in use", str(source))
                error.winerror = 32
                raise error
            move(source, target)

        return guarded

    cli(*BUILD, "out/a.pdf")
    monkeypatch.setattr(Path, "rename", unless_open(Path.rename))
    monkeypatch.setattr(Path, "replace", unless_open(Path.replace))
    message = refused(*BUILD, "out/a.pdf", "--paper", "letter")
    assert "out/a.pdf, because it is open in another program" in message


def test_a_busy_port_is_explained_where_the_system_has_no_words_for_it(refused, monkeypatch):
    monkeypatch.setattr(os, "strerror", lambda number: "Unknown error")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message = refused("studio", "--no-browser", "--port", taken.getsockname()[1])
    assert "because another program uses it" in message


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.EACCES, "port 8123, because the system reserves it"),
        (10013, "port 8123, because the system reserves it"),  # WSAEACCES, on Windows.
        (errno.EADDRNOTAVAIL, "port 8123 (Not now)"),
    ],
)
def test_a_port_that_the_system_refuses_is_explained(refused, monkeypatch, number, cause):
    def refuse(address):
        raise OSError(number, "Not now")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert cause in refused("studio", "--no-browser", "--port", 8123)


def test_a_zip_has_the_same_bytes_on_windows(monkeypatch):
    from deckgen.studio.app import create_app
    from deckgen.studio.session import Session

    client = create_app(Session()).test_client()
    here = client.get("/download/edition").data
    assert here.startswith(b"PK")
    as_on_windows = SimpleNamespace(**vars(sys) | {"platform": "win32"})
    monkeypatch.setattr(zipfile, "sys", as_on_windows)
    assert client.get("/download/edition").data == here


def test_a_failure_leaves_no_new_folder():
    with pytest.raises(ZeroDivisionError), staged(Path("a/b")):
        raise ZeroDivisionError
    assert not list(Path().iterdir())


def test_a_write_that_runs_out_of_room_leaves_the_earlier_files():
    def write_too_much():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        with pytest.raises(DeckgenError):
            write({"a": "new", "b": "new" * 100_000})

    write({"a": "old", "b": "old"})
    assert exit_code(start(write_too_much)) == 0
    assert contents() == {"a": "old", "b": "old"}


@pytest.mark.parametrize(
    ("folder", "hours", "stays"),
    [(LEFTOVER, 23, True), (LEFTOVER, 25, False), ("out/.deckgen-tmp-notes", 25, True)],
)
def test_only_an_old_scratch_folder_is_cleared(folder, hours, stays):
    put({f"{folder}/a": "half"})
    then = time.time() - hours * 60 * 60
    os.utime(folder, (then, then))
    write({})
    assert Path(folder).exists() == stays


def test_a_drive_without_locks_is_written_to(monkeypatch):
    def no_locks(descriptor, operation):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    write({"b": "new"})
    assert contents() == {"b": "new"}


def test_writers_take_turns_though_each_deletes_the_lock_file():
    def count_up():
        for _ in range(50):
            with staged(Path("out")) as scratch:
                (scratch / "count").write_text(str(int(Path("out/count").read_text()) + 1))

    write({"count": "0"})
    processes = [start(count_up) for _ in range(6)]
    assert list(map(exit_code, processes)) == [0] * 6
    assert contents() == {"count": "300"}


def test_a_thread_waits_for_one_that_fails_and_removes_the_folder():
    with ThreadPoolExecutor() as pool:
        with pytest.raises(ZeroDivisionError), staged(Path("out")) as scratch:
            second = pool.submit(write, {"a": "second"})
            time.sleep(0.2)
            assert not second.done()
            assert scratch.is_dir()
            raise ZeroDivisionError
        second.result(20)
    assert contents() == {"a": "second"}


def hold_the_lock(folder):
    """Start a process that stays in the middle of a write."""

    def hold():
        with staged(Path(folder)) as scratch:
            (scratch / "a").write_text("first")
            threading.Event().wait()

    process = start(hold)
    while not list(Path(folder).glob(".deckgen-tmp-*/a")):
        assert process.is_alive()
        time.sleep(0.01)
    return process


def test_a_lock_ends_with_its_process():
    first = hold_the_lock("out")
    second = start(lambda: write({"b": "second"}))
    second.join(0.3)
    assert second.is_alive()
    (half_written,) = Path("out").glob(".deckgen-tmp-*/a")
    first.kill()
    assert exit_code(second) == 0
    assert contents() == {"b": "second", half_written.parent.name: None}


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="needs root, to be two users")
def test_two_users_take_turns(request):
    def write_as_another_user():
        codecs.lookup("ascii")  # The other user may not be able to read Python's own files.
        os.setuid(65534)
        write({"b": "second"}, folder)
        with pytest.raises(DeckgenError, match="you have no permission"):
            write({"b": "second"}, folder / "private")

    folder = Path(tempfile.mkdtemp())  # Only its owner can reach pytest's own.
    request.addfinalizer(lambda: shutil.rmtree(folder))
    folder.chmod(0o1777)
    write({"a": "first"}, folder / "private")
    first = hold_the_lock(folder)
    second = start(write_as_another_user)
    second.join(0.3)
    assert second.is_alive()
    first.kill()
    assert exit_code(second) == 0
    assert contents(folder)["b"] == "second"
