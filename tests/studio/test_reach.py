import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from deckgen.palette.vision import simulate
from tests.support.player import find_circles, target_of
from tests.support.studio import choose, command_shows, picture, press, settled, shows

pytestmark = pytest.mark.slow


SIZES = [{"width": 1366, "height": 657}, {"width": 390, "height": 700}]


@pytest.mark.parametrize("right", [True, False])
def test_try_a_card(page, address, right):
    palette = page.request.get(f"{address}api/check").json()["colours"]
    page.get_by_text("Try a card").click()
    expect(page.locator("#prompt")).to_contain_text("two others")
    image = picture(page, 1)
    circles = find_circles(image, palette)
    targets = [target_of(circle, circles) for circle in circles]
    circle = circles[[targets.count(index) for index in range(9)].index(2 if right else 0)]
    box = page.locator("#pictures img").nth(1).bounding_box()
    scale = box["width"] / len(image)
    page.mouse.click(box["x"] + scale * circle.x, box["y"] + scale * circle.y)
    expect(page.locator("#prompt")).to_contain_text("Right" if right else "Not that one")
    expect(page.locator(".target.answer")).to_have_count(1)
    expect(page.locator(".target.miss:not(.answer)")).to_have_count(0 if right else 1)


def test_try_a_card_by_keyboard(page):
    page.get_by_role("radio", name="Faces").focus()
    page.keyboard.press("ArrowLeft")
    page.locator(".target").first.focus()
    for card in ("9E-02", "9E-03"):
        for key in ("ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#prompt")).to_contain_text(re.compile("Right|Not that one"))
        page.keyboard.press("Enter")
        expect(page.get_by_alt_text(f"Face of card {card}")).to_be_visible()
        expect(page.locator(".target").first).to_be_focused()


def test_vision(page):
    page.get_by_label("Seen with").select_option("protan")
    settled(page)
    assert shows(page, simulate("#cf0406", "protan"))


def test_a_button_that_cannot_work_leads_to_the_field(window, address):
    window.set_viewport_size(SIZES[1])
    window.goto(f"{address}?margin=wide")
    expect(window.locator("#trouble")).to_be_in_viewport()
    press(window, "Download PDF")
    expect(window.get_by_label("Margin")).to_be_focused()
    expect(window.locator("#margin-error")).to_be_in_viewport()


def test_a_size_in_inches_and_stale_pictures(page):
    page.get_by_label("Paper", exact=True).select_option("other")
    page.get_by_label("Paper, typed").fill("8.5x11")
    expect(page.locator("#paper-error")).to_contain_text("8.5x11in")
    expect(page.locator("#pictures img").first).to_have_css("opacity", "0.35")


def test_an_old_or_foreign_address_shows_as_it_was_understood(window, address):
    window.goto(
        f"{address}?utm_source=a&deck=TIP,9-varied&paper=Letter&rules=no&layout=backs&back_offset=1,5"
    )
    expect(window.locator("#summary")).to_contain_text("60 cards")
    expect(window.get_by_label("Paper", exact=True)).to_have_value("letter")
    expect(window.get_by_label("Tip", exact=True)).to_be_checked()
    expect(window.get_by_role("checkbox", name="Rules")).not_to_be_checked()
    expect(window.get_by_label("I feed the paper in again")).to_be_checked()
    expect(window.get_by_label("Move the backs down")).to_have_value("5")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_pager_and_downloads_are_within_reach(window, address, size):
    window.set_viewport_size(size)
    window.goto(f"{address}?view=sheets")
    command_shows(window, "deckgen build")
    for link, buttons in (
        ("Look", ["Next"]),
        ("Get it", ["Download PDF"]),
    ):
        if size["width"] < 500:
            window.get_by_role("link", name=link).click()
        for name in buttons:
            expect(window.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    assert window.evaluate("() => document.querySelector('main').scrollWidth") <= size["width"]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_focus_is_never_hidden_and_axe_finds_nothing_serious(page, size):
    page.set_viewport_size(size)
    page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    page.get_by_label("Value of red").fill("#00aa55")
    expect(page.locator("#verdict")).to_contain_text("Weak")
    on_top = """() => {
        const box = document.activeElement.getBoundingClientRect();
        const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
        const there = document.elementFromPoint(box.left + box.width / 2, y);
        const own = document.activeElement.closest("label") ?? document.activeElement;
        return own.contains(there) || own.outerHTML.slice(0, 80);
    }"""
    for _ in range(100):
        page.keyboard.press("Tab")
        assert page.evaluate(on_top) is True
    assert serious_faults(page) == []


def serious_faults(page):
    settled(page)
    found = Axe().run(page).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]


def test_axe_finds_nothing_serious_in_the_other_products(page, make):
    page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    for product in ("Worksheets", "Slides", "Lost cards"):
        choose(page, product)
        assert serious_faults(page) == []
    page.locator("#from_file-file").set_input_files(make(count=4).pdf)
    press(page, "Card 9E-01")
    assert serious_faults(page) == []


def test_copy_confirms(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_text("The same from the command line").click()
    press(page, "Copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("() => navigator.clipboard.readText()") == "deckgen build"
