"""Back and Undo, advice that can be followed, and choices that are not hidden."""

import re

import numpy
import pytest
from PIL import Image
from playwright.sync_api import expect

import deckgen
from tests.support.studio import (
    choose,
    command_shows,
    downloaded,
    press,
    run_command,
    settled,
    unfold,
    unzipped,
)

pytestmark = pytest.mark.slow


def test_feeding_by_hand_gives_the_backs_in_the_command_and_the_cutters_zip(window, address, cli):
    window.goto(f"{address}?count=4&layout=fronts&finish=light&export=cut")
    backs = downloaded(window, "Download the backs").read_bytes()
    assert run_command(window, cli, line=1) == backs
    unfold(window, "Save or export")
    files = unzipped(downloaded(window, "Download the zip"))
    assert files["backs.pdf"] == backs
    assert b"print backs.pdf" in files["what-next.txt"]


def test_a_mistake_in_the_offset_names_its_fields_and_goes_with_them(page):
    unfold(page, "Line up the backs")
    page.get_by_label("Move the backs down").fill("a bit")
    expect(page.locator("#trouble")).to_contain_text("in each field")
    page.get_by_label("Move the backs down").fill("50")
    expect(page.locator("#trouble")).to_contain_text("and set “Move the backs down” to")
    page.get_by_label("Move the backs down").fill("a bit")
    page.get_by_label("fold and glue").check()
    expect(page.locator("#advice")).to_contain_text(re.compile("card stock.*pictures outwards"))
    expect(page.locator("#trouble")).to_be_hidden()


@pytest.mark.parametrize("offset", ["0,0", "1,1", "3,-2"])
def test_one_margin_ends_all_warnings(offset):
    def warnings(**margin):
        how = {"deck": "tip", "paper": "letter", "finish": "bold", "back_offset": offset}
        deck = deckgen.deal(deckgen.Options(**how, **margin))
        deck.pdf()
        return " ".join(note for note in deck.notes if note.startswith("Warning"))

    (margin,) = set(re.findall(r"--\w+ \w+", warnings()))
    assert warnings(margin=margin.removeprefix("--margin ")) == ""


def test_too_few_colours_point_to_the_single_fields(page):
    unfold(page, "Your own colours")
    page.get_by_label("Paste a palette").fill("#cc1122")
    press(page, "Use these")
    expect(page.locator("#palette-error")).to_contain_text("the field of each colour")


def test_back_closes_an_enlarged_page_and_never_brings_back_what_was_undone(window, address):
    window.goto(f"{address}?count=4&view=rules")
    paper = window.get_by_label("Paper", exact=True)
    for size in ("letter", "a3", "legal"):
        paper.select_option(size)
        window.get_by_label("Answer key").click()
        settled(window)
    window.get_by_role("button", name="Enlarge").first.click()
    window.go_back()
    expect(window.locator("#large")).to_be_hidden()
    command_shows(window, "--paper legal --answers")
    window.get_by_role("button", name="Enlarge").first.click()
    press(window, "Close")
    press(window, "Undo")
    expect(window.get_by_label("Answer key")).not_to_be_checked()
    window.go_back()
    expect(paper).to_have_value("a3")


def test_undo_leaves_the_view_as_it_is(window, address):
    window.goto(f"{address}?count=4")
    window.get_by_label("Answer key").check()
    window.locator("#view").get_by_text("Backs").click()
    settled(window)
    press(window, "Undo")
    expect(window.get_by_label("Answer key")).not_to_be_checked()
    expect(window.locator("#view :checked")).to_have_value("backs")


def test_the_box_of_every_set_shows(window, address):
    window.goto(f"{address}?count=4&set=A-C&view=box")
    expect(window.locator("#jump option")).to_have_text(
        [re.compile(each) for each in ("A", "B", "C")]
    )


def test_a_single_deck_is_in_view_and_unticking_it_unticks_its_game(window, address):
    window.goto(f"{address}?deck=9-equal,tip&count=8")
    window.get_by_label("9 circles of one size").uncheck()
    expect(window.locator("#command")).to_have_text("deckgen build --deck tip --count 8")
    expect(window.locator("[data-field=arrangement]")).to_be_hidden()


def test_the_first_game_chosen_for_a_lesson_replaces_the_usual_one(window, address):
    window.goto(f"{address}?copies=1")
    choose(window, "Worksheets")
    window.get_by_label("Stop", exact=True).check()
    command_shows(window, "worksheet --deck stop")
    window.get_by_label("Tip", exact=True).check()
    command_shows(window, "--deck tip --deck stop")


@pytest.mark.parametrize("width", [390, 1100, 1180])
def test_nothing_is_cut_off_in_german(browser, address, width):
    with browser.new_context(locale="de", viewport={"width": width, "height": 700}) as profile:
        page = profile.new_page()
        page.goto(f"{address}?count=4&view=box")
        settled(page)
        stage = page.locator("#stage").bounding_box()
        for tab in page.locator("#view span").all():
            box = tab.bounding_box()
            assert box["x"] + box["width"] <= stage["x"] + stage["width"]
        assert page.evaluate("document.documentElement.scrollWidth") == width
        page.locator("#pictures button").click()
        page.locator("#large div").screenshot(path="large.png")
        assert (numpy.array(Image.open("large.png").convert("L")) < 200).mean() > 0.02


@pytest.mark.parametrize("query", ["view=faces", "view=backs&deck=tip"])
def test_cards_have_the_pixels_that_the_window_shows_and_not_twice_as_many(window, address, query):
    window.goto(f"{address}?{query}")
    for width in (1400, 360, 1100, 1700):
        window.set_viewport_size({"width": width, "height": 900})
        window.wait_for_function(
            """() => {
                const image = document.querySelector("#pictures img");
                const needed = Math.min(image?.width, 380 * image?.width / image?.height - 1);
                return needed <= image?.naturalWidth && image.naturalWidth < 2 * image.width;
            }"""
        )


def test_cards_are_sharp_on_a_phone_with_a_dense_screen(browser, address):
    phone = {"viewport": {"width": 390, "height": 700}, "device_scale_factor": 2}
    with browser.new_context(locale="en-GB", **phone) as profile:
        page = profile.new_page()
        page.goto(f"{address}?view=faces")
        settled(page)
        shown, sent = page.locator("#pictures img").first.evaluate(
            "async (image) => (await image.decode(), [image.width, image.naturalWidth])"
        )
        assert 0 < 2 * shown <= sent
