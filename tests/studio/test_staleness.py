"""Nothing on the page is older than the controls, and no choice or click is lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.studio import command_shows, press, settled, unfold

pytestmark = pytest.mark.slow


def hold(page, pattern):
    """Requests that match wait in the list, until the test lets them go on."""
    held = []
    page.route(re.compile(pattern), lambda route: held.append(route))
    return held


def release(page, held):
    page.unroute_all()  # This lets them go on.
    held.clear()
    settled(page)


def test_too_many_cards_reset_nothing_and_the_limit_is_the_studios(page):
    page.get_by_label("Paper", exact=True).select_option("letter")
    unfold(page, "More options")
    for count in ("50000", "5000"):
        page.get_by_label("Number of cards").fill(count)
        expect(page.locator("#count-error")).to_contain_text(
            f"'{count}'. Give a whole number from 1 to 1000."
        )
        settled(page)
        expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")


def test_while_it_works_it_says_so_and_no_old_error_or_verdict_stays(page):
    unfold(page, "Your own colours", "More printing")
    page.get_by_label("Margin").fill("80")
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("Good")
    held = hold(page, "api/preview")
    page.get_by_label("Margin").fill("6")
    page.get_by_label("Value of red").fill("#00aa55")
    expect(page.locator("#working")).to_have_text("Working…")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#verdict")).to_have_text("Checking the colours…")
    release(page, held)
    expect(page.locator("#verdict")).to_contain_text("Weak")
    expect(page.locator("#working")).to_be_hidden()


def test_every_click_on_next_counts(page):
    page.get_by_text("Sheets", exact=True).click()
    settled(page)
    held = hold(page, "api/preview")
    for _ in range(3):
        press(page, "Next")
    release(page, held)
    expect(page.locator("figcaption").first).to_contain_text("sheet 4 of 9")
    page.get_by_label("Go to").select_option(index=0)
    press(page, "Previous")
    expect(page.locator("figcaption").first).to_contain_text("sheet 9 of 9")


def test_a_double_click_downloads_once(page):
    asked = []
    page.on("request", lambda request: "/download/" in request.url and asked.append(request))
    unfold(page, "Save or export")
    page.get_by_role("button", name="Palette file").dblclick(delay=150)
    settled(page)
    held = hold(page, "download/pdf")
    for _ in range(2):
        page.get_by_role("button", name="Download PDF").dispatch_event("click")
    expect(page.locator("#working")).to_be_visible()
    release(page, held)
    assert len(asked) == 2


def test_back_on_a_phone_keeps_the_page_and_the_address_in_step(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_role("link", name="Get it").click()
    page.get_by_label("Paper", exact=True).select_option("letter")
    page.get_by_role("link", name="Look").click()
    expect(page.locator("#pictures")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Paper", exact=True)).to_have_value("a4")
    page.go_forward()
    command_shows(page, "--paper letter")
    assert "paper=letter" in page.url


def test_the_first_pictures_do_not_wait_for_the_later_sets(window, address):
    held = hold(window, "part=told")
    window.goto(f"{address}?set=A-C&count=4")
    expect(window.locator("#pictures img")).to_have_count(4)
    release(window, held)
    expect(window.locator("#summary")).to_contain_text("12 cards")
