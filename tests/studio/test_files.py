"""Logos, fonts and pictures, the zips, and a followed folder."""

import json
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.fonts import made_font
from tests.support.pages import texts, where
from tests.support.pictures import LOGO, MARK
from tests.support.studio import (
    command_shows,
    downloaded,
    drop,
    picture,
    port_of,
    press,
    run_command,
    running_studio,
    settled,
    shows,
    unfold,
)

pytestmark = pytest.mark.slow


def flat_picture(colour):
    image, saved = Image.new("RGB", (900, 700), colour), BytesIO()
    image.paste("white", (0, 0, 200, 90))
    image.save(saved, "PNG")
    return saved.getvalue()


def has(page, colour):
    settled(page)
    return where(picture(page), colour, 6).any()


def test_a_logo_by_drop_and_a_font_by_picker_reach_the_box_and_the_pdf(window, address, cli):
    window.goto(f"{address}?count=4&view=box")
    assert not has(window, MARK)
    expect(window.locator("#prompt")).to_contain_text("tick “Box and leaflet”")
    drop(window, "#stage", "our mark.svg", LOGO)
    window.locator("#ask").get_by_role("button", name="Logo").click()
    command_shows(window, "--logo 'our mark.svg'")
    assert has(window, MARK)
    with window.expect_file_chooser() as chooser:
        window.get_by_role("button", name=re.compile("^Heading font")).click()
    chooser.value.set_files([made_font("Display.ttf"), made_font("Wide.ttf", stretch=1.2)])
    command_shows(window, "--heading-font Display.ttf --heading-font Wide.ttf")
    Path("our mark.svg").write_bytes(LOGO)
    assert run_command(window, cli) == downloaded(window, "Download PDF").read_bytes()
    press(window, "Remove: Logo")
    assert not has(window, MARK)
    press(window, "Undo")
    assert has(window, MARK)


def test_a_bad_file_is_named_beside_its_place(page):
    unfold(page, "Logo, pictures")
    drop(page, "[data-file=font]", "notes.ttf", b"no font")
    expect(page.locator("#font-error")).to_contain_text("notes.ttf: This is not a font")
    press(page, "Remove: Font")
    expect(page.locator("#trouble")).to_be_hidden()
    large = {"name": "text.toml", "mimeType": "text/plain", "buffer": b" " * 1_000_001}
    page.locator("#text-file").set_input_files(large)
    expect(page.locator("#text-error")).to_contain_text("over the limit of 1 MB")


def test_a_restart_loses_no_file_and_a_bookmark_says_which_it_needs(window, address):
    Path("mark.svg").write_bytes(LOGO)
    with running_studio() as first:
        window.goto(f"{first}?count=4&view=backs")
        settled(window)
        window.locator("#logo-file").set_input_files("mark.svg")
        command_shows(window, "--logo")
        Path("mark.svg").rename("moved.svg")
        before = downloaded(window, "Download PDF").read_bytes()
    press(window, "Download PDF")
    expect(window.locator("#trouble")).to_contain_text("The studio has stopped")
    with running_studio("--port", port_of(first)):
        expect(window.locator("#trouble")).to_be_hidden()
        assert downloaded(window, "Download PDF").read_bytes() == before
        # This test's own file, which no other has given to that studio.
        window.goto(re.sub("logo%3A.{4}", "logo%3A0000", window.url.replace(first, address)))
    expect(window.locator("#logo-error")).to_contain_text("has not kept: 'mark.svg'")
    window.locator("#logo-file").set_input_files("moved.svg")
    assert has(window, MARK)
    expect(window.locator("#trouble")).to_be_hidden()


def test_a_saved_edition_builds_the_same_bytes(window, address, cli, monkeypatch):
    window.goto(f"{address}?deck=9-varied,tip&count=8&palette=soft&colour=red=%23b01020&box=1")
    settled(window)
    window.get_by_label("Your own title").fill('Zoë’s "best" \\ game')
    # Two files of one name must not fall together in the folder.
    drop(window, "[data-file=logo]", "art.png", flat_picture(MARK))
    drop(window, "[data-file=back_picture]", "art.png", flat_picture("#1090e0"))
    command_shows(window, "--back-picture art-2.png")
    pdf = downloaded(window, "Download PDF").read_bytes()
    unfold(window, "Save or export")
    ZipFile(downloaded(window, "Save this edition")).extractall()
    monkeypatch.chdir("edition")
    cli("build", "-o", "a.pdf")
    assert Path("a.pdf").read_bytes() == pdf


def test_exports_come_as_zips(window, address, cli):
    window.goto(f"{address}?count=2&rules=false")
    unfold(window, "Save or export")
    archive = ZipFile(downloaded(window, "Download the zip"))
    cli("export", "shop", "--count", 2, "--no-rules", "--finish", "light", "-o", "shop")
    files = {Path(name).name: archive.read(name) for name in archive.namelist()}
    assert files.pop("what-next.txt")
    assert files == {path.name: path.read_bytes() for path in Path("shop").glob("[!.]*")}

    window.get_by_label("Files for").select_option("Tabletop Simulator")
    press(window, "Download the zip")
    expect(window.get_by_label("Where you will put")).to_be_focused()
    window.get_by_label("Where you will put").fill("https://example.org/ours/")
    archive = ZipFile(downloaded(window, "Download the zip"))
    (saved,) = (name for name in archive.namelist() if name.endswith("saved-object.json"))
    assert "https://example.org/ours/" in json.dumps(json.loads(archive.read(saved)))


@pytest.fixture
def edition(cli):
    cli("init", ".")
    with running_studio() as address:
        yield address


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def test_the_whole_folder_is_followed(edition, window):
    window.goto(f"{edition}?count=4&view=rules")
    settled(window)
    before = window.locator("#pictures img").first.get_attribute("src")
    edit("text.toml", '# tagline = "Every', 'tagline = "Each')
    expect(window.locator("#pictures img").first).not_to_have_attribute("src", before)
    assert "Each circle points" in texts(downloaded(window, "Download PDF"))[0]

    edit("deckgen.toml", '# paper = "letter"', 'paper = "lett')
    expect(window.locator("#followed-error")).to_contain_text("deckgen.toml")
    edit("deckgen.toml", '"lett', '"letter"\nlogo = "mark.svg"')
    expect(window.get_by_label("Paper", exact=True)).to_have_value("letter")
    expect(window.locator("#logo-error")).to_contain_text("Cannot read")
    Path("mark.svg").write_bytes(LOGO)
    expect(window.locator("#trouble")).to_be_hidden()
    assert has(window, MARK)
    press(window, "Remove: Logo")
    assert not has(window, MARK)
    window.get_by_label("Paper", exact=True).select_option("a4")
    expect(window.locator("#advice")).to_contain_text("A4")
    window.goto("about:blank")


def test_undo_and_reload_go_on_following(edition, window):
    def save_red(old, new):
        edit("palette.toml", old, new)
        expect(window.get_by_label("Value of red")).to_have_value(new)
        settled(window)
        assert shows(window, new)

    window.goto(edition)
    settled(window)
    window.get_by_label("Your own title").fill("Ours")
    save_red("#cf0406", "#bb0011")
    press(window, "Undo")
    save_red("#bb0011", "#aa0022")
    window.reload()
    save_red("#aa0022", "#cc0033")
    press(window, "soft")
    command_shows(window, "--palette soft")
    press(window, "palette.toml")
    save_red("#cc0033", "#c00010")
    window.goto("about:blank")
