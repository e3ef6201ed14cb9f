"""Each choice reaches what the studio answers and what it hands over."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from tests.support.fonts import made_font


@pytest.fixture
def client():
    return create_app(Session()).test_client()


def uploaded(client, option, path):
    path = Path(path)
    return client.post(f"/api/files/{option}?name={path.name}", data=path.read_bytes()).json["file"]


def zip_of(client, what, **query):
    return ZipFile(BytesIO(client.get(f"/download/{what}", query_string=query).data))


def test_each_font_that_the_settings_name_is_followed():
    fonts = ["a.ttf", "b.ttf"]
    for name in fonts:
        Path(name).touch()
    Path("deckgen.toml").write_text('font = ["a.ttf", "b.ttf"]')
    session = Session(settings_file=Path("deckgen.toml"))
    client = create_app(session).test_client()
    before = client.get("/api/followed").json
    assert before["files"] == ["deckgen.toml", *fonts]
    Path("b.ttf").write_bytes(b"changed")
    session.watcher.poll()
    assert client.get("/api/followed").json["version"] > before["version"]


def test_a_warning_about_the_settings_is_shown_until_they_are_corrected():
    settings = Path("deckgen.toml")
    settings.write_text('title = "Café"', "cp1252")
    session = Session(settings_file=settings)
    client, address = create_app(session).test_client(), "/api/preview?count=4&part=told"
    assert "deckgen.toml is not UTF-8" in " ".join(client.get(address).json["warnings"])
    settings.write_text('title = "Café"', "utf-8")
    session.watcher.poll()
    assert client.get(address).json["warnings"] == []


@pytest.mark.parametrize("seed", ["random", "Random"])
def test_a_random_seed_is_another_each_time(client, seed):
    query = {"count": 2, "rules": "no", "seed": seed, "part": "told"}
    first, second = (client.get("/api/preview", query_string=query).json["seed"] for _ in range(2))
    assert first != second


def test_a_reprints_calibration_sheet_starts_as_the_deck_was_printed(client, make):
    def sheet(**query):
        answer = client.get("/download/calibration", query_string=query)
        assert answer.mimetype == "application/pdf"
        return answer.data

    how = {"paper": "letter", "layout": "fronts", "back_offset": "1,2"}
    record = uploaded(client, "from_file", make(count=2, rules=False, **how).pdf)
    assert sheet(make="lost", lost_file=record) == sheet(**how) != sheet()
    assert sheet(make="lost", lost_file=record, paper="a4") == sheet(**how | {"paper": "a4"})


def test_a_saved_edition_keeps_every_file_of_a_font(client, cli, monkeypatch):
    fonts = [made_font("a.ttf"), made_font("b.ttf", extra="日本")]
    query = {"count": 2, "rules": "no", "file": [uploaded(client, "font", each) for each in fonts]}
    pdf = client.get("/download/pdf", query_string=query).data
    zip_of(client, "edition", **query).extractall()
    monkeypatch.chdir("edition")
    cli("build", "-o", "a.pdf")
    assert Path("a.pdf").read_bytes() == pdf


def test_only_some_cards_of_a_deal_that_was_just_shown(client):
    for only, cards in (("", 4), ("9E-02", 1), ("9E-01,9E-03", 2), ("", 4)):
        query = {"deck": "9-equal", "count": 4, "rules": "no", "only": only, "part": "told"}
        assert client.get("/api/preview", query_string=query).json["cards"] == cards


@pytest.mark.parametrize(
    ("export", "command"),
    [
        ("makeplayingcards", "images --for makeplayingcards"),
        ("thegamecrafter", "images --for thegamecrafter"),
        ("svg", "images --format svg"),
        ("dxf", "cut --format dxf"),
    ],
)
def test_an_export_is_for_the_shop_or_in_the_format_that_it_names(client, cli, export, command):
    archive = zip_of(client, "export", export=export, deck="9-equal", count=1, rules="no")
    files = {Path(name).name: archive.read(name) for name in archive.namelist()}
    del files["what-next.txt"]
    flags = ("--deck", "9-equal", "--count", 1, "--no-rules", "--finish", "light", "-o", "out")
    cli("export", *command.split(), *flags)
    assert files == {path.name: path.read_bytes() for path in Path("out").glob("[!.]*")}


def test_each_game_shows_its_own_box(client):
    def box(deck, page):
        query = f"view=box&part=pictures&count=8&deck={deck}&page={page}"
        (shown,) = client.get(f"/api/preview?{query}").json["pictures"]
        return shown

    first, second = box("9-equal,tip", 0), box("9-equal,tip", 1)
    assert (first["label"], second["label"]) == ("Box · Point Up", "Box · Tip")
    assert first["source"] != second["source"]


@pytest.mark.parametrize(("flip", "other"), [("long", "short"), ("short", "long")])
def test_the_trial_sheet_and_the_cards_turn_over_the_chosen_edge(client, flip, other):
    query = f"count=2&rules=no&layout=fronts&flip={flip}&part=told"
    steps = " ".join(client.get(f"/api/preview?{query}").json["advice"])
    assert f"turn it over its {flip} edge" in steps
    assert f"Turn the card sheets over their {flip} edge" in steps
    assert f"{other} edge" not in steps
