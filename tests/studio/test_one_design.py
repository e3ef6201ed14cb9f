"""What the page shows is what it gives, wherever its address or its edition is opened."""

import json
import shutil
import unicodedata
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import numpy
import pytest
import resvg_py
from font_fredoka_one import font_files
from PIL import Image
from playwright.sync_api import expect

from deckgen.core.notes import Fix, Notice
from deckgen.studio.wording import page_message
from deckgen.text.fonts import font_file
from tests.core.test_picture_metadata import photograph
from tests.support.pages import pixels
from tests.support.studio import (
    command_shows,
    downloaded,
    drop,
    picture,
    press,
    running_studio,
    settled,
    unfold,
)

pytestmark = pytest.mark.slow

FONTS = {
    "body.ttf": font_file("Regular").read_bytes(),
    "head.ttf": Path(font_files["FredokaOne"]).read_bytes(),
}


def visit(window, address, query):
    window.goto(f"{address}?{query}")
    settled(window)


def edition_with(settings, **files):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("deckgen.toml", f"count = 4\n{settings}")
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def back_in(export, archive):
    """The pixels of the first back within its cut, or for a cutter, of its sheet's first back."""
    archive.extractall(export)
    if export in ("cut", "dxf"):
        (sheets,) = Path(export).rglob("*.pdf")
        place = json.loads(next(Path(export).rglob("deck.json")).read_text())["placements"][1]
        x, y = (round(4 * place[axis]) for axis in "xy")
        return Image.fromarray(pixels(sheets, place["page"], 4)[y : y + 254, x : x + 254])
    if export == "shop":
        image = Image.fromarray(pixels(next(Path(export).rglob("*cards.pdf")), 1, 4))
    elif export == "svg":
        svg = next(Path(export).rglob("*back.svg")).read_text()
        image = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, dpi=96))))
    else:
        image = Image.open(next(Path(export).rglob("*back*.png")))
    if export == "tts":
        return image.crop((0, 0, image.width // 2, image.height // 2))
    bleed = round(image.width / 22)
    return image.crop((bleed, bleed, image.width - bleed, image.height - bleed))


@pytest.mark.parametrize("finish", ["", "bold"])
def test_every_export_has_the_back_of_the_preview(window, address, finish):
    query = "deck=9-equal&count=1&rules=no&tokens=0&view=backs&base_url=https://example.org/"
    visit(window, address, f"{query}&finish={finish}")
    shown = Image.fromarray(picture(window)).convert("RGB").resize((8, 8))
    unfold(window, "Save or export")
    for export in window.locator("#export option").evaluate_all("all => all.map(it => it.value)"):
        window.locator("#export").select_option(export)
        back = back_in(export, ZipFile(downloaded(window, "Download the zip")))
        difference = numpy.asarray(back.convert("RGB").resize((8, 8)), int) - numpy.asarray(shown)
        assert abs(difference).mean() < 20, export


def test_the_command_line_names_the_finish_that_it_chose(cli):
    flags = ("export", "tts", "--count", 1)
    assert "bold finish" in cli(*flags).out
    assert "finish" not in cli(*flags, "--finish", "bold").out


def test_a_bookmark_from_a_plain_folder_takes_nothing_from_another(window, address):
    visit(window, address, "count=4")
    query, plain = urlsplit(window.url).query, downloaded(window, "Download PDF").read_bytes()
    Path("deckgen.toml").write_text('title = "Other"\npalette = "soft"')
    with running_studio() as other:
        visit(window, other, query)
        assert downloaded(window, "Download PDF").read_bytes() == plain
        window.goto("about:blank")


@pytest.mark.parametrize("colours", ["", 'palette = "dark"'])
def test_following_the_file_again_drops_a_zips_colours(window, colours):
    Path("deckgen.toml").write_text(f'count = 4\ntitle = "Mine"\n{colours}')
    with running_studio() as address:
        visit(window, address, "")
        followed = downloaded(window, "Download PDF").read_bytes()
        drop(window, "#stage", "a.zip", edition_with('palette = "soft"'))
        command_shows(window, "soft")
        press(window, "Follow the file again")
        settled(window)
        assert downloaded(window, "Download PDF").read_bytes() == followed
        window.goto("about:blank")


def test_a_reopened_edition_is_the_address_that_made_it_without_its_offset(window, address, cli):
    visit(window, address, "count=4&colour=red=%23e8590c&colour_name=red=mango&back_offset=1,1")
    drop(window, "[data-file=back_picture]", "a.jpg", photograph("JPEG"))
    command_shows(window, "a.jpg")
    unfold(window, "Save or export")
    saved, printed = downloaded(window, "Save this edition"), downloaded(window, "Download PDF")
    with ZipFile(saved) as archive:
        assert b"Secret" not in archive.read("edition/a.jpg")
        assert b"offset" not in archive.read("edition/deckgen.toml")
        archive.extractall()
    visit(window, address, "")
    drop(window, "#stage", "a.zip", saved.read_bytes())
    command_shows(window, "--colour 'red=#e8590c' --colour-name red=mango")
    assert "back-" not in window.locator("#command").inner_text().replace("--back-picture", "")
    unfold(window, "Your own colours")
    window.get_by_label("Name of red").fill("")
    expect(window.locator("#command")).not_to_contain_text("mango")
    shutil.copy(printed, "edition/printed.pdf")
    cli("build", "--from", "edition/printed.pdf", "-o", "again.pdf")


def test_a_saved_edition_has_its_logo_without_metadata(page):
    drop(page, "[data-file=logo]", "a.jpg", photograph("JPEG"))
    command_shows(page, "--logo a.jpg")
    unfold(page, "Save or export")
    with ZipFile(downloaded(page, "Save this edition")) as archive:
        assert b"Secret" not in archive.read("edition/a.jpg")


def test_an_old_editions_offset_is_only_offered(page):
    drop(page, "#stage", "a.zip", edition_with('back-offset = "1,2"\ntitle = "Old"'))
    command_shows(page, "Old")
    expect(page.locator("#command")).not_to_contain_text("offset")
    press(page, "Use it")
    command_shows(page, "--back-offset 1,2")


def test_a_zip_that_was_packed_again_keeps_its_accents(page):
    data = edition_with('logo = "Schüler.jpg"', **{"SchXXXler.jpg": photograph("JPEG")})
    name = unicodedata.normalize("NFD", "ü").encode()
    drop(page, "#stage", "a.zip", data.replace(b"SchXXXler", b"Sch%sler" % name))
    command_shows(page, "Schüler.jpg")


def test_a_refused_offset_is_neither_kept_nor_reported(page):
    unfold(page, "Line up the backs")
    page.get_by_label("Move the backs right").fill("15")
    expect(page.locator("#trouble")).to_be_visible()
    settled(page)
    expect(page.locator("#moved")).to_be_hidden()
    assert page.evaluate("localStorage.offset") is None


def test_undo_keeps_the_language_of_the_cards(window, address):
    visit(window, address, "")
    window.get_by_label("Answer key").check()
    settled(window)
    with window.expect_navigation():
        window.locator("#page-language").select_option("de")
    command_shows(window, "--lang de")
    window.locator("#undo").click()
    expect(window.locator("#command")).to_have_text("deckgen build --lang de")


def test_two_typefaces_are_asked_about_and_later_matched_by_checksum(window):
    with running_studio() as address:
        visit(window, address, "count=4")
        drop(window, "#stage", *next(iter(FONTS.items())), **{"head.ttf": FONTS["head.ttf"]})
        for name, use in (("body.ttf", "Font"), ("head.ttf", "Heading font")):
            expect(window.locator("#ask h2")).to_contain_text(name)
            window.locator("#ask").get_by_role("button", name=use, exact=True).click()
        command_shows(window, "--font body.ttf --heading-font head.ttf")
        bookmark = window.url
        unfold(window, "Logo, pictures and fonts")
        press(window, "Forget all")
        expect(window.locator("#forgotten")).to_be_visible()
        window.goto(bookmark)
        expect(window.locator("#trouble")).to_contain_text("has not kept")
        drop(window, "#stage", "b.ttf", FONTS["body.ttf"], **{"h.ttf": FONTS["head.ttf"]})
        command_shows(window, "--font body.ttf --heading-font head.ttf")
        window.goto("about:blank")


def test_a_picture_can_go_to_any_place_with_a_fit_of_its_own(page):
    for place in ("Tokens", "Back picture"):
        drop(page, "#stage", "a.jpg", photograph("JPEG"))
        page.locator("#ask").get_by_role("button", name=place, exact=True).click()
        expect(page.get_by_label(f"How pictures fit: {place}")).to_be_visible()
    page.get_by_label("How pictures fit: Tokens").select_option("tile")
    command_shows(page, "--fit token=tile")
    expect(page.get_by_label("How pictures fit: Back picture")).to_have_value("cover")


def test_on_a_phone_the_tabs_stay_in_view(window, address):
    window.set_viewport_size({"width": 390, "height": 740})
    visit(window, address, "count=4")
    window.locator("#view").evaluate("(tabs) => tabs.scrollIntoView()")
    for view in ("Rules", "Backs", "Sheets", "Box", "Faces"):
        window.locator("#view").get_by_text(view).click()
        settled(window)
        expect(window.locator("#view")).to_be_in_viewport(ratio=0.9)


def test_undo_is_off_when_the_browser_has_no_step_left(page):
    page.evaluate(
        """async () => {
            const state = await import("/static/state.js");
            for (let seed = 0; seed < 55; seed++) state.change({ seed }, Symbol());
            for (let step = 0; step < 55 && state.canUndo(); step++) {
                state.undo();
                await new Promise((done) => (onpopstate = done) && setTimeout(done, 300));
            }
        }"""
    )
    settled(page)
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


def test_no_fix_says_to_clear_a_list():
    assert page_message(Notice("", Fix("arrangement"))).strip() == "Set “Circles” to “In rows”."


def test_the_hand_fed_steps_name_the_pages_that_go_back_in(cli):
    assert (
        "in order: page 3. Only these"
        in cli("build", "--count", 4, "--tokens", 0, "--layout", "fronts").out
    )


def test_letter_is_the_paper_in_chile(browser, address):
    with browser.new_context(locale="es-CL") as context:
        (window := context.new_page()).goto(address)
        command_shows(window, "--paper letter")
