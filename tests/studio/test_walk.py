"""A seeded random walk. After each step the controls, address, pictures and download agree."""

import shlex
from contextlib import ExitStack, chdir
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import deckgen
from tests.support.fonts import made_font
from tests.support.pictures import LOGO
from tests.support.studio import (
    choose,
    downloaded,
    drop,
    port_of,
    run_command,
    running_studio,
    settled,
    unfold,
    unzipped,
)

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
CARD_WIDTH = """async () => (await import("/static/stage.js")).cardWidth("faces")"""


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
        is_too_much = (options.count or 0) > 1000 or (options.copies or 0) > 100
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
            pixels = window.evaluate(CARD_WIDTH)
            preview = window.request.get(f"{address}api/preview?{query}&width={pixels}").json()
            shown = window.locator("#pictures img").evaluate_all("(all) => all.map((it) => it.src)")
            assert by_address.body() == wanted, walked
            assert downloaded(window, "Download PDF").read_bytes() == wanted, walked
            assert shown == [each["source"] for each in preview["pictures"]], walked
            assert window.text_content("#command") == preview["command"], walked


def use_a_file(page, kind, rng, deck):
    """Each of these steps leaves a job that can be downloaded."""
    if kind == "picture":
        choose(page, "Cards")
        name = rng.choice(["a.svg", "b.svg"])
        drop(page, "#stage", name, Path(name).read_bytes())
        place = rng.choice(["Logo", "Back picture"])
        page.locator("#ask").get_by_role("button", name=place).click()
        expect(page.locator("#command")).to_contain_text(name)
    elif kind == "font":
        choose(page, rng.choice(["Cards", "Slides"]))
        drop(page, "#stage", "a.ttf", Path("a.ttf").read_bytes())
        expect(page.locator("#command")).to_contain_text("a.ttf")
    elif kind == "class":
        choose(page, "Worksheets")
        page.locator("#names").fill("\n".join(names := rng.sample(["Ava", "Ben", "Cy", "Di"], 2)))
        settled(page)
        if page.locator("#class-import").is_visible():
            page.get_by_role("button", name="Use these names").click()
            expect(page.locator("#class-import")).to_be_hidden()
            settled(page)
        page.get_by_label(f"Level of {names[0]}").select_option(rng.choice(["easy", "hard"]))
        page.get_by_label("Keep this class").check()
    elif kind == "lost":
        drop(page, "#stage", deck.name, deck.read_bytes())
        expect(page.locator("#prompt")).to_contain_text("This deck has")
        settled(page)
        rng.choice(page.locator("#pictures [aria-pressed=false]").all()).click()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_walk_with_files_and_restarts(window, make, cli, seed):
    rng, deck = Random(seed), make(deck="tip", count=8, paper="letter", output="lost.pdf").pdf
    for name, digit in (("a.svg", b"2"), ("b.svg", b"4")):
        Path(name).write_bytes(LOGO.replace(b"L2", b"L" + digit))
    made_font("a.ttf")
    Path("empty").mkdir()
    kinds = 2 * ["picture", "class", "lost", "restart"] + ["font"]
    with ExitStack() as server:
        address = server.enter_context(running_studio(folder="empty"))
        window.goto(f"{address}?count=4&copies=1&puzzles=1&slides=1&export=cut")
        for kind in rng.sample(kinds, len(kinds)):
            settled(window)
            if kind == "restart":
                server.close()
                server.enter_context(running_studio("--port", port_of(address), folder="empty"))
                window.reload()
            use_a_file(window, kind, rng, deck)
            settled(window)
            if window.locator("#register").is_visible():
                downloaded(window, "Save the list")
            pdf = downloaded(window, "Download PDF").read_bytes()
            assert run_command(window, cli) == pdf, kind
            if window.locator("#other-files").is_visible():
                unfold(window, "Save or export")
                exported = unzipped(downloaded(window, "Download the zip"))
                cli("export", "cut", *shlex.split(window.text_content("#command"))[2:], "-o", "cut")
                del exported["what-next.txt"]
                assert exported == {name: Path("cut", name).read_bytes() for name in exported}
                folder = Path(mkdtemp(dir="."))
                for name, data in unzipped(downloaded(window, "Save this edition")).items():
                    (folder / name).write_bytes(data)
                with chdir(folder):
                    cli("build", "-o", "saved.pdf")
                assert (folder / "saved.pdf").read_bytes() == pdf, kind
