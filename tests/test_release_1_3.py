"""What release 1.3 dealt, saved and kept, held against today's code by public means alone."""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import numpy
import pytest
from pypdf import PdfReader

from deckgen.text.user_words import RETIRED_KEYS
from tests.support.lessons import faces_on, marks_on
from tests.support.pages import crop, pixels, texts, where
from tests.support.places import ROOT
from tests.support.releases import assert_keeps, digest
from tests.support.studio import choose, downloaded, drop, running_studio, settled
from tests.support.writers import cmyk_profile

RELEASED = ROOT / "tests" / "fixtures" / "release-1.3"
MARK = r"t\d+[a-z]?x"

# Keys of the release's text.toml whose passage is on no page any more, such as "rules.house-note",
# or "stop.house[2]" for the third item of a list. A file that gives them must still open.
RETIRED_TEXTS = set(RETIRED_KEYS)


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


def cases(name):
    """A test for each entry of a fixture, which may say that it is slow."""
    entries = released(name)
    each = [
        pytest.param(case, id=key, marks=[pytest.mark.slow] if case.get("slow") else [])
        for key, case in entries.items()
    ]
    return pytest.mark.parametrize("case", each)


def record_in(pdf):
    return json.loads(PdfReader(pdf).attachments["deck.json"][0])


def without_places(record):
    """The places move if the rules grow."""
    return {key: value for key, value in record.items() if key != "placements"}


def in_brief(record):
    return without_places(record) | {"cards": digest(record["cards"])}


# Cards and their backs


@cases("deals")
def test_a_seed_deals_the_same_cards_with_the_same_code(make, case):
    record = make(**case["options"], rules=False, tokens=0, layout="backs").record
    assert (digest(record["cards"]), record.get("code", "")) == (case["cards"], case["code"])


def sides_in(pdf, side, bleed=0):
    """That side of each card as pixels, by the card's id, with so many millimetres round it."""
    places = [place for place in record_in(pdf)["placements"] if place["side"] == side]
    pages = {page: pixels(pdf, page, 8) for page in {place["page"] for place in places}}
    found = {}
    for place in places:
        corner = place["x"] - bleed, place["y"] - bleed
        size = place["width"] + 2 * bleed, place["height"] + 2 * bleed
        found[place["card"]] = crop(pages[place["page"]], *corner, *size, 8)
    return found


def assert_same_pixels(before, now):
    assert before.keys() == now.keys() != set()
    assert [card for card in before if not numpy.array_equal(before[card], now[card])] == []


@pytest.mark.parametrize(
    ("name", "bleed"), [("places", 2), ("backs-cover", 2), ("backs-light", 0), ("backs-bold", 0)]
)
def test_a_reprint_has_the_whole_record_and_the_same_backs_pixel_for_pixel(make, name, bleed):
    first = RELEASED / f"{name}.pdf"
    record = without_places(record_in(first))
    again = make(from_file=first, layout=record["printing"]["layout"], rules=False, tokens=0)
    assert_keeps(record, again.record)
    assert not [note for note in again.built.notes if "ignored" in note]
    assert_same_pixels(sides_in(first, "back", bleed), sides_in(again.pdf, "back", bleed))


def pictures_in(pdf):
    """The pictures that show on some page. Each has a colour that nothing else has."""
    pages = [pixels(pdf, page, 2) for page in range(1, len(PdfReader(pdf).pages) + 1)]
    return {
        name
        for name, colour in released("pictures").items()
        if any(where(page, colour, 1).sum() > 40 for page in pages)
    }


def test_a_reprint_has_its_pictures_on_the_box_and_the_tokens_too(make):
    again = make(from_file=RELEASED / "places.pdf", box=True, tokens=2)
    assert pictures_in(again.pdf) == set(released("pictures"))


@pytest.mark.parametrize(
    "options",
    [
        {"from_file": RELEASED / "large-print.pdf"},
        {"from_file": RELEASED / "large-print.json"},
        {"deck": "4-equal", "large_print": True, "seed": "nursery", "count": 4},
    ],
    ids=["from the PDF", "from the deck file", "from the seed"],
)
def test_the_first_deck_in_large_print_has_the_same_record_and_faces(make, options):
    first, again = RELEASED / "large-print.pdf", make(**options, rules=False)
    assert_keeps(without_places(record_in(first)), again.record)
    assert_same_pixels(sides_in(first, "front"), sides_in(again.pdf, "front"))


