from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.studio import command_shows, drop, settled, shows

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


def test_large_print_is_in_plain_view(page):
    expect(page.get_by_label("Large print")).to_be_in_viewport()
