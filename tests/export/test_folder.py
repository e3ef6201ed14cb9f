from pathlib import Path

import pytest

import deckgen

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
    return sorted(path.name for path in Path("out").iterdir() if path.name != ".deckgen-export")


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
