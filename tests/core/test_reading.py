from pathlib import Path

import pytest

from deckgen.core.notes import Notes
from deckgen.core.reading import decode
from deckgen.core.writing import staged


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(encoding, line_end):
    notes = Notes()
    assert decode(f"grün €{line_end}b".encode(encoding), "a", notes) == "grün €\nb"
    assert len(list(notes)) == (encoding == "cp1252")


@pytest.mark.parametrize("failing_move", range(5))
def test_ctrl_c_at_any_moment_leaves_the_earlier_files(tmp_path, monkeypatch, failing_move):
    for name in "ab":
        (tmp_path / name).write_text("old")
    moves, replace = iter(range(100)), Path.replace

    def interrupted(source, target):
        replace(source, target)
        if next(moves) == failing_move:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt), staged(tmp_path) as folder:
        for name in "ab":
            (folder / name).write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old", "b": "old"}


def test_a_failure_leaves_no_new_folder(tmp_path):
    with pytest.raises(ZeroDivisionError), staged(tmp_path / "a" / "b"):
        raise ZeroDivisionError
    assert not list(tmp_path.iterdir())
