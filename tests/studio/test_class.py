"""The class as a table."""

import csv
from pathlib import Path

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from deckgen.class_list.columns import Choice
from deckgen.class_list.read import read_class
from deckgen.core.notes import Notes
from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from tests.support.pages import texts
from tests.support.studio import (
    choose,
    downloaded,
    drop,
    press,
    run_command,
    running_studio,
    settled,
)

pytestmark = pytest.mark.slow


def table(page):
    settled(page)
    return page.locator("#register tbody tr").evaluate_all(
        """(rows) => rows.map((row) => {
            const [tick, name, level] = row.querySelectorAll("input, select");
            return `${tick.checked ? "" : "-"}${name.value}${level.value && ":"}${level.value}`;
        }).join(", ")"""
    )


def accept(page, button="Use these names"):
    press(page, button)
    page.locator("#class-import tbody tr").first.wait_for(state="detached")


@pytest.fixture
def teacher(window, address):
    window.goto(f"{address}?make=worksheets&deck=tip&puzzles=1&copies=1")
    settled(window)
    return window


def test_a_workbook_whose_columns_the_teacher_picks(teacher, cli):
    book = Workbook()
    for row in ("Ava Quill Reed 4b 1", "Ben Okafor Hart 4b 2", "Cy Lund Roe 4b 3"):
        book.active.append(row.split())
    book.save("a.xlsx")
    teacher.locator("#class_list-file").set_input_files("a.xlsx")
    expect(teacher.locator("#class-doubts")).to_contain_text("No known heading")
    assert "class_list" not in teacher.url
    teacher.get_by_label("Followed by").select_option("3")
    teacher.get_by_role("checkbox", name="Ben Hart").uncheck()
    accept(teacher)
    teacher.get_by_label("Level of Ava Reed").select_option("expert")
    teacher.locator("#names").fill("Di 2, easy\n")
    teacher.locator("#class-import").get_by_role("checkbox", name="Di 2").check()
    accept(teacher)
    assert table(teacher) == "Ava Reed:expert, Cy Roe:hard, Di 2:easy"
    assert "Ava" not in teacher.url
    assert downloaded(teacher, "Save the list").name == "class.csv"
    assert run_command(teacher, cli) == downloaded(teacher, "Download PDF").read_bytes()


def test_a_class_is_edited_kept_and_reopened_with_its_puzzles(teacher, address):
    teacher.locator("#names").press_sequentially("Ava\nBen\nCy\nDi\n")
    teacher.get_by_label("Level of Di").select_option("easy")
    teacher.get_by_label("Keep this class").check()
    teacher.get_by_label("Level of Ben").select_option("hard")
    teacher.get_by_role("checkbox", name="Cy").click()
    press(teacher, "Remove Ava")
    teacher.get_by_label("Name in row 2").fill('Ben "B" Ek')
    teacher.keyboard.press("Tab")
    teacher.get_by_label("Difficulty", exact=True).select_option("expert")
    press(teacher, "New puzzles")
    assert table(teacher) == (edited := 'Ben "B" Ek:hard, -Cy, Di:easy')
    today = downloaded(teacher, "Download PDF").read_bytes()
    assert "Cy" in downloaded(teacher, "Save the list").read_text()

    teacher.goto(address)
    settled(teacher)
    choose(teacher, "Worksheets")
    assert table(teacher) == edited
    assert downloaded(teacher, "Download PDF").read_bytes() == today


def test_another_list_replaces_the_class_only_after_a_question(teacher):
    teacher.locator("#names").fill("Ava\nBen, hard\nCy")
    teacher.get_by_role("checkbox", name="Cy").click()
    for button, wanted in (
        ("Cancel", "Ava, Ben:hard, -Cy"),
        ("Use these names", "Abe, -Cy, Ben:hard"),
        ("Add them", "Abe, -Cy, Ben:hard, Abe, Cy, Ben"),
    ):
        settled(teacher)
        drop(teacher, "#stage", "next.csv", b"Class 3b\nName,Age\nAbe,7\nCy,7\nBen,8")
        expect(teacher.get_by_label("Column of names")).to_contain_text("1: Name")
        accept(teacher, button)
        assert table(teacher) == wanted


def test_a_bookmark_of_another_class_leaves_the_kept_one(teacher, address):
    teacher.locator("#names").fill("Ava\nBen")
    assert table(teacher) == "Ava, Ben"
    other = teacher.url
    press(teacher, "Remove Ava")
    teacher.get_by_label("Keep this class").check()
    settled(teacher)
    teacher.goto(other)
    assert table(teacher) == "Ava, Ben"
    expect(teacher.get_by_label("Keep this class")).not_to_be_checked()
    teacher.goto(address)
    settled(teacher)
    choose(teacher, "Worksheets")
    assert table(teacher) == "Ben"


def test_one_click_gives_one_childs_sheet_and_changes_nothing(teacher):
    teacher.set_viewport_size({"width": 1280, "height": 800})
    teacher.locator("#names").fill("Ava Quill\nMaximiliane Featherstonehaugh-Reed\nAva Quill")
    settled(teacher)
    whole, url = texts(downloaded(teacher, "Download PDF")), teacher.url
    with teacher.expect_download() as download:
        teacher.get_by_label("only the sheet of Ava").last.click()
    assert texts(download.value.path())[:-1] == [whole[2]]
    assert teacher.url == url
    assert teacher.locator("#register").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_followed_list_in_doubt_is_checked_before_it_prints(window):
    Path("class.csv").write_text("Ava Quill,Asthma\nBen Ek,")
    Path("deckgen.toml").write_text('class-list = "class.csv"\ndeck = "tip"')
    with running_studio() as address:
        window.goto(f"{address}?make=worksheets")
        expect(window.locator("#trouble")).to_contain_text("Check how the class list was read")
        press(window, "Check the list")
        accept(window)
        assert table(window) == "Ava Quill, Ben Ek"


@pytest.mark.parametrize("language", ["en", "de", "hu"])
def test_a_saved_list_holds_no_formula_and_reads_back(language):
    client = create_app(Session()).test_client()
    data = b'Name,Role\n=SUM(A),student\n"Quill, Ava",student\nMr Reed,teacher\n'
    file = client.post("/api/files/class_list", data=data).json["file"]
    address = f"/download/class?make=worksheets&file={file}&rows=2-3&toggled=4&levels=3=hard"
    saved = client.get(address, headers={"Accept-Language": language}).data
    _, first, *_ = csv.reader(saved.decode("utf-8-sig").splitlines())
    assert first[0] == " =SUM(A)"
    reading = read_class(saved, Choice(rows=frozenset([2, 3, 4])), "normal", Notes())
    assert [child[:2] for child in reading.children("normal")] == [
        ("=SUM(A)", "normal"),
        ("Quill, Ava", "hard"),
        ("Mr Reed", "normal"),
    ]


@pytest.mark.parametrize("sign", "+-@")
def test_no_other_sign_starts_a_formula_in_a_saved_list(sign):
    client = create_app(Session()).test_client()
    file = client.post("/api/files/class_list", data=f"Name\n{sign}A1\n").json["file"]
    saved = client.get(f"/download/class?make=worksheets&file={file}&rows=2").data
    _, first = csv.reader(saved.decode("utf-8-sig").splitlines())
    assert first[0] == f" {sign}A1"
