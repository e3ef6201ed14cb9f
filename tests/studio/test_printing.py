import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import texts
from tests.support.studio import command_shows, downloaded, picture, press, run_command, unfold

pytestmark = pytest.mark.slow


def test_the_download_equals_the_commands(page, cli):
    page.get_by_label("Tip", exact=True).check()
    page.get_by_label("Language", exact=True).select_option("hu")
    unfold(page, "More options")
    page.get_by_label("Seed").fill("random")
    expect(page.get_by_label("Seed")).to_have_value(re.compile("^[a-z0-9]{8}$"))
    page.get_by_label("Your own title").fill("<img src=x> it's")
    command_shows(page, "<img src=x>")
    assert downloaded(page, "Download PDF").read_bytes() == run_command(page, cli)


def test_the_steps_and_warnings_stand_beside_the_button(page):
    expect(page.locator("#told")).to_contain_text(re.compile("both sides.*100 %"))
    expect(page.locator("#advice")).to_be_in_viewport()
    page.get_by_label("Paper", exact=True).select_option("letter")
    page.get_by_label("Finish", exact=True).select_option("bold")
    page.get_by_label("Tip", exact=True).check()
    expect(page.locator("#warnings")).to_contain_text("set “Margin” to “9mm”")
    assert "--" not in page.inner_text("#told")


def test_feeding_by_hand_from_the_trial_sheet_to_cutting(page):
    page.get_by_label("I feed the paper in again").check()
    steps = [
        "Try one sheet.*page 3",
        "backs miss",
        "card stock",
        "the fronts",
        "1 feeds first",
        "backs.*Then cut",
    ]
    expect(page.locator("#advice li")).to_have_text(list(map(re.compile, steps)))
    expect(page.get_by_role("button", name="Download PDF")).to_be_hidden()
    for side in ("fronts", "backs"):
        assert f"sheet 9 of 9, {side}" in texts(downloaded(page, f"Download the {side}"))[-1]
    page.get_by_text("Sheets", exact=True).click()
    expect(page.locator("figcaption")).to_have_text(
        [
            "Cards · Point Up · sheet 1 of 9, fronts (page 3)",
            "Cards · Point Up · sheet 1 of 9, backs (page 1 of the backs)",
        ]
    )


def test_calibration_by_hand_with_a_decimal_comma(page):
    page.get_by_label("I feed the paper in again").check()
    unfold(page, "Line up the backs")
    page.get_by_label("Move the backs right").fill("1,5")
    page.get_by_label("Move the backs down").fill("-2")
    for part in ("#advice", "#moved"):
        expect(page.locator(part)).to_contain_text("1.5 mm right and 2 mm up")
    assert "both sides" not in page.inner_text("#calibration")
    assert "Print page 1" in texts(downloaded(page, "Calibration sheet"))[0]


def test_a_click_on_one_deck_chooses_it(page):
    unfold(page, "Only some")
    page.get_by_label("16 circles of mixed").check()
    expect(page.locator("#command")).to_have_text("deckgen build --deck 16-varied")
    page.get_by_label("9 circles of one size").check()
    page.get_by_label("Tip", exact=True).check()
    command_shows(page, "--deck 9-equal --deck 16-varied --deck tip")
    for deck in ("16 circles of mixed", "9 circles of one size"):
        page.get_by_label(deck).uncheck()
    expect(page.locator("#command")).to_have_text("deckgen build --deck tip")


def test_a_cards_code_is_caught_in_the_seed_field(page, make):
    unfold(page, "More options")
    page.get_by_label("Seed").fill(make(seed="ours", count=4).record["code"])
    expect(page.locator("#seed-warning")).to_contain_text("code on a card")
    expect(page.locator("#warnings")).to_contain_text("Choose “Lost cards”")
    page.get_by_label("Seed").fill("ours")
    expect(page.locator("#seed-warning")).to_be_hidden()


def test_an_american_browser_starts_on_letter_but_keeps_a_bookmarks_a4(browser, address):
    with browser.new_page(locale="en-US") as page:
        for query, paper in (("", "Letter"), ("?deck=tip", "A4")):
            page.goto(address + query)
            expect(page.locator("#advice")).to_contain_text(f"on {paper} paper")


def test_printing_options_are_in_the_printing_column(page):
    for name in ("flip", "marks", "bleed", "margin", "thickness", "sleeves", "tokens"):
        expect(page.locator(f"#print [data-field={name}]")).to_have_count(1)


def test_games_are_tick_boxes_and_different_files_get_different_names(page):
    for game in ("Tip", "Stop"):
        page.get_by_label(game, exact=True).check()
    page.get_by_label("Point Up", exact=True).uncheck()
    expect(page.locator("#summary")).to_contain_text("110 cards")
    first = downloaded(page, "Download PDF")
    assert "Point Up" not in " ".join(texts(first))
    page.get_by_label("Paper", exact=True).select_option("letter")
    assert downloaded(page, "Download PDF") != first
    for game in ("Tip", "Stop"):
        page.get_by_label(game, exact=True).uncheck()
    expect(page.locator("#deck-error")).to_have_text("Tick at least one game.")


def test_new_puzzles(page):
    before = picture(page)
    press(page, "New puzzles")
    command_shows(page, "--seed")
    assert (picture(page) != before).any()


def test_sheets_are_labelled_and_can_be_jumped_to_and_enlarged(page):
    page.get_by_text("Sheets", exact=True).click()
    page.get_by_label("Go to").select_option("Cards · Point Up · sheet 9 of 9, fronts (page 19)")
    press(page, "sheet 9 of 9, backs")
    assert page.locator("#large img").bounding_box()["width"] > 1000
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="(page 20)")).to_be_focused()
