import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.studio import (
    command_shows,
    downloaded,
    drop,
    press,
    running_studio,
    settled,
    shows,
    unfold,
)
from tests.support.writers import palette_files

pytestmark = pytest.mark.slow


@pytest.fixture
def page(page):
    unfold(page, "Your own colours")
    return page


def test_a_colour_change_undo_and_reload(page):
    page.get_by_label("Value of red").fill("#aa1133")
    command_shows(page, "red=#aa1133")
    assert shows(page, "#aa1133")
    page.get_by_label("Pick blue").fill("#1188ee")
    command_shows(page, "blue=#1188ee")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Value of blue")).to_have_value("#2a6fe0")
    page.wait_for_function(
        "() => new URLSearchParams(location.search).getAll('colour').length === 1"
    )
    page.reload()
    command_shows(page, "red=#aa1133")
    assert shows(page, "#aa1133")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#command")).to_have_text("deckgen build")
    settled(page)
    assert shows(page, "#cf0406")


def test_import_check_and_mend(page):
    colours = {
        "red": "#ff0000",
        "yellow": "#ffff00",
        "blue": "#0000ff",
        "purple": "#800080",
        "green": "#008000",
    }
    upload = {
        "name": "a.ase",
        "mimeType": "application/octet-stream",
        "buffer": palette_files(colours)["a.ase"],
    }
    page.locator("#file").set_input_files(upload)
    command_shows(page, "green=#008000")
    assert shows(page, "#008000")
    page.get_by_role("button", name="Fix it").click()
    expect(page.locator("#verdict")).to_contain_text("Good")
    page.get_by_label("Paste a palette").fill("#c12, #fd2, #47c, #618, #5c8")
    page.get_by_role("button", name="Use these").click()
    command_shows(page, "red=#cc1122")


def test_a_mistake_shows_beside_its_field_and_loses_nothing(page):
    field = page.get_by_label("Value of red")
    field.fill("#ff000")
    expect(page.locator("#red-error")).to_contain_text("not a colour")
    page.get_by_label("Paper", exact=True).select_option("letter")
    expect(field).to_have_value("#ff000")
    assert shows(page, "#cf0406")
    field.fill("#ee0000")
    command_shows(page, "--paper letter")
    expect(page.locator("#red-error")).to_be_hidden()
    assert shows(page, "#ee0000")


def test_a_slow_reply_never_wins(page):
    held = []
    page.route(re.compile("preview.*aa0000.*pictures"), lambda route: held.append(route))
    with page.expect_request(re.compile("preview.*aa0000.*pictures")):
        page.get_by_label("Value of red").fill("#aa0000")
    page.get_by_label("Value of red").fill("#bb0000")
    with page.expect_response(re.compile("preview.*aa0000.*pictures")):
        held[0].continue_()
    command_shows(page, "red=#bb0000")
    assert shows(page, "#bb0000")


def test_a_followed_file(window):
    path = Path("mine.toml")
    path.write_text('red = "#aa0000"')
    with running_studio("--palette", "mine.toml") as address:
        window.goto(address)
        command_shows(window, "--palette mine.toml")
        path.write_text('red = "#bb')
        expect(window.locator("#followed-error")).to_contain_text("mine.toml")
        assert shows(window, "#aa0000")
        path.write_text('red = "#bb0011"')
        expect(window.get_by_label("Value of red")).to_have_value("#bb0011")
        settled(window)
        expect(window.locator("#followed-error")).to_be_hidden()
        assert shows(window, "#bb0011")
        window.goto("about:blank")


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Paste a palette").click()
    page.keyboard.press("ControlOrMeta+V")


def test_a_paste_is_noted_only_where_colours_were_left_out_and_undo_brings_the_note_back(page):
    paste(page, "#c12, #fd2, #47c, #618, #5c8, #fefefe")
    expect(page.locator("#import-note")).to_contain_text("From 6 colours")
    paste(page, "#d23, #fe3, #58d, #729, #6d9")
    command_shows(page, "red=#dd2233")
    expect(page.locator("#import-note")).to_be_empty()
    press(page, "Undo")
    expect(page.locator("#import-note")).to_contain_text("#cc1122")


