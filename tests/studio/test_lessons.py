"""Worksheets and slides."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import texts
from tests.support.studio import choose, downloaded, drop, press, run_command, settled

pytestmark = pytest.mark.slow


def test_each_product_shows_only_what_belongs_to_it(page):
    def shown():
        return set(
            page.locator("[data-field], [data-file]").evaluate_all(
                """(all) => all.filter((it) => !it.closest("[hidden]"))
                    .map((it) => it.dataset.field ?? it.dataset.file)"""
            )
        )

    choose(page, "Worksheets")
    assert {"copies", "class_list", "paper", "answers", "logo"} <= shown()
    assert not {"layout", "count", "box", "back_picture", "from_file"} & shown()
    expect(page.locator("#summary")).to_have_text(re.compile(r"^3\d pages$"))
    expect(page.locator("#advice")).to_have_text("Print it on one side of A4 paper.")
    choose(page, "Slides")
    assert "puzzles" in shown()
    assert not {"paper", "copies", "class_list", "answers"} & shown()
    expect(page.locator("#advice")).to_contain_text("full-screen")
    choose(page, "Lost cards")
    assert {"from_file", "paper", "layout"} <= shown()
    assert not {"deck", "seed", "title", "finish", "logo", "box"} & shown()


def test_a_mistake_in_a_hidden_control_stops_nothing(window, address):
    window.goto(f"{address}?count=5000&layout=fronts")
    expect(window.locator("#trouble")).to_contain_text("from 1 to 1000")
    choose(window, "Slides")
    expect(window.locator("#trouble")).to_be_hidden()
    assert "slides" in downloaded(window, "Download PDF").name


def test_a_pasted_class(page, cli):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    choose(page, "Worksheets")
    page.get_by_label("Your class", exact=True).fill("Zoë Quill\tHard\nAmadou\tEasy")
    expect(page.locator("#contents")).to_contain_text("2 worksheets")
    expect(page.get_by_label("Number of sheets")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Level of Zoë Quill")).to_have_value("hard")
    pdf = downloaded(page, "Download PDF")
    assert "Zoë Quill" in texts(pdf)[0]
    downloaded(page, "Save the list")
    assert run_command(page, cli) == pdf.read_bytes()
    assert not re.search("Quill|Amadou", " ".join([page.url, *asked]))

    press(page, "Remove: Your class")
    expect(page.locator("#contents")).to_contain_text("28 worksheets")
    press(page, "Undo")
    expect(page.get_by_label("Level of Amadou")).to_have_value("easy")


def test_a_dropped_class_and_no_key(page, cli):
    choose(page, "Worksheets")
    drop(page, "#stage", "Mrs Quill.csv", b"Name;Level\r\nAva;easy\r\n")
    expect(page.get_by_label("Level of Ava")).to_have_value("easy")
    assert "Quill" not in page.url
    page.get_by_label("Answer key").uncheck()
    expect(page.locator("#summary")).to_have_text("1 page")
    downloaded(page, "Save the list")
    assert run_command(page, cli) == downloaded(page, "Download PDF").read_bytes()


def test_slides_show_a_puzzle_beside_its_answer(page, cli):
    choose(page, "Slides")
    page.get_by_label("Number of puzzles").fill("2")
    settled(page)
    page.get_by_label("Go to").select_option("Point Up · Puzzle 2 of 2 (page 10)")
    expect(page.get_by_role("button", name="Enlarge")).to_have_count(2)
    expect(page.locator("figcaption").last).to_contain_text("page 11")
    assert run_command(page, cli) == downloaded(page, "Download PDF").read_bytes()
    choose(page, "Worksheets")
    expect(page.get_by_label("Number of puzzles")).to_have_value("")
    page.reload()
    press(page, "Undo")
    expect(page.get_by_label("Number of puzzles")).to_have_value("2")
