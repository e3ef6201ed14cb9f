"""Replacements for lost cards."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckgen
from tests.support.pages import texts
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


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "9-varied", "seed": "two words", "count": 6, "palette": "soft", "ids": False},
        {"deck": "16-equal", "count": 6, "arrangement": "scatter", "card": "round", "set": "B"},
    ],
)
def test_the_line_from_the_box_deals_the_same_card(page, make, cli, options):
    made = make(**options)
    (line,) = re.findall(r"Spare cards:(.*?)rules, page", " ".join(texts(made.pdf)), re.S)
    choose(page, "Lost cards")
    page.get_by_text("Without the PDF").click()
    page.locator("#line").fill("Spare cards:" + line.replace("--deck", "—deck"))
    page.locator("#code").fill(made.record.get("code", "").lower())
    card = page.locator("#pictures button").nth(4)
    expect(card.locator("img")).to_have_count(2)
    card.click()
    again = deckgen.deal(deckgen.Options(**options, only=card.get_attribute("value"), rules=False))
    assert downloaded(page, "Download PDF").read_bytes() == again.pdf() == run_command(page, cli)


def test_a_line_with_a_wrong_letter_is_refused_by_the_cards_code(page, make):
    code = make(deck="9-equal", seed="spring").record["code"]
    choose(page, "Lost cards")
    page.get_by_text("Without the PDF").click()
    page.locator("#line").fill("deckgen build --deck 9-equal --seed sprimg")
    expect(page.locator("#trouble")).to_contain_text("Type the code")
    page.locator("#code").fill(code)
    expect(page.locator("#trouble")).to_contain_text("deals other cards than yours")
    expect(page.locator("#pictures button")).to_have_count(0)
    page.locator("#line").fill("deckgen build --deck 9-equal --seed spring")
    expect(page.locator("#prompt")).to_contain_text("63.5")


def test_number_cards_need_only_their_back_and_size(page):
    choose(page, "Lost cards")
    page.get_by_text("Without the PDF").click()
    chosen = {"deck": "stop", "card": "poker", "finish": "bold", "palette": "soft"}
    for name, value in chosen.items():
        page.locator(f"#matching [name={name}]").select_option(value)
    settled(page)
    press(page, "STOP-07: the number 2")
    again = deckgen.deal(deckgen.Options(**chosen, only="stop-07", rules=False))
    assert downloaded(page, "Download PDF").read_bytes() == again.pdf()


def test_printing_starts_as_in_the_pdf_whatever_another_tab_says(window, address, make):
    made = make(deck="tip", count=8, paper="letter", layout="fold", lang="de")
    window.goto(f"{address}?count=4&paper=a5&layout=fronts&lang=hu")
    give(window, made.pdf)
    press(window, "TIP-02")
    again = make(from_file=made.pdf, only="tip-02")
    assert downloaded(window, "Download PDF").read_bytes() == again.pdf.read_bytes()
    window.get_by_label("Paper", exact=True).select_option("a3")
    choose(window, "Cards")
    expect(window.get_by_label("Paper", exact=True)).to_have_value("a5")


def test_no_message_speaks_of_a_json_file(page):
    for data in (b"%PDF-1.3", b"GIF89a\0", b"[1]", b"{"):
        give(page, {"name": "a.pdf", "mimeType": "application/pdf", "buffer": data})
        expect(page.locator("#from_file-error")).to_contain_text("Give the")
        assert ".json" not in page.text_content("#from_file-error")
