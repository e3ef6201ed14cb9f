"""The page in German and Hungarian."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import LANGUAGES
from deckgen.core.notes import Fix
from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from deckgen.studio.wording import page_message
from tests.support.pages import texts
from tests.support.places import ROOT
from tests.support.studio import downloaded, running_studio, settled

OTHERS = [code for code in LANGUAGES if code != "en"]
# Common English words that are none in German or Hungarian.
ENGLISH = re.compile(
    r"\b(the|and|or|of|to|with|your|for|it|not|no|on|cards?|pages?|sheets?|paper|colours?|"
    r"print|choose|use|red|green|blue|yellow|purple|backs?|lines?|names|are|this|that)\b",
    re.I,
)


def english_in(text):
    """Addresses, commands and values stay as they are."""
    return ENGLISH.findall(
        re.sub(r"https:\S+|deckgen build.*|'[^']*'|back=tile|tip-and-stop", "", text)
    )


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "query",
    [
        "count=many",
        "deck=none",
        "bleed=90",
        "margin=wide",
        "back_offset=x,1",
        "card=20x20",
        "colour=red=%232a6fe0",
        "colour=red=%23fefefe",
        "colour=red=%2340c080",
        "colour=red=%23e07010&colour_name=red=blue",
        "only=9E-99",
        "deck=4-equal&arrangement=scatter",
        "deck=tip&paper=letter&finish=bold&back_offset=2,-3&layout=fronts",
        "deck=tip,stop&box=1&answers=1&layout=fold&sleeves=20x20",
        "deck=stop&count=4&box=1&rules=0&seed=ZXXY",
        "make=worksheets&copies=1&deck=stop&difficulty=expert&operations=%2B",
        "make=worksheets&copies=1&self_check=1&two_sided=1&operations=%2B",
        "make=slides&slides=1",
        "make=lost&line=--deck+tip+--sed+1",
        "make=lost&line=--deck+tipp",
        "file=logo:0000:a.svg&file=font:0001:a.ttf",
    ],
)
def test_notes_and_errors_are_translated_whole(code, query):
    client = create_app(Session()).test_client()
    count = "" if "count=" in query else "&count=16"
    address = f"/api/preview?part=told&lang={code}&{query}{count}"
    told = client.get(address, headers={"Accept-Language": code}).json
    lines = [told["error"]["message"]] if "error" in told else [told["summary"], *told["advice"]]
    lines += [*told.get("notes", ()), *told.get("warnings", ())]
    assert [line for line in lines if english_in(line)] == []


def test_an_uploaded_files_name_is_not_translated():
    client = create_app(Session()).test_client()
    file = client.post("/api/files/logo?name=back cover.png", data=b"no picture").json["file"]
    answer = client.get(f"/api/preview?file={file}", headers={"Accept-Language": "de"})
    assert answer.json["error"]["message"].startswith("back cover.png: Das ist kein PNG")


def test_one_studio_gives_a_job_and_a_followed_file_their_messages_in_each_language():
    settings = Path("deckgen.toml")
    settings.write_text("count = 4")
    session = Session(settings_file=settings)
    client = create_app(session).test_client()
    settings.write_text('count = "many"')
    session.watcher.poll()
    for code, is_english in (("en", True), ("de", False), ("hu", False), ("en", True)):
        headers = {"Accept-Language": code}
        fault = client.get("/api/followed", headers=headers).json["fault"]
        mistake = client.get("/api/understood?count=x", headers=headers).json["mistakes"]["count"]
        assert [bool(english_in(text)) for text in (fault, mistake)] == [is_english] * 2


def test_one_studio_warns_of_an_uploaded_record_in_each_language(make):
    record = json.dumps(make(deck="9-equal", count=4).record | {"sead": "a"})
    client = create_app(Session()).test_client()
    file = client.post("/api/files/from_file?name=a.json", data=record).json["file"]
    query = {"part": "told", "make": "lost", "lost_file": file, "lost": "9E-02"}
    for code in (*LANGUAGES, "en"):
        headers = {"Accept-Language": code}
        told = client.get("/api/preview", query_string=query, headers=headers).json
        (warning,) = [line for line in told["warnings"] if "'sead'" in line]
        assert bool(english_in(warning)) == (code == "en")


def test_every_kind_of_value_that_a_fix_names_is_worded_for_the_page():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "deckgen").rglob("*.py"))
    kinds = set(re.findall(r'\bkind="([^"]+)"', source)) - {"stable"}  # That is a kind of sort.
    assert kinds
    for kind in kinds:
        error = DeckgenError("No.", fixes=[Fix("margin", kind=kind)])
        assert page_message(error) == f"No. Choose {kind} “Margin”."


def test_what_the_user_typed_is_not_translated():
    client = create_app(Session()).test_client()
    answer = client.get("/api/preview?count=red and blue, long", headers={"Accept-Language": "de"})
    assert ": 'red and blue, long'. Gib" in answer.json["error"]["message"]


@pytest.mark.parametrize(
    ("accepted", "code"), [("de-AT,en;q=0.5", "de"), ("fr,hu;q=0.8,en;q=0.5", "hu"), ("fr", "en")]
)
def test_the_page_starts_in_the_browsers_language(accepted, code):
    page = create_app(Session()).test_client().get("/", headers={"Accept-Language": accepted})
    assert f'<html lang="{code}"' in page.text


ALL_WORDS = """() => [
    document.querySelector("header").textContent,
    document.querySelector("main").textContent,
    ...["aria-label", "placeholder", "title", "alt"].flatMap((name) =>
        [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name))),
].join("\\n")"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "button", "rules"),
    [("de-DE", "PDF herunterladen", "Aufgaben"), ("hu-HU", "PDF letöltése", "feladat")],
)
def test_making_point_up_meets_no_english(browser, address, locale, button, rules):
    with browser.new_context(locale=locale) as profile:
        page = profile.new_page()
        page.goto(address)
        expect(page.locator("#summary")).to_contain_text("100")
        steps = [*page.locator("#view span").all(), page.locator(".target").first]
        steps += [page.locator("[name=layout]").nth(1), *page.locator("#make span").all()[::-1]]
        for step in [*steps, page.locator("[name=layout]").first]:
            step.click()
            settled(page)
            assert english_in(page.evaluate(ALL_WORDS)) == []
        assert rules in texts(downloaded(page, button))[0]


@pytest.mark.slow
def test_the_cards_follow_the_browser_only_from_an_empty_address(browser, address):
    Path("deckgen.toml").write_text('lang = "hu"')
    with browser.new_context(locale="de-DE") as profile, running_studio() as with_settings:
        page = profile.new_page()
        for start, lang in ((f"{address}?count=4", "en"), (with_settings, "hu"), (address, "de")):
            page.goto(start)
            expect(page.locator("#summary")).to_contain_text("Karten")
            expect(page.locator("#lang")).to_have_value(lang)
        page.locator("#page-language").select_option("en")
        expect(page.locator("#summary")).to_contain_text("100 cards")
        expect(page.locator("#lang")).to_have_value("en")
