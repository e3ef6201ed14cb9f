"""The class as a table."""

import csv

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from deckgen.class_list.read import read_class
from deckgen.core.notes import Notes
from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from tests.support.studio import downloaded, drop, run_command, settled

pytestmark = pytest.mark.slow


def test_a_workbook_whose_columns_the_teacher_picks(window, address, cli):
    book = Workbook()
    for row in ("Ava Quill Reed 4 1", "Ben Okafor Hart 4 2", "Cy Lund Roe 4 3"):
        book.active.append(row.split())
    book.save("a.xlsx")
    window.goto(f"{address}?make=worksheets&puzzles=1&copies=1")
    window.locator("#class_list-file").set_input_files("a.xlsx")
    expect(window.locator("#trouble")).to_contain_text("Choose your own “Column of")
    for label, column in (("of names", "1"), ("Followed by", "3"), ("of levels", "5")):
        window.get_by_label(label).select_option(column)
        settled(window)
    expect(window.get_by_label("Level of Cy Roe")).to_have_value("hard")
    window.get_by_role("checkbox", name="Ben Hart").click()
    window.get_by_label("Level of Ava Reed").select_option("expert")
    expect(window.locator("#notes")).to_contain_text("2 names: 1 hard, 1 expert")
    settled(window)
    assert window.locator("#jump option").all_inner_texts()[:2] == [
        "Point Up · Sheet 1 · Ava Reed (page 1)",
        "Point Up · Sheet 2 · Cy Roe (page 2)",
    ]
    assert "Ava" not in window.url
    assert downloaded(window, "Save the list").name == "class.csv"
    assert run_command(window, cli) == downloaded(window, "Download PDF").read_bytes()


def test_ticks_and_levels_stay_with_their_child_as_the_list_is_typed(window, address):
    window.goto(f"{address}?make=worksheets&puzzles=1&copies=1")
    window.locator("#names").fill("Ava\nBen\nCy")
    window.get_by_label("Level of Ben").select_option("hard")
    window.get_by_role("checkbox", name="Cy").click()
    settled(window)
    for names in ("Abe\nAva\nBen\nCy", "Abe\nAva\nBenny\nCy"):
        window.locator("#names").fill(names)
        settled(window)
    expect(window.get_by_label("Level of Benny")).to_have_value("hard")
    expect(window.locator("#notes")).to_contain_text("3 names: 2 normal, 1 hard")
    expect(window.get_by_role("checkbox", name="Cy")).not_to_be_checked()


def test_ticks_and_levels_do_not_pass_to_the_next_class(window, address):
    window.goto(f"{address}?make=worksheets&puzzles=1&copies=1")
    window.locator("#names").fill("Ava\nBen\nCy")
    window.get_by_label("Level of Ben").select_option("hard")
    window.get_by_role("checkbox", name="Cy").click()
    settled(window)
    drop(window, "#stage", "next.txt", b"Di\nEd\nFlo")
    expect(window.get_by_role("checkbox", name="Flo")).to_be_checked()
    expect(window.get_by_label("Level of Ed")).to_have_value("")


@pytest.mark.parametrize("language", ["en", "de", "hu"])
def test_a_saved_list_holds_no_formula_and_reads_back(language):
    client = create_app(Session()).test_client()
    data = b'Name,Role\n=SUM(A),student\n"Quill, Ava",student\nMr Reed,teacher\n'
    file = client.post("/api/files/class_list", data=data).json["file"]
    address = f"/download/class?make=worksheets&file={file}&toggled=4&levels=3=hard"
    saved = client.get(address, headers={"Accept-Language": language}).data
    _, first, *_ = csv.reader(saved.decode("utf-8-sig").splitlines())
    assert first[0] == " =SUM(A)"
    assert [child[:2] for child in read_class(saved, "easy", Notes())] == [
        ("=SUM(A)", "normal"),
        ("Quill, Ava", "hard"),
        ("Mr Reed", "normal"),
    ]
