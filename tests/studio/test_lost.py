"""Replacements for lost cards."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.pictures import LOGO
from tests.support.studio import choose, downloaded, drop, press, run_command, settled, unfold

pytestmark = pytest.mark.slow


def give(page, path):
    choose(page, "Lost cards")
    page.locator("#from_file-file").set_input_files(path)
    settled(page)


def test_reprinting_lost_cards_from_a_pdf(page, make):
    made = make(deck="9-equal,tip", seed="x", card="50x50", palette="soft", paper="letter")
    give(page, {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.3"})
    expect(page.locator("#from_file-error")).to_contain_text("holds no record")
    give(page, made.pdf)
    expect(page.locator("#prompt")).to_contain_text("This deck has 80 cards")
    press(page, "Download PDF")
    expect(page.locator("#trouble")).to_contain_text("Click the cards")
    press(page, "Card 9E-07: 9 circles, starting with")
    for pressed in ("true", "false"):  # A second click takes a card back.
        press(page, "Card 9E-08")
        expect(page.get_by_role("button", name="9E-08")).to_have_attribute("aria-pressed", pressed)
    press(page, "Next")
    press(page, "Card TIP-03: the number 1")
    page.reload()
    expect(page.get_by_role("button", name="TIP-03")).to_have_attribute("aria-pressed", "true")
    again = make(from_file=made.pdf, only="9e-07,tip-03")
    assert downloaded(page, "Download PDF").read_bytes() == again.pdf.read_bytes()

    press(page, "Remove: The PDF")
    press(page, "Download PDF")
    expect(page.locator("#from_file-error")).to_contain_text("Give the PDF")
    give(page, make(deck="tip", count=8).pdf)
    expect(page.locator("#chosen")).to_be_hidden()


def test_the_usual_choices_override_the_record(page, make, cli):
    how = {"paper": "letter", "layout": "fronts", "back_offset": "1,2"}
    made = make(deck="tip", count=8, output="first.pdf", **how)
    drop(page, "#stage", "first.pdf", made.pdf.read_bytes())
    press(page, "TIP-02")
    expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
    expect(page.get_by_role("button", name="Download the backs")).to_be_visible()
    page.get_by_label("Paper", exact=True).select_option("a4")
    page.get_by_label("It prints both sides").check()
    unfold(page, "Line up the backs")
    for way in ("right", "down"):
        page.get_by_label(f"Move the backs {way}").fill("0")
    again = make(from_file=made.pdf, only="tip-02", paper="a4", layout="duplex", back_offset="0,0")
    assert downloaded(page, "Download PDF").read_bytes() == again.pdf.read_bytes()
    assert run_command(page, cli) == again.pdf.read_bytes()


def test_a_deck_with_a_logo_asks_for_it(page, make):
    Path("mark.svg").write_bytes(LOGO)
    made = make(deck="tip", count=8, logo="mark.svg")
    give(page, made.pdf)
    expect(page.locator("#logo-error")).to_contain_text(
        "Give the original. Or choose another “Logo”."
    )
    drop(page, "[data-file=logo]", "other.svg", LOGO.replace(b"L2", b"L4"))
    press(page, "TIP-02")
    expect(page.locator("#warnings")).to_contain_text("They had 'mark.svg'. Choose the original")
    drop(page, "[data-file=logo]", "renamed.svg", LOGO)
    settled(page)
    expect(page.locator("#warnings")).to_be_hidden()
    again = make(from_file=made.pdf, only="tip-02")
    assert downloaded(page, "Download PDF").read_bytes() == again.pdf.read_bytes()
    choose(page, "Cards")
    expect(page.locator("#command")).to_have_text("deckgen build")
