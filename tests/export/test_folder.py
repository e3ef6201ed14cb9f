import os
from pathlib import Path

import pytest

import deckgen
from tests.support.processes import run_and_kill

EXPORT = (
    "export",
    "images",
    "--deck",
    "9-equal",
    "--no-rules",
    "--dpi",
    36,
    "-o",
    "out",
    "--count",
)


def names():
    return sorted(path.name for path in Path("out").iterdir() if not path.match(".*"))


def test_stale_files_go_and_other_peoples_stay(cli):
    cli(*EXPORT, 3)
    Path("out/notes.txt").write_text("mine")
    cli(*EXPORT, 1)
    assert names() == [
        "9E-01-back.png",
        "9E-01-front.png",
        "deck.json",
        "earlier-records",
        "notes.txt",
    ]


def test_a_file_of_the_same_name_is_not_replaced(refused):
    Path("out").mkdir()
    Path("out/deck.json").write_text("mine")
    assert "not from an earlier export" in refused(*EXPORT, 1)


def test_an_edited_export_is_not_deleted(cli, refused):
    cli(*EXPORT, 2)
    Path("out/9E-02-front.png").write_text("retouched")
    assert "has changed" in refused(*EXPORT, 1)


def test_a_read_only_file_is_not_deleted_as_stale(cli, refused):
    cli(*EXPORT, 2)
    Path("out/9E-02-front.png").chmod(0o444)
    assert "9E-02-front.png is read-only" in refused(*EXPORT, 1)


def test_ctrl_c_leaves_the_earlier_export(cli):
    def interrupt(stage, done, total):
        if stage == "Drawing" and done == 3:
            raise KeyboardInterrupt

    cli(*EXPORT, 1)
    before = names()
    for folder in ("out", "fresh"):
        with pytest.raises(KeyboardInterrupt):
            deckgen.deal(deckgen.Options(deck="tip"), progress=interrupt).export(
                "images", folder, dpi=36
            )
    assert names() == before
    assert not Path("fresh").exists()


def test_text_files_have_the_same_bytes_on_windows(cli, monkeypatch):
    real_open = Path.open

    def open_as_on_windows(path, mode="r", buffering=-1, encoding=None, errors=None, newline=None):
        if mode == "w" and newline is None:
            newline = "\r\n"
        return real_open(path, mode, buffering, encoding, errors, newline)

    monkeypatch.setattr(Path, "open", open_as_on_windows)
    for kind in ("tts", "cut"):
        cli("export", kind, "--count", 1, "--no-rules", "-o", kind)
    texts = [path for path in Path().glob("*/*") if path.suffix not in (".png", ".pdf")]
    assert len(texts) == 6
    assert not [path for path in texts if b"\r" in path.read_bytes()]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("steps", range(10))
def test_an_export_works_after_one_that_was_killed(cli, steps):
    cli(*EXPORT, 1)
    first = Path("out/deck.json").read_bytes()
    run_and_kill(steps, *EXPORT, 2, "--seed", "b")
    cli(*EXPORT, 1, "--seed", "c")
    assert names() == ["9E-01-back.png", "9E-01-front.png", "deck.json", "earlier-records"]
    assert first in [path.read_bytes() for path in Path("out/earlier-records").iterdir()]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("steps", range(4))
def test_an_export_that_is_repeated_and_killed_keeps_its_record(cli, steps):
    cli(*EXPORT, 1)
    first = Path("out/deck.json").read_bytes()
    run_and_kill(steps, *EXPORT, 1)
    assert Path("out/deck.json").read_bytes() == first