def test_a_paste_replaces_the_last_and_changes_only_what_it_brings(page):
    page.get_by_text("Background, ink and backs").click()
    page.get_by_label("Value of task Two").fill("#aa5500")
    paste(page, "#c12, #fd2, #47c, #618, #5c8, background=#ffeedd")
    command_shows(page, "background=#ffeedd")
    page.reload()  # It must not change what the next import keeps.
    settled(page)
    page.get_by_text("Background, ink and backs").click()
    paste(page, "#d23, #fe3, #58d, #729, #6d9")
    command_shows(page, "red=#dd2233")
    expect(page.get_by_label("Paste a palette")).to_have_value("#d23, #fe3, #58d, #729, #6d9")
    expect(page.get_by_label("Value of background")).to_have_value("#ffffff")
    expect(page.get_by_label("Value of task Two")).to_have_value("#aa5500")
    page.get_by_text("Backs", exact=True).click()
    page.get_by_label("Seen with").select_option("grey")
    press(page, "Undo")
    command_shows(page, "red=#cc1122")
    expect(page.get_by_role("radio", name="Backs")).to_be_checked()
    expect(page.get_by_label("Seen with")).to_have_value("grey")


def test_an_import_is_judged_on_the_pages_background_and_can_be_mended_there(page):
    paste(page, "#c12, #fff, #47c, #618, #5c8")
    expect(page.locator("#verdict")).to_contain_text("lost against the background")
    page.wait_for_function("() => location.search.includes('ffffff')")
    page.reload()
    expect(page.get_by_label("Value of yellow")).to_have_value("#ffffff")
    expect(page.get_by_label("Pick red")).to_have_value("#cc1122")
    press(page, "dark")
    paste(page, "#c12, #fff, #47c, #a5f, #5c8")
    command_shows(page, "yellow=#ffffff")
    assert shows(page, "#14161f")


def test_the_verdict_gives_the_real_reason(page):
    page.get_by_label("Name of red").fill("sky")
    page.get_by_label("Name of blue").fill("Sky")
    expect(page.locator("#verdict")).to_contain_text("both called")


def test_a_bookmark_keeps_a_followed_palette_and_a_restart_changes_no_download(window, address):
    Path("mine.toml").write_text('red = "#aa0000"')
    with running_studio("--palette", "mine.toml") as first:
        window.goto(first)
        window.wait_for_function("() => location.search.includes('aa0000')")
    expect(window.locator("#trouble")).to_contain_text("The studio has stopped")
    with running_studio("--palette", "soft", "--port", first.rstrip("/").rpartition(":")[2]):
        expect(window.locator("#trouble")).to_be_hidden()
        unfold(window, "Save or export")
        assert (
            json.loads(downloaded(window, "Deck file").read_text())["palette"]["red"] == "#aa0000"
        )
        assert shows(window, "#aa0000")
        window.goto(window.url.replace(first, address))
    command_shows(window, "red=#aa0000")


@pytest.mark.parametrize("named", ["black-and-white", 'red = {value = "#c12", name = "dot"}'])
def test_an_import_leaves_no_name_on_a_colour_that_it_replaced(window, address, named):
    window.goto(f"{address}?{urlencode({'palette': named})}")
    settled(window)
    drop(window, "#stage", "ours.hex", b"e8590c\nffdd22\n4477cc\n661188\n55cc88")
    expect(window.get_by_label("Value of red")).to_have_value("#e8590c")
    expect(window.get_by_label("Name of red")).to_have_value("orange")


def test_dragging_a_picture_imports_nothing(page):
    page.locator("#pictures img").first.drag_to(page.locator("#yours-heading"))
    page.locator("#stage").dispatch_event(
        "drop", {"dataTransfer": page.evaluate_handle("new DataTransfer()")}
    )
    settled(page)
    expect(page.locator("#trouble")).to_be_hidden()