# Editions and texts


def assert_is_the_edition(pdf):
    assert_keeps(released("edition"), in_brief(record_in(pdf)))
    assert pictures_in(pdf) == set(released("pictures"))
    printed = " ".join(texts(pdf))
    assert [words for words in ("Wer sieht es zuerst?", "mango") if words not in printed] == []


def test_a_saved_edition_builds_the_same_record_pictures_and_texts(cli, monkeypatch):
    shutil.unpack_archive(RELEASED / "edition.zip")
    monkeypatch.chdir("edition")
    cli("build", "-o", "a.pdf")
    assert_is_the_edition("a.pdf")


def test_the_text_file_that_init_wrote_builds_with_every_line_in_use(cli):
    written = (RELEASED / "init-text.toml").read_text("utf-8")
    used = re.sub(r'(?m)^# (?=[\w"-]+( \w+")? = |    "|\]$)', "", written)
    assert passages(tomllib.loads(used)).keys() == every_passage().keys()
    Path("text.toml").write_bytes(used.replace("Who spots", "Who sees").encode())
    cli("build", "--deck", "all", "--count", 4, "--box", "--text", "text.toml", "-o", "a.pdf")
    assert "Who sees the answer first?" in " ".join(texts("a.pdf"))


def passages(value, key=""):
    """Each text of a table by its dotted key, with its index if it is in a list."""
    if isinstance(value, dict):
        parts = [passages(item, f"{key}.{name}".lstrip(".")) for name, item in value.items()]
    elif isinstance(value, list):
        parts = [passages(item, f"{key}[{index}]") for index, item in enumerate(value)]
    else:
        return {key: value}
    return {name: text for part in parts for name, text in part.items()}


def every_passage():
    return passages(tomllib.loads((RELEASED / "every-text.toml").read_text("utf-8")))


def marks_in(pdf):
    """Those on its pages and in its bookmarks."""
    titles, entries = [], list(PdfReader(pdf).outline)
    for entry in entries:
        if isinstance(entry, list):
            entries += entry
        else:
            titles.append(entry.title)
    return set(re.findall(MARK, " ".join(texts(pdf) + titles)))


@pytest.mark.slow
def test_every_text_that_a_translator_could_give_is_still_printed(cli):
    commands = [
        "build --deck all --count 30 --box --answers --set B --seed 2 --symbols",
        "build --deck tip,stop --difficulty easy --layout fold --card round",
        "build --deck 4-equal,9-equal --count 4 --box",
        "build --deck 9-equal --count 2 --arrangement scatter --layout fronts --marks none",
        "build --deck 9-equal --count 2 --palette black-and-white --answers --flip short",
        "build --deck 9-equal --count 1 --card round --box",
        "build --deck 9-equal,9-varied --count 1 --no-ids",
        "worksheet --deck all --self-check",
        "worksheet --deck 9-equal --arrangement scatter --palette black-and-white",
        "worksheet --deck tip --class-list class.csv --puzzles 1",
        "slides --deck all --puzzles 3",
        "calibrate",
        "calibrate --layout fronts",
    ]
    commands = [command.split() for command in commands]
    given = every_passage()
    names = [key.removeprefix("colours.") for key in given if key.startswith("colours.")]
    for start in range(0, len(names), 5):
        five = zip(PALETTE, names[start : start + 5], strict=False)
        flags = [f"--colour-name={slot}={name}" for slot, name in five]
        commands.append(["build", "--deck", "9-equal", "--count", 1, *flags])
    for name in ("every-text.toml", "class.csv"):
        shutil.copy(RELEASED / name, ".")
    Path("deckgen.toml").write_text('text = "every-text.toml"')
    printed = set()
    for command in commands:
        cli(*command, "-o", "a.pdf")
        printed |= marks_in("a.pdf")

    missing = {key for key, text in given.items() if not printed >= set(re.findall(MARK, text))}
    # The release showed no language's name, and its studio's calibration sheet took no text file.
    never_printed = {key for key in given if key == "name" or key.startswith("variants.studio.")}
    retired = {key for key in given if {key, key.partition("[")[0]} & RETIRED_TEXTS}
    assert missing - never_printed == retired


