from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from playwright.sync_api import expect

from tests.support.pages import record_in
from tests.support.studio import (
    command_shows,
    downloaded,
    drop,
    running_studio,
    settled,
    shows,
    unfold,
)

pytestmark = pytest.mark.slow

MOUSE = Path(__file__).parents[2] / "docs" / "images" / "mouse.svg"
EAR = "#ffc9d2"


def test_a_figure_is_chosen_from_a_row_of_pictures(page):
    page.get_by_role("button", name="Fish").click()
    command_shows(page, "deckgen build --figure fish")
    page.reload()
    expect(page.get_by_role("button", name="Fish")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#own-figure")).to_be_hidden()


def test_an_own_figure_stands_beside_an_arrow_until_a_built_in_one_replaces_it(page):
    drop(page, "[data-file=figure]", "mouse.svg", MOUSE.read_bytes())
    expect(page.locator("#own-figure span").first).to_have_text("→")
    page.get_by_label("Facing", exact=True).select_option("left")
    expect(page.locator("#own-figure span").first).to_have_text("←")
    command_shows(page, "deckgen build --figure mouse.svg --facing left")
    settled(page)
    assert shows(page, EAR)
    page.get_by_role("button", name="Monsters").click()
    command_shows(page, "deckgen build --figure monster")
    settled(page)
    assert not shows(page, EAR)


def test_a_saved_edition_prints_its_own_figure_without_the_metadata(page, cli, monkeypatch):
    notes = PngInfo()
    notes.add_text("Author", "Secret")
    png = resvg_py.svg_to_bytes(svg_path=str(MOUSE), width=480)
    Image.open(BytesIO(bytes(png))).save("a.png", pnginfo=notes)
    drop(page, "[data-file=figure]", "a.png", Path("a.png").read_bytes())
    command_shows(page, "--figure a.png")
    pdf = downloaded(page, "Download PDF").read_bytes()
    unfold(page, "Save or export")
    with ZipFile(downloaded(page, "Save this edition")) as archive:
        archive.extractall()
    monkeypatch.chdir("edition")
    cli("build", "-o", "a.pdf")
    assert Path("a.pdf").read_bytes() == pdf
    assert b"Secret" not in Path("a.png").read_bytes()


def test_a_built_in_figure_in_the_folders_settings_is_printed(window):
    Path("deckgen.toml").write_text('figure = "fish"\ncount = 3')
    with running_studio() as address:
        window.goto(address)
        command_shows(window, "--count 3")
        assert record_in(downloaded(window, "Download PDF"))["look"]["figure"] == "fish"


def test_large_print_is_in_plain_view(page):
    expect(page.get_by_label("Large print")).to_be_in_viewport()
