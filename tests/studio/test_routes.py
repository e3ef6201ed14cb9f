import base64
import mimetypes
import re
import shlex
import socket
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

import deckgen
from deckgen import DeckgenError
from deckgen.core.notes import Alternative
from deckgen.games.pointup import scattering
from deckgen.games.table import palette_file
from deckgen.options.table import Options
from deckgen.palette.native import built_in
from deckgen.studio.app import create_app
from deckgen.studio.products import FIELDS, FILES
from deckgen.studio.session import Session
from deckgen.studio.wording import page_message
from tests.support.pages import texts
from tests.support.palettes import read_palette


def client_for(settings):
    return create_app(Session(Options(**settings))).test_client()


@pytest.fixture
def client():
    return client_for({})


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_strangers_are_refused(client, headers):
    assert client.get("/download/palette", headers=headers).status_code in (400, 403)
    assert (
        client.get("/download/palette", headers={"Origin": "http://localhost"}).status_code == 200
    )


def test_no_request_names_a_path(client):
    Path("mine.toml").write_text('red = "#aa0000"')
    for query in (
        "palette=mine.toml",
        "from_file=mine.toml",
        "output=a.pdf",
        "config=mine.toml",
        "logo=mine.toml",
    ):
        assert client.get(f"/download/palette?{query}").status_code == 400
    assert "error" in client.post("/api/import?name=mine.toml", data="mine.toml").json
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]


def test_limits(client):
    assert client.get("/api/preview?count=1001").json["error"]["option"] == "count"
    assert client.post("/api/import", data=b" " * 1_000_001).json["error"]
    assert client.post("/api/files/from_file", data=b" " * 10_000_001).status_code == 413
    assert client.get("/download/pdf?make=worksheets&copies=101").status_code == 400


def test_the_page_has_every_option(client):
    page = client.get("/").text
    assert all(
        f'data-field="{name}"' in page
        for name in FIELDS.keys()
        - {"palette", "colour", "colour_name", "back_offset", "rows", "fit", "figure"}
        if not name.endswith("_column")
    )
    assert all(f'data-file="{name}"' in page for name in FILES)


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        {},
        {
            "deck": "tip,9-varied",
            "title": 'it\'s $(x) `y` "z"',
            "seed": "-a b",
            "back_offset": "-1,2",
        },
        {
            "palette": palette_file(built_in("black-and-white")).decode(),
            "colour": "red=#444",
            "rules": "false",
        },
        {"paper": "a4", "margin": "", "colour_name": "red=a=b"},
    ],
)
@pytest.mark.parametrize("settings", ["", 'paper = "letter"\nmargin = 7\npalette = "soft"'])
def test_the_command_gives_the_same_bytes(cli, query, settings):
    if settings:
        Path("deckgen.toml").write_text(settings)
    client = create_app(Session(settings_file=Path("deckgen.toml"))).test_client()
    query = {"count": 3, **query}
    command = client.get("/api/preview", query_string=query).json["command"]
    cli(*shlex.split(command)[1:], "-o", "a.pdf")
    assert client.get("/download/pdf", query_string=query).data == Path("a.pdf").read_bytes()
    assert client.get("/download/deck", query_string=query).data == Path("a.json").read_bytes()


def test_the_other_downloads(client, cli):
    assert read_palette(client.get("/download/palette?palette=dark").data).palette == built_in(
        "dark"
    )
    cli("worksheet", "--deck", "tip", "-o", "a.pdf")
    sheet = client.get("/download/pdf?make=worksheets&deck=tip&copies=1")
    assert sheet.data == Path("a.pdf").read_bytes()


@pytest.mark.parametrize("lang", ["en", "de", "hu"])
@pytest.mark.parametrize("layout", ["duplex", "fronts"])
def test_the_calibration_sheet_names_no_flag(client, lang, layout):
    Path("a.pdf").write_bytes(client.get(f"/download/calibration?{lang=!s}&{layout=!s}").data)
    assert not re.search("--|deckgen", " ".join(texts("a.pdf")))


