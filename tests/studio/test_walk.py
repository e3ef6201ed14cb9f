"""A seeded random walk. After each step the controls, address, pictures and download agree."""

from random import Random
from urllib.parse import urlsplit

import pytest

import deckgen
from tests.support.studio import downloaded, settled

pytestmark = pytest.mark.slow


STEPS = 7 * ["set"] + 2 * ["colour", "make", "view", "undo", "back"]
STEPS += ["tick", "link", "forward", "reload"]
# What can be typed or chosen in each control. What begins with ! is a mistake.
VALUES = {
    "difficulty": ["easy", "normal", "hard"],
    "lang": ["en", "de"],
    "paper": ["a4", "letter"],
    "title": ["Ours", "", "!" + 70 * "x"],
    "seed": ["one", "two"],
    "count": ["4", "5", "!5000", "!many"],
    "copies": ["1", "2", "!101"],
    "puzzles": ["1", "2", "!0"],
    "margin": ["7mm", "5mm", "!wide"],
}
MAKERS = {"cards": deckgen.deal, "worksheets": deckgen.worksheets, "slides": deckgen.slides}
CONTROLS = """() => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => !each.closest("[hidden]"));
    const fields = shown(".field[data-field]").map((field) => {
        const it = field.querySelector("select, input:checked") ?? field.querySelector("input");
        return [field.dataset.field, it.type === "checkbox" ? it.checked : it.value];
    });
    return {
        make: document.querySelector("#make :checked").value,
        deck: shown("[data-game]:checked").map((box) => box.dataset.game),
        colour: `red=${document.querySelector("[data-role=red] .value").value}`,
        ...Object.fromEntries(fields.filter(([, value]) => value !== "")),
    };
}"""


def take_a_step(page, kind, rng):
    def visible(selector):
        return [each for each in page.locator(selector).all() if each.is_visible()]

    if kind == "set":
        control = rng.choice(visible(", ".join(f"#{name}" for name in VALUES)))
        value = rng.choice(VALUES[control.get_attribute("id")]).removeprefix("!")
        is_list = control.evaluate("(control) => control.tagName === 'SELECT'")
        (control.select_option if is_list else control.fill)(value)
    elif kind == "colour":
        page.get_by_label("Value of red").fill(rng.choice(["#b01020", "#cf0406", "#12"]))
    elif kind == "make":
        page.locator("#make span").nth(rng.randrange(3)).click()
    elif kind == "tick":
        rng.choice(visible("[data-game=tip], #answers, #symbols")).click()
    elif kind == "undo":
        page.locator("#undo").dispatch_event("click")
    elif kind == "reload":
        page.reload()
    elif kind in ("back", "forward"):
        # Never back out of the studio.
        if page.evaluate(f"() => navigation.canGo{kind.title()}"):
            page.evaluate(TRAVEL, kind)
    elif targets := visible("#view span, #next" if kind == "view" else "header a"):
        rng.choice(targets).click()


TRAVEL = """(way) => new Promise((arrived) => {
    addEventListener("popstate", () => arrived(), { once: true });
    history[way]();
})"""


def expected(controls):
    """What the library makes of the controls alone, or None if they hold a mistake."""
    make = MAKERS[controls.pop("make")]
    try:
        options = deckgen.Options(**controls)
        is_too_much = (options.count or 0) > 1000 or options.copies > 100
        return None if is_too_much or not options.deck else make(options).pdf()
    except deckgen.DeckgenError:
        return None


@pytest.mark.parametrize(("seed", "width"), [(1, 1366), (2, 390)])
def test_a_random_walk(window, address, seed, width):
    rng, walked = Random(seed), []
    window.set_viewport_size({"width": width, "height": 700})
    window.goto(f"{address}?count=4&copies=1&puzzles=1&slides=1&rules=false&colour=red%3D%23b01020")
    for kind in rng.sample(STEPS, len(STEPS)):
        settled(window)
        window.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
        walked.append(kind)
        take_a_step(window, kind, rng)
        settled(window)
        query, wanted = urlsplit(window.url).query, expected(window.evaluate(CONTROLS))
        by_address = window.request.get(f"{address}download/pdf?{query}")
        assert window.locator("#trouble").is_visible() == (wanted is None), walked
        assert window.locator("body.stale-pictures").count() == (wanted is None), walked
        assert by_address.ok == (wanted is not None), walked
        if wanted:
            preview = window.request.get(f"{address}api/preview?{query}").json()
            shown = window.locator("#pictures img").evaluate_all("(all) => all.map((it) => it.src)")
            assert by_address.body() == wanted, walked
            assert downloaded(window, "Download PDF").read_bytes() == wanted, walked
            assert shown == [each["source"] for each in preview["pictures"]], walked
            assert window.text_content("#command") == preview["command"], walked
