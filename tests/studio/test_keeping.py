"""Nothing has to be given twice: kept uploads, saved editions, bookmarks and dropped files."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from deckgen.text.fonts import font_file
from tests.support.fonts import made_font
from tests.support.pictures import LOGO
from tests.support.studio import (
    choose,
    command_shows,
    downloaded,
    drop,
    port_of,
    press,
    running_studio,
    settled,
    unfold,
)

SETTINGS = 'title = "Ours"\nbox = true\ncount = 4\nlogo = "mark.svg"\nfont = "a.ttf"\n'


def edition_folder():
    Path("deckgen.toml").write_text(SETTINGS)
    Path("mark.svg").write_bytes(LOGO)
    made_font("a.ttf")
    Path("other").mkdir()
    Path("other/deckgen.toml").write_text('card = "mini"\npalette = "dark"\nback-picture = "b.svg"')
    Path("other/b.svg").write_bytes(LOGO)


def pdf(page):
    settled(page)
    return downloaded(page, "Download PDF").read_bytes()


def answer(page, name):
    page.locator("#ask").get_by_role("button", name=name).click()


@pytest.mark.slow
def test_uploads_and_the_offset_outlast_a_restart_until_they_are_forgotten(window):
    with running_studio() as first:
        window.goto(f"{first}?count=4")
        drop(window, "[data-file=logo]", "mark.svg", LOGO)
        unfold(window, "Line up the backs")
        window.get_by_label("Move the backs right").fill("1,5")
        expect(window.locator("#moved")).to_contain_text("Download the PDF again")
        command_shows(window, "--logo mark.svg --back-offset 1.5,0")
        before, bookmark = pdf(window), window.url
    with running_studio("--port", port_of(first)):
        window.goto(first)
        command_shows(window, "--back-offset 1.5,0")
        window.goto(bookmark)
        assert pdf(window) == before
        press(window, "Forget all")
        expect(window.locator("#forgotten")).to_be_visible()
        window.goto(first)
        settled(window)
        expect(window.locator("#command")).to_have_text("deckgen build")
    with running_studio("--port", port_of(first)):
        window.goto(bookmark)
        expect(window.locator("#trouble")).to_contain_text("has not kept: 'mark.svg'")
        drop(window, "#stage", "renamed.svg", LOGO)
        expect(window.locator("#trouble")).to_be_hidden()
        assert pdf(window) == before


@pytest.mark.slow
@pytest.mark.parametrize("is_asked", [True, False])
def test_a_class_is_kept_only_if_the_teacher_asks(window, is_asked):
    with running_studio() as first:
        window.goto(f"{first}?make=worksheets&puzzles=1")
        window.locator("#names").fill("Ava\nBen")
        window.get_by_label("Keep this class").set_checked(True)
        window.get_by_label("Level of Ben").select_option("hard")
        settled(window)
        window.get_by_label("Keep this class").set_checked(is_asked)
        settled(window)
        bookmark = window.url
        window.goto("about:blank")
    with running_studio("--port", port_of(first)):
        window.goto(first if is_asked else bookmark)
        choose(window, "Worksheets")
        if is_asked:
            expect(window.get_by_label("Level of Ben")).to_have_value("hard")
        else:
            expect(window.locator("#trouble")).to_contain_text("names, which were not kept")


@pytest.mark.slow
def test_forgetting_the_class_leaves_the_other_files(window):
    with running_studio() as first:
        window.goto(f"{first}?count=4&copies=1&puzzles=1")
        drop(window, "[data-file=logo]", "mark.svg", LOGO)
        command_shows(window, "--logo mark.svg")
        bookmark = window.url
        choose(window, "Worksheets")
        window.locator("#names").fill("Ava\n")
        for is_asked in (True, False):
            window.get_by_label("Keep this class").set_checked(is_asked)
            settled(window)
        window.goto("about:blank")
    with running_studio("--port", port_of(first)):
        window.goto(bookmark)
        command_shows(window, "--logo mark.svg")


@pytest.mark.slow
def test_a_bookmark_takes_its_folders_settings_along(window):
    edition_folder()
    with running_studio() as first:
        window.goto(first)
        window.get_by_label("Your own title").fill("Mine")
        expect(window.locator("#overrides")).to_contain_text("for: Your own title.")
        before, bookmark = pdf(window), window.url
        press(window, "Follow the file again")
        expect(window.get_by_label("Your own title")).to_have_value("Ours")
        expect(window.locator("#overrides")).to_be_hidden()
        window.goto("about:blank")
    with running_studio("--port", port_of(first), folder="other"):
        window.goto(bookmark)
        command_shows(window, "--title Mine --font a.ttf --logo mark.svg --box")
        assert pdf(window) == before


@pytest.mark.slow
def test_a_file_that_overrides_the_folders_is_told_and_can_be_taken_back(window):
    edition_folder()
    with running_studio() as address:
        window.goto(address)
        drop(window, "[data-file=logo]", "other.svg", LOGO.replace(b"L2", b"L4"))
        expect(window.locator("#overrides")).to_contain_text("for: Logo.")
        press(window, "Follow the file again")
        command_shows(window, "--logo mark.svg")
        window.goto("about:blank")


def test_a_bookmarks_files_are_found_in_the_folder_or_all_named_at_once():
    def client():
        return create_app(Session()).test_client()

    files = {"logo": ("a.svg", LOGO), "font": ("a.ttf", Path(made_font("made.ttf")).read_bytes())}
    held = [client().post(f"/api/files/{k}?name={n}", data=d).json for k, (n, d) in files.items()]
    address = "/api/preview?count=2&" + "&".join(f"file={each['file']}" for each in held)
    Path("a.svg").write_bytes(LOGO + b" ")
    assert "'a.svg', 'a.ttf'" in client().get(address).json["error"]["message"]
    for name, data in files.values():
        Path(name).write_bytes(data)
    assert client().get(address).json["cards"] == 2


@pytest.mark.slow
def test_a_saved_edition_opens_and_sets_the_folders_settings_aside(window, address):
    window.goto(f"{address}?deck=tip&count=8&colour=red=%23b01020&fit=tile&lang=de")
    drop(window, "[data-file=token_picture]", "star.svg", LOGO)
    command_shows(window, "--picture token=star.svg")
    unfold(window, "Save or export")
    before, saved = pdf(window), downloaded(window, "Save this edition")
    edition_folder()
    with running_studio() as elsewhere:
        window.goto(elsewhere)
        command_shows(window, "--title Ours")
        drop(window, "#stage", saved.name, saved.read_bytes())
        command_shows(window, "--deck tip")
        assert pdf(window) == before
        press(window, "Undo")
        command_shows(window, "--title Ours")


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(buffer := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.slow
def test_an_opened_editions_files_outlast_a_restart(window):
    edition = zipped({"deckgen.toml": 'count = 4\nlogo = "mark.svg"', "mark.svg": LOGO})
    with running_studio() as first:
        window.goto(f"{first}?count=4")
        drop(window, "#stage", "edition.zip", edition)
        command_shows(window, "--logo mark.svg")
        bookmark = window.url
        window.goto("about:blank")
    with running_studio("--port", port_of(first)):
        window.goto(bookmark)
        command_shows(window, "--logo mark.svg")


@pytest.mark.parametrize(
    ("make_zip", "words"),
    [
        (lambda: b"PK\3\4 cut off", "damaged"),
        (lambda: zipped({"a.txt": ""}), "no deckgen.toml"),
        (lambda: zipped({"deckgen.toml": ""}, ZIP_BZIP2), "damaged"),
        (lambda: zipped({"deckgen.toml": "cuont = 2"}), "Did you mean 'count'"),
        (lambda: zipped({"deckgen.toml": f"logo = '{Path.cwd() / 'mark.svg'}'"}), "lacks its file"),
        (lambda: zipped({"a/deckgen.toml": "logo = '../../mark.svg'"}), "lacks its file"),
        (lambda: zipped({str(number): "" for number in range(201)}), "over 200 files"),
        (lambda: zipped({"deckgen.toml": bytes(100_000_001)}), "over 100 MB"),
    ],
)
def test_a_zip_that_is_no_edition(make_zip, words):
    Path("mark.svg").write_bytes(LOGO)
    error = create_app(Session()).test_client().post("/api/edition", data=make_zip()).json["error"]
    assert (error["option"], words in error["message"]) == ("edition", True)


@pytest.mark.slow
def test_each_dropped_file_goes_to_its_own_kind(window, address):
    window.goto(f"{address}?count=4")
    regular, bold = (Path(made_font(f"{n}.ttf", stretch=1 + n / 10)).read_bytes() for n in (0, 1))
    text = b'[point-up]\ntitle = "Look"'
    drop(window, "[data-file=logo]", "R.ttf", regular, **{"mark.svg": LOGO, "fr.toml": text})
    command_shows(window, "--font R.ttf --logo mark.svg --text fr.toml")
    drop(window, "#stage", "B.ttf", bold)
    command_shows(window, "--font R.ttf --font B.ttf")
    Image.linear_gradient("L").save("photo.jpg")
    for choice in ("Leave it out", "Back picture"):
        drop(window, "#stage", "photo.jpg", Path("photo.jpg").read_bytes())
        answer(window, choice)
    command_shows(window, "--logo mark.svg --back-picture photo.jpg")
    choose(window, "Lost cards")
    drop(window, "#stage", "photo.jpg", Path("photo.jpg").read_bytes())
    expect(window.locator("#trouble")).to_contain_text("photo.jpg has no use here")
    assert "lost_file" not in window.url


@pytest.mark.slow
def test_what_is_removed_or_undone_is_not_kept(window, address):
    window.goto(f"{address}?count=4")
    unfold(window, "Line up the backs")
    window.get_by_label("Move the backs right").fill("2")
    command_shows(window, "--back-offset")
    press(window, "Undo")
    expect(window.locator("#command")).to_have_text("deckgen build --count 4")
    drop(window, "#stage", "4b.csv", b"Name,Level\nAva,hard")
    answer(window, "Your class")
    window.get_by_label("Keep this class").check()
    window.get_by_label("Level of Ava").select_option("")
    expect(window.locator("#notes")).to_contain_text("1 normal")
    press(window, "Remove: Your class")
    settled(window)
    window.goto(address)
    settled(window)
    assert window.url == address


@pytest.mark.slow
def test_a_lost_deck_gets_the_kept_files_that_it_was_printed_with(window, address):
    window.goto(f"{address}?deck=tip&count=12")
    drop(window, "[data-file=logo]", "mark.svg", LOGO)
    command_shows(window, "--logo")
    printed = pdf(window)
    window.goto(address)
    drop(window, "#stage", "tip.pdf", printed)
    press(window, "TIP-02")
    command_shows(window, "--logo mark.svg")


@pytest.mark.slow
def test_a_font_of_another_family_replaces_the_first(window, address):
    window.goto(f"{address}?count=4")
    for name, path in (("a.ttf", made_font("made.ttf")), ("b.ttf", font_file("Regular"))):
        drop(window, "#stage", name, Path(path).read_bytes())
        command_shows(window, f"--font {name}")
    assert "a.ttf" not in window.text_content("#command")
