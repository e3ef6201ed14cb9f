import errno
import os
import shutil
import signal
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
LEFTOVER = "out/.deckgen-0123456789abcdef"


def write(files, folder="out", replacing=()):
    with staged(Path(folder), replacing) as scratch:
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


def test_a_pdf_that_is_open_in_a_viewer_is_named(cli, refused, monkeypatch):
    cli(*BUILD, "out/a.pdf")
    replace = Path.replace

    def replace_unless_open(source, target):
        if source == Path("out/a.pdf"):
            error = PermissionError(errno.EACCES, "The file is in use", str(source))
            error.winerror = 32
            raise error
        replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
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


def kill_a_swap(moves):
    """Replace a, b and stale with a, b and c, in a process that dies after so many moves."""

    def swap():
        count, replace = iter(range(100)), Path.replace

        def replace_or_die(source, target):
            if next(count) == moves:
                os.kill(os.getpid(), signal.SIGKILL)
            replace(source, target)

        Path.replace = replace_or_die
        write(dict.fromkeys("abc", "new"), replacing=["stale"])

    write(dict.fromkeys(["a", "b", "stale"], "old"))
    assert exit_code(start(swap)) == -signal.SIGKILL


@pytest.mark.parametrize("moves", range(7))
def test_the_next_write_undoes_or_finishes_a_killed_swap(moves):
    kill_a_swap(moves)
    write({})
    assert contents() in (dict.fromkeys(["a", "b", "stale"], "old"), dict.fromkeys("abc", "new"))


def test_a_file_made_after_the_kill_stays_and_so_does_the_earlier_one():
    kill_a_swap(moves=2)
    put({"out/a": "mine"})
    write({})
    (recovered,) = Path("out").glob("recovered-files-*")
    assert contents() == {"a": "mine", "b": "old", "stale": "old", recovered.name: None}
    assert contents(recovered / "old") == {"a": "old"}


def test_earlier_files_outlive_a_failure_to_put_them_back(monkeypatch):
    write({"a": "old"})
    replace = Path.replace

    def fail_on_the_way_in(source, target):
        if target == Path("out/a"):
            raise OSError(errno.EIO, "Input/output error")
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(DeckgenError):
        patch.setattr(Path, "replace", fail_on_the_way_in)
        write({"a": "new"})
    write({})
    assert contents() == {"a": "old"}


def test_a_scratch_folder_of_release_1_2_is_cleared():
    put({f"{LEFTOVER}/new/a": "half", "out/.deckgen-export": "{}"})
    write({})
    assert contents() == {".deckgen-export": "{}"}


def test_earlier_files_that_release_1_2_held_become_visible():
    put({f"{LEFTOVER}/new/a": "new", f"{LEFTOVER}/old-0": "old"})
    write({})
    assert contents() == {"recovered-files-0123456789abcdef": None}
    assert Path("out/recovered-files-0123456789abcdef/old-0").read_text() == "old"


@pytest.mark.parametrize("name", ["out/.deckgen-notes/new/a", f"{LEFTOVER}/notes.txt", LEFTOVER])
def test_what_only_looks_like_a_scratch_folder_stays(name):
    put({name: "mine"})
    write({})
    assert Path(name).read_text() == "mine"


def test_a_drive_without_locks_is_written_to_but_not_cleared(monkeypatch):
    def no_locks(descriptor, operation):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    put({f"{LEFTOVER}/new/a": "in the making"})
    write({"b": "new"})
    assert contents() == {"b": "new", Path(LEFTOVER).name: None}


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
    while not list(Path(folder).glob(".deckgen-*/new/a")):
        assert process.is_alive()
        time.sleep(0.01)
    return process


def test_a_lock_ends_with_its_process():
    first = hold_the_lock("out")
    second = start(lambda: write({"b": "second"}))
    second.join(0.3)
    assert second.is_alive()
    assert list(Path("out").glob(".deckgen-*/new/a"))
    first.kill()
    assert exit_code(second) == 0
    assert contents() == {"b": "second"}


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="needs root, to be two users")
def test_two_users_take_turns(request):
    def write_as_another_user():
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
    write({}, folder)
    assert contents(folder) == {"b": "second", "private": None}
