"""The page in German and Hungarian."""

import re
from contextvars import copy_context
from pathlib import Path
from string import Formatter

import pytest
from playwright.sync_api import expect

from deckgen.studio.app import create_app
from deckgen.studio.catalogue import LANGUAGES, catalogue, language, translate
from deckgen.studio.session import Session
from tests.support.catalogues import messages, page_texts
from tests.support.pages import texts
from tests.support.studio import downloaded, running_studio, settled

OTHERS = [code for code in LANGUAGES if code != "en"]
# Common English words that are none in German or Hungarian.
ENGLISH = re.compile(
    r"\b(the|and|or|of|to|with|your|for|it|not|no|on|cards?|pages?|sheets?|paper|colours?|"
    r"print|choose|use|red|green|blue|yellow|purple|backs?|lines?|names|are|this|that)\b",
    re.I,
)


def english_in(text):
    """Addresses, commands and quoted values stay as they are."""
    return ENGLISH.findall(re.sub(r"https:\S+|deckgen build.*|'[^']*'|back=tile", "", text))


@pytest.mark.parametrize("code", OTHERS)
def test_no_catalogue_lacks_a_text(code):
    assert page_texts() - catalogue(code)["page"].keys() == set()
    assert [text for text in messages() if text not in catalogue(code)["messages"]] == []
    for table, texts_in in catalogue(code).items():
        assert texts_in.keys() == catalogue(OTHERS[0])[table].keys()


@pytest.mark.parametrize("code", OTHERS)
def test_each_translation_shows_every_value(code):
    for english, translation in (catalogue(code)["page"] | catalogue(code)["messages"]).items():
        count = sum(field is not None for _, field, _, _ in Formatter().parse(english))
        values = [f"<{index}>" for index in range(count)]
        assert all(
            value in translation.replace(":english", "").format(*values) for value in values
        ), english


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


@pytest.mark.parametrize("code", OTHERS)
def test_a_files_name_before_a_message_changes_nothing_else(code):
    def in_language():
        language.set(code)
        for text in messages():
            message = text.replace("{}", "7")
            if text[0].isupper():
                assert translate(f"a.png: {message}") == f"a.png: {translate(message)}"

    copy_context().run(in_language)


@pytest.mark.parametrize(
    ("code", "english", "translated"),
    [
        ("hu", "Rules: page 1; Cards: pages 3-20.", "Szabályok: 1. oldal; Kártyák: 3-20. oldal."),
        ("hu", "column 1 and column 2", "1. oszlop és 2. oszlop"),
        ("de", "Unknown fit 'x'. Choose from: cover, card.", "Zur Wahl stehen: cover, card."),
    ],
)
def test_values_are_translated_one_by_one_unless_they_must_be_typed(code, english, translated):
    context = copy_context()
    context.run(language.set, code)
    assert context.run(translate, english).endswith(translated)


def test_what_the_user_typed_is_not_translated():
    client = create_app(Session()).test_client()
    answer = client.get("/api/preview?count=red and blue, long", headers={"Accept-Language": "de"})
    assert "kann nicht 'red and blue, long' sein" in answer.json["error"]["message"]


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
