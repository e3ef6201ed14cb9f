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
from tests.support.studio import (
    command_shows,
    downloaded,
    drop,
    picture,
    press,
    run_command,
    running_studio,
    settled,
    shows,
    unfold,
)

MARK = "#e010c0"
LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6">
<path d="M0 0H9L2 6z" fill="{MARK}"/></svg>""".encode()


def flat_picture(colour):
    image, saved = Image.new("RGB", (900, 700), colour), BytesIO()
    image.paste("white", (0, 0, 200, 90))
    image.save(saved, "PNG")
    return saved.getvalue()


def has(page, colour):
    settled(page)
    return where(picture(page), colour, 6).any()


def port_of(address):
    return address.rstrip("/").rpartition(":")[2]


def test_a_logo_by_drop_and_a_font_by_picker_reach_the_box_and_the_pdf(page, address, cli):
    page.goto(f"{address}?count=4&view=box")
    assert not has(page, MARK)
    expect(page.locator("#prompt")).to_contain_text("tick “Box and leaflet”")
    drop(page, "#stage", "our mark.svg", LOGO)
    command_shows(page, "--logo 'our mark.svg'")
    assert has(page, MARK)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=re.compile("^Heading font")).click()
    chooser.value.set_files([made_font("Display.ttf"), made_font("Wide.ttf", stretch=1.2)])
    command_shows(page, "--heading-font Display.ttf --heading-font Wide.ttf")
    Path("our mark.svg").write_bytes(LOGO)
    assert run_command(page, cli) == downloaded(page, "Download PDF").read_bytes()
    press(page, "Remove: Logo")
    assert not has(page, MARK)
    press(page, "Undo")
    assert has(page, MARK)


def test_a_bad_file_is_named_beside_its_place(page):
    unfold(page, "Logo, pictures")
    drop(page, "[data-file=font]", "notes.ttf", b"no font")
    expect(page.locator("#font-error")).to_contain_text("notes.ttf: This is not a font")
    press(page, "Remove: Font")
    expect(page.locator("#trouble")).to_be_hidden()
    large = {"name": "text.toml", "mimeType": "text/plain", "buffer": b" " * 1_000_001}
    page.locator("#text-file").set_input_files(large)
    expect(page.locator("#text-error")).to_contain_text("over the limit of 1 MB")


def test_a_restart_loses_no_file_and_a_bookmark_says_which_it_needs(page, address):
    Path("mark.svg").write_bytes(LOGO)
    with running_studio() as first:
        page.goto(f"{first}?count=4&view=backs")
        settled(page)
        page.locator("#logo-file").set_input_files("mark.svg")
        command_shows(page, "--logo")
        Path("mark.svg").rename("moved.svg")
        before = downloaded(page, "Download PDF").read_bytes()
    press(page, "Download PDF")
    expect(page.locator("#trouble")).to_contain_text("The studio has stopped")
    with running_studio("--port", port_of(first)):
        expect(page.locator("#trouble")).to_be_hidden()
        assert downloaded(page, "Download PDF").read_bytes() == before
        # This test's own file, which no other has given to that studio.
        page.goto(re.sub("logo%3A.{4}", "logo%3A0000", page.url.replace(first, address)))
    expect(page.locator("#logo-error")).to_contain_text("needs the file 'mark.svg' as “Logo”")
    page.locator("#logo-file").set_input_files("moved.svg")
    assert has(page, MARK)
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_saved_edition_builds_the_same_bytes(page, address, cli, monkeypatch):
    page.goto(f"{address}?deck=9-varied,tip&count=8&palette=soft&colour=red=%23b01020&box=1")
    settled(page)
    page.get_by_label("Your own title").fill('Zoë’s "best" \\ game')
    # Two files of one name must not fall together in the folder.
    drop(page, "[data-file=logo]", "art.png", flat_picture(MARK))
    drop(page, "[data-file=back_picture]", "art.png", flat_picture("#1090e0"))
    command_shows(page, "--back-picture art-2.png")
    pdf = downloaded(page, "Download PDF").read_bytes()
    unfold(page, "Save or export")
    ZipFile(downloaded(page, "Save this edition")).extractall()
    monkeypatch.chdir("edition")
    assert cli("build", "-o", "a.pdf").status == 0
    assert Path("a.pdf").read_bytes() == pdf


def test_exports_come_as_zips(page, address, cli):
    page.goto(f"{address}?count=2&rules=false")
    unfold(page, "Save or export")
    archive = ZipFile(downloaded(page, "Download the zip"))
    cli("export", "shop", "--count", 2, "--no-rules", "-o", "shop")
    files = {Path(name).name: archive.read(name) for name in archive.namelist()}
    assert files.pop("what-next.txt")
    assert files == {path.name: path.read_bytes() for path in Path("shop").glob("[!.]*")}

    page.get_by_label("Files for").select_option("Tabletop Simulator")
    press(page, "Download the zip")
    expect(page.get_by_label("Where you will put")).to_be_focused()
    page.get_by_label("Where you will put").fill("https://example.org/ours/")
    archive = ZipFile(downloaded(page, "Download the zip"))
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


def test_the_whole_folder_is_followed(edition, page):
    page.goto(f"{edition}?count=4&view=rules")
    settled(page)
    before = page.locator("#pictures img").first.get_attribute("src")
    edit("text.toml", '# tagline = "Every', 'tagline = "Each')
    expect(page.locator("#pictures img").first).not_to_have_attribute("src", before)
    assert "Each circle points" in texts(downloaded(page, "Download PDF"))[0]

    edit("deckgen.toml", '# paper = "letter"', 'paper = "lett')
    expect(page.locator("#followed-error")).to_contain_text("deckgen.toml")
    edit("deckgen.toml", '"lett', '"letter"\nlogo = "mark.svg"')
    expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
    expect(page.locator("#logo-error")).to_contain_text("Cannot read")
    Path("mark.svg").write_bytes(LOGO)
    expect(page.locator("#trouble")).to_be_hidden()
    assert has(page, MARK)
    press(page, "Remove: Logo")
    assert not has(page, MARK)
    page.get_by_label("Paper", exact=True).select_option("a4")
    expect(page.locator("#advice")).to_contain_text("A4")
    page.goto("about:blank")


def test_undo_and_reload_go_on_following(edition, page):
    def save_red(old, new):
        edit("palette.toml", old, new)
        expect(page.get_by_label("Value of red")).to_have_value(new)
        settled(page)
        assert shows(page, new)

    page.goto(edition)
    settled(page)
    page.get_by_label("Your own title").fill("Ours")
    save_red("#cf0406", "#bb0011")
    press(page, "Undo")
    save_red("#bb0011", "#aa0022")
    page.reload()
    save_red("#aa0022", "#cc0033")
    press(page, "soft")
    command_shows(page, "--palette soft")
    press(page, "palette.toml")
    save_red("#cc0033", "#c00010")
    page.goto("about:blank")