# Worksheets

PALETTE = released("large-print")["palette"]


def sheets_and_key(pdf):
    """The texts of the children's pages, and those of the key."""
    pages = texts(pdf)
    start = next(number for number, page in enumerate(pages) if "Answer key" in page)
    return pages[:start], pages[start:]


def children_on(pdf):
    """Each name in the key, with any number of a namesake, and the level."""
    key = " ".join(sheets_and_key(pdf)[1])
    found = re.findall(r"Sheet \d+ · ([^·]+) · (?:[^·]+ · )??(easy|normal|hard|expert)", key)
    return [f"{name}: {level}" for name, level in found]


def sums_on(page):
    """Each target or call number, with the hand."""
    found = []
    for numbers in re.findall(r"\d+ Make \d+(?: from \d+)?\. ([\d ]+) Answer:", page):
        number, *shown = map(int, numbers.split())
        hand = shown[:: len(shown) // 3]  # A card repeats its number in its corners.
        found.append(f"{number}: {' '.join(map(str, sorted(hand)))}")
    return found


def sums_in(pdf):
    """The children, the sums of each page, and the key's calculations."""
    sheets, key = sheets_and_key(pdf)
    answers = re.findall(r"(?:\d+\)|or) ([\d(][\d +−×÷()]* = \d+)", " ".join(key))
    return {"children": children_on(pdf), "sums": list(map(sums_on, sheets)), "answers": answers}


def class_sheets(cli, flags):
    shutil.copy(RELEASED / "class.csv", ".")
    cli("worksheet", *shlex.split(flags), "-o", "a.pdf")
    return "a.pdf"


@cases("sums")
def test_a_child_gets_the_same_sums_and_the_key_the_same_answers(cli, case):
    assert sums_in(class_sheets(cli, case["flags"])) == case["read"]


def puzzles_in(pdf, is_scattered):
    """What is read exactly, and what is measured: the circles' sizes and the key's marks.

    A puzzle is its task, and each circle's colour with the circle that it points at.
    """
    sheets, key = sheets_and_key(pdf)
    puzzles, sizes, marks = [], [], []
    for number, page in enumerate(sheets, 1):
        tasks = re.findall(r"no other|two others|most circles", page.rpartition("Example")[2])
        faces = faces_on(pixels(pdf, number, 8), PALETTE, 8 * 41)
        for task, (_, circles, targets) in zip(tasks, faces, strict=True):
            colours = [circle.colour[0] for circle in circles]
            radii = [circle.radius for circle in circles]
            if is_scattered:  # There are no rows to give the circles an order.
                pairs = zip(colours, (colours[target] for target in targets), strict=True)
                pairs, radii = sorted(pairs), sorted(radii)
            else:
                pairs = zip(colours, targets, strict=True)
            puzzles.append(f"{task}: {' '.join(f'{colour}{target}' for colour, target in pairs)}")
            sizes += [radius / max(radii) for radius in radii]
    for number in range(len(sheets) + 1, len(sheets) + len(key) + 1):
        marks += [each for mark in marks_on(pixels(pdf, number, 8)) for each in mark]
    answers = re.findall(rf"\b({'|'.join(PALETTE)}),", " ".join(key))
    return {"children": children_on(pdf), "puzzles": puzzles, "answers": answers}, sizes + marks


@pytest.mark.slow
@cases("puzzles")
def test_a_child_gets_the_same_puzzles_and_the_key_the_same_answers(cli, case):
    read, measured = puzzles_in(class_sheets(cli, case["flags"]), "scatter" in case["flags"])
    assert read == case["read"]
    assert measured == pytest.approx(case["measured"], abs=0.05)


# The studio


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_studio(folder=tmp_path_factory.mktemp("studio")) as address:
        yield address


@pytest.fixture
def window(browser):
    with browser.new_context(locale="en-GB") as profile:
        yield profile.new_page()


def restore(window, address, kept):
    """Fills the browser's storage for that address as the release's page left it."""
    # The studio's own page would open the database first, at today's version.
    blank = f"{address}blank"
    window.route(blank, lambda route: route.fulfill(body="<p>", content_type="text/html"))
    window.goto(blank)
    window.evaluate(
        """async ({ local, database }) => {
            for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
            if (!database) return;
            const { name, version, store, values } = database;
            const request = indexedDB.open(name, version);
            request.onupgradeneeded = () => {
                const files = request.result.createObjectStore(store);
                for (const [key, { base64 }] of Object.entries(values)) {
                    const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt());
                    files.put(new Blob([bytes]), key);
                }
            };
            await new Promise((onsuccess, onerror) =>
                Object.assign(request, { onsuccess, onerror }));
            request.result.close();
        }""",
        kept,
    )


def pdf_from(window):
    settled(window)
    return downloaded(window, "Download PDF")


@pytest.mark.slow
def test_a_saved_edition_opens_in_the_studio(window, address):
    window.goto(address)
    settled(window)
    drop(window, "#stage", "edition.zip", (RELEASED / "edition.zip").read_bytes())
    assert_is_the_edition(pdf_from(window))


@pytest.mark.slow
def test_a_bookmark_finds_its_uploads_in_the_browser(window):
    visit = released("uploads")
    with running_studio() as address:  # The shared studio may hold these files from the zip.
        restore(window, address, visit["kept"])
        window.goto(f"{address}?{visit['address']}")
        assert_is_the_edition(pdf_from(window))


@pytest.mark.slow
def test_the_kept_offset_moves_the_backs(window, address):
    restore(window, address, released("offset"))
    window.goto(address)
    assert record_in(pdf_from(window))["printing"]["back_offset"] == "1.5,-0.5"


def made_in(pdf):
    """The record of cards, or the sums of worksheets, with the paper's size."""
    reader = PdfReader(pdf)
    paper = [round(side) for side in reader.pages[0].mediabox.upper_right]
    made = in_brief(record_in(pdf)) if "deck.json" in reader.attachments else sums_in(pdf)
    return made | {"paper": paper}


@pytest.mark.slow
@cases("bookmarks")
def test_a_bookmark_makes_the_same(window, address, case):
    window.goto(f"{address}?{case['address']}")
    assert_keeps(case["made"], made_in(pdf_from(window)))


@pytest.mark.slow
@cases("classes")
def test_a_kept_class_has_the_same_children_at_the_same_levels(window, address, case):
    """An empty address starts with the class, and its bookmark gives the same sheets too."""
    restore(window, address, case["kept"])
    window.goto(address)
    settled(window)
    choose(window, "Worksheets")
    assert children_on(pdf_from(window)) == case["made"]["children"]
    window.goto(f"{address}?{case['address']}")
    assert made_in(pdf_from(window)) == case["made"]


@pytest.mark.slow
@cases("spare-cards")
def test_a_spare_cards_line_gives_the_same_cards_in_the_studio(window, address, case):
    window.goto(address)
    settled(window)
    choose(window, "Lost cards")
    window.get_by_text("Without the PDF").click()
    window.locator("#line").fill(case["line"])
    window.locator("#code").fill(case["record"].get("code", ""))
    for card in case["lost"]:
        window.get_by_role("button", name=f"Card {card}").click()
    assert_keeps(case["record"], in_brief(record_in(pdf_from(window))))


# The manual


@pytest.mark.slow
@cases("manual")
def test_the_examples_of_a_page_of_the_manual_still_run(cli, monkeypatch, case):
    Path("press.icc").write_bytes(cmyk_profile())
    for kind, text, *content in case["steps"]:
        if kind == "file":
            Path(text).write_text(*content, encoding="utf-8")
        elif kind == "python":
            exec(text, {})
        elif kind == "cd":
            monkeypatch.chdir(text)
            shutil.copy(RELEASED / "owl.svg", ".")
        elif text.startswith("studio"):
            with running_studio(*shlex.split(text)[1:]):
                pass
        else:
            cli(*shlex.split(text))
    assert [name for name in case["writes"] if not Path(name).is_file()] == []


@pytest.mark.parametrize(("command", "flags"), released("flags").items(), ids=released("flags"))
def test_a_command_takes_every_flag_that_the_manual_gave_it(cli, command, flags):
    """All flags are read before --help is obeyed, so an unknown one is still a mistake."""
    words = [word for flag in flags.split() for word in re.sub("=$", " x", flag).split()]
    assert command in cli(*command.split(), "--help", *words).out