def test_sheets_are_named_by_part_set_and_game(client):
    query = "view=sheets&deck=9-equal,tip&count=8&set=A-B&box=1&answers=1"
    jumps = client.get(f"/api/preview?{query}").json["jumps"]
    names = [jump.partition(" (page")[0] for jump in jumps]
    for letter, game in product("AB", ("Point Up", "Tip")):
        for part in ("Box", "Leaflet"):
            assert f"{part} · set {letter} · {game}" in names
    step = names.index("Box · set A · Tip")
    (shown,) = client.get(f"/api/preview?{query}&page={step}").json["pictures"]
    assert shown["label"] == jumps[step]


@pytest.mark.parametrize("sets", ["A-C", "B-C"])
def test_the_first_pictures_deal_one_set_and_show_the_real_cards(client, monkeypatch, sets):
    dealt, pack = [], scattering.pack
    monkeypatch.setattr(scattering, "pack", lambda *given: dealt.append(1) or pack(*given))
    options = {"deck": "9-equal", "count": 2, "arrangement": "scatter", "seed": f"quick {sets}"}
    answer = client.get("/api/preview", query_string={**options, "set": sets, "part": "pictures"})
    first_tries = len(dealt)
    dealt.clear()
    deckgen.deal(deckgen.Options(**options, set=sets[0]))
    assert first_tries == len(dealt)
    whole = deckgen.deal(deckgen.Options(**options, set=sets))
    shown = answer.json["pictures"][0]
    image = Image.open(BytesIO(base64.b64decode(shown["source"].partition(",")[2])))
    real = Image.open(BytesIO(whole.png(whole.cards[0].id, dpi=152)))
    assert image.tobytes() == real.tobytes()


def test_an_upload_is_content_and_its_name_is_no_path(client):
    name = client.post("/api/files/text?name=../../a:b.toml", data='name = "Ours"').json["file"]
    assert name.endswith(":ab.toml")
    query = {"count": 2, "file": name.replace("ab.toml", "../deckgen.toml")}
    archive = ZipFile(BytesIO(client.get("/download/edition", query_string=query).data))
    assert sorted(archive.namelist()) == [
        f"edition/{name}.toml" for name in ("deckgen-2", "deckgen", "palette")
    ]
    Path("mine.toml").write_text('name = "Ours"')
    error = client.get("/api/preview?file=text:mine.toml:mine.toml").json["error"]
    assert (error["option"], "needs files" in error["message"]) == ("text", True)
    assert client.post("/api/files/text", data=b" " * 1_000_001).status_code == 413
    assert "error" in client.post("/api/files/output", data=b"a").json


@pytest.mark.slow
def test_requests_at_the_same_time(client):
    addresses = [
        f"/api/preview?count=4&view={view}&lang={lang}"
        for view in ("faces", "backs", "sheets", "rules", "try")
        for lang in ("en", "hu")
    ]

    def ask(address):
        return client.application.test_client().get(address).json["pictures"]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, addresses)) == list(map(ask, addresses))


