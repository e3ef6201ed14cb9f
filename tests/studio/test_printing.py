import re
import shlex
from pathlib import Path

from playwright.sync_api import expect

from tests.support.pages import texts
from tests.support.studio import command_shows, downloaded, picture, press


def test_the_download_equals_the_commands(page, cli):
    page.get_by_label("Tip", exact=True).check()
    page.get_by_label("Language", exact=True).select_option("hu")
    page.get_by_text("More options").click()
    page.get_by_label("Puzzle code").fill("random")
    expect(page.get_by_label("Puzzle code")).to_have_value(re.compile("^[a-z0-9]{8}$"))
    page.get_by_label("Your own title").fill("<img src=x> it's")
    command_shows(page, "<img src=x>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    cli(*shlex.split(page.text_content("#command"))[1:], "-o", "a.pdf")
    assert Path(download.value.path()).read_bytes() == Path("a.pdf").read_bytes()


def test_the_steps_and_warnings_stand_beside_the_button(page):
    expect(page.locator("#told")).to_contain_text(re.compile("both sides.*100 %"))
    expect(page.locator("#advice")).to_be_in_viewport()
    page.get_by_label("Paper", exact=True).select_option("letter")
    page.get_by_label("Ink", exact=True).select_option("bold")
    page.get_by_label("Tip", exact=True).check()
    expect(page.locator("#warnings")).to_contain_text("set “Margin” to “10mm”")
    assert "--" not in page.inner_text("#told")


def test_feeding_by_hand_offers_both_files_in_order(page):
    page.get_by_label("I feed the paper in again").check()
    expect(page.locator("#advice")).to_contain_text("sheet 1 feeds first")
    expect(page.get_by_role("button", name="Download PDF")).to_be_hidden()
    for name, side in (("1. Download the fronts", "fronts"), ("2. Download the backs", "backs")):
        assert f"sheet 9 of 9, {side}" in texts(downloaded(page, name))[-1]


def test_a_decimal_comma_in_an_offset(page):
    page.get_by_text("Line up the backs", exact=True).first.click()
    page.get_by_label("X: backs to the right").fill("1,5")
    expect(page.locator("#advice")).to_contain_text("1.5 mm right and 0 mm down")
    assert "Line up the backs" in texts(downloaded(page, "Calibration sheet"))[0]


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


def test_new_puzzles_and_worksheets(page):
    before = picture(page)
    press(page, "New puzzles")
    command_shows(page, "--seed")
    assert (picture(page) != before).any()
    assert sum("Name:" in each for each in texts(downloaded(page, "Worksheets"))) == 28


def test_reprinting_lost_cards_from_a_pdf(page, make):
    made = make(deck="9-equal,tip", seed="x", card="50x50", palette="soft", paper="letter")
    press(page, "Reprint lost cards")
    page.locator("#record").set_input_files(
        {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.3"}
    )
    expect(page.locator("#lost-error")).to_contain_text("holds no record")
    page.locator("#record").set_input_files(made.pdf)
    press(page, "Download these cards")
    expect(page.locator("#lost-error")).to_contain_text("Click the cards")
    press(page, "9E-07")
    page.get_by_label("Cards shown").select_option(index=1)
    press(page, "TIP-03")
    again = make(from_file=made.pdf, only="9e-07,tip-03")
    assert downloaded(page, "Download these cards").read_bytes() == again.pdf.read_bytes()


def test_sheets_are_labelled_and_can_be_jumped_to_and_enlarged(page):
    page.get_by_text("Sheets", exact=True).click()
    page.get_by_label("Go to").select_option("Page 19: sheet 9 of 9, fronts")
    press(page, "Enlarge Page 20: sheet 9 of 9, backs")
    assert page.locator("#large img").bounding_box()["width"] > 1000
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Enlarge Page 20")).to_be_focused()