def test_a_port_in_use(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refused("studio", "--no-browser", "--port", taken.getsockname()[1])


def test_scripts_are_scripts_whatever_the_system_calls_them():
    mimetypes.add_type("text/plain", ".js")
    assert client_for({}).get("/static/studio.js").mimetype == "text/javascript"


def test_an_uploaded_record_opens_no_file_that_it_names(client, make):
    Path("mine.toml").write_text('name = "Ours"')
    record = make(count=2, text="mine.toml").built.deck_file.read_bytes()

    def preview(client):
        held = client.post("/api/files/from_file", data=record).json["file"]
        return client.get("/api/preview", query_string={"make": "lost", "lost_file": held}).json

    assert "cannot be found" in preview(client)["error"]["message"]
    assert preview(client_for({"text": "mine.toml"}))["pictures"]


@pytest.mark.parametrize(
    "query",
    [
        "card=300x400",
        "card=20x20",
        "bleed=90",
        "margin=80",
        "back_offset=12,0",
        "count=1001",
        "title=猫",
        "layout=fold&marks=silhouette",
        "box=true&paper=100x150&rules=no",
        "paper=50x60&card=40x40",
        "sleeves=5x5&box=1",
        "sleeves=66x91",
        "deck=stop&count=3",
        "finish=bold&back_offset=3,0",
        "colour=ink=%23fe8",
        "colour=red=%23080",
        "colour=red=%23f80&colour_name=red=red",
        "layout=fronts&seed=random",
        "box=1&count=300",
        "palette=%23c12 %23fd2",
    ],
)
def test_no_message_names_a_flag_or_a_command(client, query):
    answer = client.get(f"/api/preview?{query}").json
    said = (
        [answer["error"]["message"]]
        if "error" in answer
        else answer["advice"] + answer["notes"] + answer["warnings"]
    )
    assert not re.search(r"--[a-z]|deckgen [a-z]", " ".join(said))


def test_a_warning_says_that_it_is_one_and_names_the_pages_control(client):
    (warning,) = client.get("/api/preview?deck=tip&count=3").json["warnings"]
    assert warning.startswith("Warning: Tip cannot be played")
    assert warning.endswith("Choose a higher “Number of cards”.")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("sleeves=66x91", "Tick “Box and leaflet”."),
        ("bleed=90", "Set “Bleed” to “10mm”, or set “Paper” to “Tabloid”."),
        ("layout=duplex", "See “Line up the backs” for a fix."),
    ],
)
def test_a_fix_says_what_to_do_on_the_page(client, query, words):
    answer = client.get(f"/api/preview?count=2&{query}").json
    said = [answer["error"]["message"]] if "error" in answer else answer["notes"] + answer["advice"]
    assert words in " ".join(said)


def test_the_view_of_a_box_that_does_not_fit_offers_only_what_helps(client):
    error = client.get("/api/preview?count=4&view=box&paper=100x150").json["error"]
    assert error["message"].endswith("Set “Paper” to “A5”.")


def test_the_browsers_usual_paper_gives_way_to_settings_and_to_a_record(client, make):
    def paper(client, **query):
        query = {"usual_paper": "letter", **query}
        return client.get("/api/understood", query_string=query).json["fields"]["paper"]

    record = client.post("/api/files/from_file", data=make(count=4).pdf.read_bytes()).json["file"]
    assert paper(client) == "letter"
    assert paper(client_for({"paper": "a5"})) == "a5"
    assert paper(client, make="lost", lost_file=record) == "a4"


def test_another_editions_file_is_not_taken_for_a_records_own(make):
    for name in ("ours", "theirs"):
        Path(f"{name}.toml").write_text(f'name = "{name}"')
    client, pdf = client_for({"text": "ours.toml"}), make(count=4, text="theirs.toml").pdf
    record = client.post("/api/files/from_file", data=pdf.read_bytes()).json["file"]
    query = {"make": "lost", "lost_file": record}
    assert client.get("/api/understood", query_string=query).json["files"]["text"] == []
    error = client.get("/api/preview", query_string=query).json["error"]
    assert "'theirs.toml', which cannot be found" in error["message"]


def test_a_browser_keeps_the_pages_font_but_nothing_of_the_users(client):
    assert client.get("/fonts/Bold.ttf").cache_control.max_age
    for path in ("/", "/api/understood", "/download/palette"):
        assert client.get(path).cache_control.no_store


def test_a_fix_that_the_page_cannot_offer_leaves_no_half_sentence(client):
    archive = ZipFile(BytesIO(client.get("/download/export?export=png&count=1&rules=no").data))
    (note,) = (name for name in archive.namelist() if name.endswith("what-next.txt"))
    assert archive.read(note).decode().endswith("A print shop needs its own sizes.\n")
    error = DeckgenError("It stays. Move it.", fixes=[Alternative("output", kind="another")])
    assert page_message(error) == "It stays. Move it."
