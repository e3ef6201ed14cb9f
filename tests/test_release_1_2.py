"""What release 1.2 dealt, saved and offered, held against today's code by public means alone."""

import dataclasses
import json
import re
import shutil
import tomllib
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

import numpy
import pytest
from PIL import Image
from pypdf import PdfReader

import deckgen
from deckgen import DeckgenError, Options
from deckgen.text.user_words import RETIRED_KEYS
from tests.support.pages import dictionaries, letters, record_in, sides, texts
from tests.support.places import RELEASED_1_2 as RELEASED
from tests.support.releases import assert_keeps, digest
from tests.support.studio import running_studio

MARK = r"t\d+[a-z]?x"
SLOTS = ("red", "yellow", "blue", "purple", "green")
SMALL = {"deck": "9-equal,tip", "count": 3, "rules": False, "tokens": 0}


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


def cases(name):
    """A test for each entry of a fixture."""
    entries = released(name)
    return pytest.mark.parametrize("case", entries.values(), ids=entries)


def pairs(name, arguments):
    """The same, where the test needs the entry's key too."""
    entries = released(name)
    return pytest.mark.parametrize(arguments, entries.items(), ids=entries)


def keys_in(value, path=""):
    """The way to every key, at any depth."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = (keys_in(item, f"{path}.{key}") | {f"{path}.{key}"} for key, item in value.items())
        return set().union(*inner)
    return set()


def in_brief(record):
    """With a digest for the cards, and without the places, which move if the rules grow."""
    kept = {key: value for key, value in record.items() if key != "placements"}
    return kept | {"cards": digest(record["cards"])}


def marks_in(pdf):
    return set(re.findall(MARK, " ".join(texts(pdf))))


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """Asks a running studio, and posts any `body`. Any status but success raises."""
    opener = build_opener(ProxyHandler({}))
    with running_studio(folder=tmp_path_factory.mktemp("studio")) as address:

        def ask(path, body=None):
            with opener.open(urljoin(address, path), body, timeout=120) as answer:
                return answer.read()

        yield ask


# Cards and their backs


@cases("deals")
def test_a_seed_deals_the_same_cards_with_the_same_code(make, case):
    record = make(**case["options"], rules=False, tokens=0, layout="backs").record
    assert (digest(record["cards"]), record.get("code", "")) == (case["cards"], case["code"])


@pytest.mark.parametrize(
    "name", ["picture-light", "picture-logo-bold", "blurred", "font-bold", "font-logo-light"]
)
def test_a_reprint_has_the_whole_record_and_the_same_backs_pixel_for_pixel(make, name):
    path = RELEASED / f"backs-{name}.pdf"
    again = make(from_file=path, layout="backs", rules=False, tokens=0)
    first = again._replace(pdf=path, record=record_in(path))
    assert_keeps(first.record, again.record)
    assert not [note for note in again.built.notes if "ignored" in note]
    old, new = ([image for _, image in sides(made, "back", 12)] for made in (first, again))
    assert len(old) == 2
    assert numpy.array_equal(old, new)


# Editions and texts


@pytest.fixture
def in_the_edition(monkeypatch):
    shutil.unpack_archive(RELEASED / "edition.zip")
    monkeypatch.chdir("edition")


def test_a_saved_edition_builds_the_same_record_cards_and_texts(cli, in_the_edition):
    cli("build", "-o", "a.pdf")
    assert_keeps(in_brief(released("edition")), in_brief(record_in("a.pdf")))
    printed = " ".join(texts("a.pdf"))
    own = ["Zoë’s party", "Who sees it first?", "Sums for supper", "mango", "Himmel", "Moos"]
    assert [words for words in own if words not in printed] == []
    with PdfReader("a.pdf") as pdf:
        assert pdf.root_object["/Lang"] == "de"
        assert any("Made" in str(each.get("/BaseFont")) for each in dictionaries(pdf))


def with_every_line_in_use(text):
    return re.sub(r'(?m)^# (?=[\w"-]+( \w+")? = |    "|\]$)', "", text)


def test_what_init_wrote_builds_as_it_is_and_with_every_line_in_use(cli):
    shutil.copytree(RELEASED / "init", ".", dirs_exist_ok=True)
    cli("build", "--count", 4, "-o", "a.pdf")
    assert_keeps(released("init")["as written"], in_brief(record_in("a.pdf")))
    for path in Path().glob("*.toml"):
        used = with_every_line_in_use(path.read_text("utf-8"))
        path.write_bytes(used.replace("Who spots", "Who sees").encode())
    shutil.copy(RELEASED / "logo.png", ".")
    for name in ("Regular.ttf", "Bold.ttf", "Display.ttf"):
        shutil.copy(RELEASED / "wide.ttf", name)
    cli("build", "--count", 6, "-o", "b.pdf")
    assert_keeps(released("init")["every line"], in_brief(record_in("b.pdf")))
    printed = " ".join(texts("b.pdf"))
    assert "Our game" in printed
    assert "Who sees the answer first?" in printed


def test_every_text_that_a_translator_could_give_is_still_printed(cli, studio):
    path = RELEASED / "every-text.toml"
    source = path.read_text("utf-8")
    commands = [
        "build --deck all --count 30 --box --answers --set B --seed 2 --symbols",
        "build --deck tip,stop --difficulty easy --layout fold --card round",
        "build --deck 9-equal --count 2 --arrangement scatter --layout fronts --marks none",
        "build --deck 9-equal --count 2 --palette black-and-white --answers --flip short",
        "build --deck 9-equal --count 1 --card round --box",
        "build --deck 9-equal,9-varied --count 1 --no-ids",
        "worksheet --deck all --self-check",
        "worksheet --deck 9-equal --arrangement scatter --palette black-and-white",
        "worksheet --deck tip --class-list class.txt --puzzles 1",
        "slides --deck all --puzzles 3",
    ]
    Path("class.txt").write_text("Ada,easy\nBo,normal\nCy,hard\nDi,expert\n")
    names = [*tomllib.loads(source)["colours"]]
    printed = set()
    for command in commands:
        cli(*command.split(), "--text", path, "-o", "a.pdf")
        printed |= marks_in("a.pdf")
        bookmarks = (each for each in dictionaries(PdfReader("a.pdf")) if "/Parent" in each)
        printed |= set(re.findall(MARK, " ".join(each.get("/Title", "") for each in bookmarks)))
    for start in range(0, len(names), 5):
        five = zip(SLOTS, names[start : start + 5], strict=False)
        flags = [f"--colour-name={slot}={name}" for slot, name in five]
        cli("build", "--deck", "9-equal", "--count", 1, *flags, "--text", path, "-o", "a.pdf")
        printed |= marks_in("a.pdf")
    Path("deckgen.toml").write_text(f"text = {json.dumps(str(path))}")
    held = json.loads(studio("/api/files/text?name=text.toml", path.read_bytes()))
    for layout in ("duplex", "fronts"):
        cli("calibrate", "--layout", layout, "-o", "a.pdf")
        sheet = studio(f"/download/calibration?{urlencode(held | {'layout': layout})}")
        printed |= marks_in("a.pdf") | marks_in(sheet)
    missing = [
        line.partition(" = ")[0]
        for line in source.splitlines()
        if not printed.issuperset(re.findall(MARK, line))
    ]
    # No page shows a language's name, and the studio's calibration sheet takes no text file.
    studios = [f"variants.studio.calibrate.{key}" for key in ("steps", "wrong-edge", "reach")]
    assert [key for key in missing if key not in RETIRED_KEYS] == ["name", *studios]


@pytest.mark.parametrize("lang", ["en", "de", "hu"])
def test_the_calibration_sheet_names_flags_only_on_the_command_line(cli, studio, lang):
    cli("calibrate", "--lang", lang, "-o", "a.pdf")
    sheets = ("a.pdf", studio(f"/download/calibration?lang={lang}"))
    assert ["--back-offset" in texts(sheet)[0] for sheet in sheets] == [True, False]


def language_of(code):
    """What a text file's code does to the pages."""
    forms = ("zero", "one", "two", "few", "many", "other")
    counted = ", ".join(f'{form} = "x{form}{{count}}x"' for form in forms)
    lines = [f'code = "{code}"', f"cards = {{ {counted} }}", f"tokens = {{ {counted} }}"]
    Path("text.toml").write_text("\n".join([*lines, 'tip.title = "§"']))
    found = {}
    for count in (12, 21):
        options = Options(deck="tip", count=count, tokens=0, layout="fronts", text="text.toml")
        pdf = deckgen.deal(options).pdf()
        found |= {n: form for form, n in re.findall(r"x([a-z]+)(\d+)x", " ".join(texts(pdf)))}
    sheet = deckgen.worksheets(Options(deck="tip", puzzles=1, answers=False, text="text.toml"))
    title = max((each for each in letters(sheet.pdf(), 1) if each[0] == "§"), key=lambda it: it[1])
    with PdfReader(BytesIO(pdf)) as document:
        lang = str(document.root_object["/Lang"])
    return {"lang": lang, "starts": "left" if title[2][0] < 105 else "right", "forms": found}


@pairs("languages", ("code", "before"))
def test_a_language_code_keeps_its_tag_its_direction_and_its_plural_forms(code, before):
    assert_keeps(before, language_of(code))


# Class lists


def children_on(pdf):
    """Each sheet's name, with the level beside it in the key. A key of one level names none."""
    pages = texts(pdf)
    names = [found[1] for page in pages if (found := re.search(r"Name: (.*?) Date:", page))]
    key = " ".join(pages[len(names) :])
    levels = (re.search(rf"{re.escape(name)}\W+(easy|normal|hard|expert)", key) for name in names)
    return [[name, level and level[1]] for name, level in zip(names, levels, strict=True)]


@cases("class-lists")
def test_a_class_list_gives_the_same_names_and_levels(cli, case):
    Path("class.csv").write_bytes(case["text"].encode(case["encoding"]))
    flags = ["--deck", "tip", "--puzzles", 1, "--class-list", "class.csv", "-o", "a.pdf"]
    if case["text"].startswith("Ilka,Varga"):  # This was printed with a warning, and is a proposal.
        flags += cli("worksheet", *flags, status=2).err.rstrip(".\n").partition(" Add ")[2].split()
    cli("worksheet", *flags)
    assert children_on("a.pdf") == case["children"]


# The studio


def give_files(studio, files):
    """As someone does whose bookmark asks for them. Returns how an address names them."""
    asked = (
        studio(f"/api/files/{option}?name={name}", (RELEASED / name).read_bytes())
        for option, name in files
    )
    return [json.loads(answer)["file"] for answer in asked]


def made_by(studio, address):
    pdf = BytesIO(studio(f"/download/pdf?{address}"))
    with PdfReader(pdf) as document:
        size = [round(float(side)) for side in document.pages[0].mediabox[2:]]
        made = {"size": size, "lang": str(document.root_object["/Lang"])}
        if "deck.json" in document.attachments:
            return made | {"record": in_brief(record_in(pdf))}, texts(pdf.getvalue())
        return made | {"pages": len(document.pages)}, texts(pdf.getvalue())


@cases("bookmarks")
def test_a_bookmark_makes_the_same(studio, case):
    assert give_files(studio, case["files"]) == case["references"]
    made, pages = made_by(studio, case["address"])
    assert_keeps(case["made"], made)
    assert [words for words in case["words"] if words not in " ".join(pages)] == []


# The command line


@pairs("commands", ("command", "flags"))
def test_a_command_takes_every_flag_that_it_took(cli, command, flags):
    """All flags are read before --help is obeyed, so an unknown one is still a mistake."""
    for flag in flags.split():
        words = [flag[:-1], "x"] if re.fullmatch(r"-\w=", flag) else [re.sub("=$", "=x", flag)]
        assert command in cli(*command.split(), "--help", *words).out


@cases("answers")
def test_a_command_answers_in_json_with_at_least_the_keys_that_it_had(cli, case):
    shutil.copy(RELEASED / "edition.json", ".")
    now = keys_in(json.loads(cli(*case["command"].split()).out))
    assert set(case["keys"]) - now == set()


def test_the_command_line_gives_the_version(cli):
    assert re.match(r"\d+\.\d+", deckgen.__version__)
    assert deckgen.__version__ in cli("--version").out


# Python


@pytest.fixture(scope="module")
def deck():
    return deckgen.deal(Options(**SMALL))


def are_texts(values):
    return isinstance(values, tuple) and all(isinstance(value, str) for value in values)


def refusal(**options):
    with pytest.raises(DeckgenError) as caught:
        deckgen.deal(Options(**options)).pdf()
    return caught.value


def test_every_public_name_is_still_there():
    names = "Built Deck DeckgenError Handout Options __version__ build check deal load slides solve"
    public = {name for name in deckgen.__all__ if hasattr(deckgen, name)}
    assert public >= {*names.split(), "worksheets"}


def test_an_option_takes_every_choice_that_it_took():
    for name, choices in released("choices").items():
        options = {Options(**{name: choice}) for choice in choices.split()}
        assert len(options) == len(choices.split())


def test_replace_keeps_knowing_which_options_were_given(make):
    first = make(**SMALL, paper="letter", lang="de", flip="short")

    def printing(options):
        again = dataclasses.replace(options, from_file=first.pdf, rules=False, output="again.pdf")
        found = record_in(deckgen.build(again).pdf)["printing"]
        return found["paper"], found["lang"], found["flip"]

    assert printing(Options()) == ("letter", "de", "short")
    assert printing(Options(paper="a4")) == ("a4", "de", "short")
    assert printing(dataclasses.replace(Options(), lang="en")) == ("letter", "en", "short")
    assert printing(dataclasses.replace(Options(lang="en"), lang=None)) == ("letter", "de", "short")


def test_a_deck_is_a_value_that_finds_its_cards(deck):
    same, other = (deckgen.deal(Options(**SMALL, seed=seed)) for seed in (1, 2))
    assert isinstance(deck, deckgen.Deck)
    assert deck == same != other
    assert hash(deck) == hash(same)
    assert (len(deck), tuple(deck), deck.seed, other.seed) == (6, deck.cards, "1", "2")
    assert deck["9e-02"] == deck["9E-02"] == deck.cards[1]
    assert ["tip-01" in deck, deck.cards[0] in deck, "tip-09" in deck] == [True, True, False]
    assert are_texts(deck.notes)
    assert "<img" in deck._repr_html_()
    with pytest.raises(DeckgenError):
        deck["tip-09"]


def test_a_deck_tells_what_the_pages_call_its_colours():
    names = deckgen.deal(Options(count=1, lang="de", colour_name={"red": "mango"})).colour_names
    assert names == dict(zip(SLOTS, ["mango", "Gelb", "Blau", "Lila", "Grün"], strict=True))


def fields_of(value, model):
    """Reads as attributes all that the model has as keys."""
    if isinstance(model, dict):
        return {key: fields_of(getattr(value, key), model[key]) for key in model}
    if isinstance(model, list):
        return [fields_of(*both) for both in zip(value, model, strict=True)]
    return value


def test_cards_are_frozen_values_with_the_fields_of_the_deck_file(in_the_edition):
    before = released("edition")["cards"]
    cards = deckgen.load(shutil.copy(RELEASED / "edition.json", ".")).cards
    assert {"[].radius", "[].set", "[].circles[].x", "[].number"} <= keys_in(before)
    assert fields_of(cards, before) == before
    assert len(set(cards)) == len(before)
    for value, field in ((cards[0], "id"), (cards[0].circles[0], "size"), (cards[-1], "number")):
        with pytest.raises(AttributeError):
            setattr(value, field, 1)


def test_a_deck_draws_either_side_and_writes_nothing(deck):
    assert Image.open(BytesIO(deck.png("9e-01"))).size == (750, 750)
    front, back = (deck.png("tip-01", side, dpi=100) for side in ("front", "back"))
    assert Image.open(BytesIO(back)).size == (250, 350)
    assert front != back
    assert "<svg" in deck.svg("9e-01")
    assert deck.svg("9e-01") == deck.svg("9e-01", "front") != deck.svg("9e-01", side="back")
    assert deck.pdf().startswith(b"%PDF")
    assert list(Path().iterdir()) == []


def test_built_tells_what_was_written(deck):
    built = deck.save("a.pdf")
    assert isinstance(built, deckgen.Built)
    assert (built.pdf, built.deck_file) == (Path("a.pdf"), Path("a.json"))
    assert (built.seed, built.cards, built.pages, built.sheets) == ("1", 6, 4, 2)
    assert are_texts(built.notes)
    assert are_texts(built.advice)
    assert built.pdf.read_bytes() == deck.pdf() == deckgen.build(Options(**SMALL)).pdf.read_bytes()
    assert deck.save().pdf == Path("output/9-equal+tip-6-cards.pdf")
    assert deckgen.load(built.pdf).cards == deckgen.load(str(built.deck_file)).cards == deck.cards
    assert deckgen.load(built.pdf, Options(only="tip-02")).cards == (deck["tip-02"],)


@pytest.mark.parametrize(
    ("kind", "choices", "ending"),
    [
        ("images", {"dpi": 100}, ".png"),
        ("images", {"shop": "makeplayingcards"}, ".png"),
        ("images", {"format": "svg"}, ".svg"),
        ("shop", {"icc": None}, ".pdf"),
        ("tts", {"base_url": "https://example.org/cards/"}, ".json"),
        ("cut", {"corner_radius": 3, "format": "dxf"}, ".dxf"),
    ],
)
def test_an_export_tells_what_was_written(kind, choices, ending):
    deck = deckgen.deal(Options(deck="9-equal", count=1, rules=False))
    done = deck.export(kind, "there", **choices)
    assert done.folder == Path("there")
    assert set(done.files) == set(done.folder.glob("[!.]*"))
    assert ending in {path.suffix for path in done.files if path.name != "deck.json"}
    assert are_texts(done.notes)
    assert are_texts(done.advice)


@pytest.mark.parametrize("kind", ["worksheets", "slides"])
def test_a_handout_is_written_only_when_it_is_saved(kind):
    handout = getattr(deckgen, kind)(Options(deck="tip", puzzles=2))
    assert isinstance(handout, deckgen.Handout)
    assert (handout.name, handout.pages) == (f"tip-{kind}", len(texts(handout.pdf())))
    assert list(Path().iterdir()) == []
    saved = handout.save("a.pdf")
    assert (saved.path, saved.path.read_bytes()) == (Path("a.pdf"), handout.pdf())
    assert handout.save().path == Path(f"output/tip-{kind}.pdf")
    assert all(map(are_texts, (handout.notes, handout.advice, saved.notes)))


def test_worksheets_have_a_key_unless_they_are_told():
    usual = Options(deck="tip", puzzles=1, copies=2)
    asked = (usual, dataclasses.replace(usual, seed=2), dataclasses.replace(usual, answers=False))
    assert [deckgen.worksheets(options).pages for options in asked] == [3, 3, 2]


def test_a_check_tells_what_is_legal_and_fair(deck):
    built = deck.save("a.pdf")
    checked = deckgen.check(built.pdf)
    assert (checked.legal, checked.fair, checked.cards, checked.illegal) == (True, True, 6, {})
    assert checked.fairness.keys() == checked.hints.keys() == {"9-equal", "tip"}
    assert list(checked.notes) == []
    tally, hint = checked.fairness["9-equal"][0], checked.hints["9-equal"][0]
    assert (tally.fair, tally.found <= tally.allowed, hint.found > 0) == (True, True, True)
    assert are_texts((tally.what, hint.what, hint.unit))

    record = json.loads(built.deck_file.read_text())
    record["cards"][0]["answers"]["none"] = record["cards"][0]["answers"]["two"]
    Path("wrong.json").write_text(json.dumps(record))
    checked = deckgen.check("wrong.json")
    assert (checked.legal, list(checked.illegal)) == (False, ["9E-01"])
    assert isinstance(checked.illegal["9E-01"], list)
    assert isinstance(checked.illegal["9E-01"][0], str)


def test_solve_gives_the_best_play_or_a_false_one():
    for play, goal, cards in (
        (deckgen.solve("stop", [4, 5, 5], call=16), 100, (4, 5, 5)),
        (deckgen.solve("stop", [4, 5, 9], call=21, difficulty="easy"), 30, (4, 5)),
        (deckgen.solve("tip", (2, 3), target=6, whole=True), 6, (2, 3)),
    ):
        assert (bool(play), play.goal, play.cards, eval(play.expression)) == (
            True,
            goal,
            cards,
            goal,
        )
    none = deckgen.solve("tip", [1, 1], target=9)
    assert (bool(none), none.goal, none.cards, none.expression) == (False, 9, (), "")


def test_an_error_names_its_cause_its_option_and_fixes_that_work():
    with pytest.raises(DeckgenError) as caught:
        Options(count=0)
    assert (caught.value.option, caught.value.fixes) == ("count", ())
    error = refusal(deck="tip", card="20x20")
    fix = error.fixes[0]
    assert error.cause
    assert str(error).startswith(error.cause)
    assert (error.option, fix.option, fix.kind, fix.also) == ("card", "card", "", ())
    assert deckgen.deal(Options(deck="tip", count=1, card=fix.value)).pdf()


def test_a_paper_that_is_too_small_is_refused_only_with_the_pages():
    assert len(deckgen.deal(Options(count=1, paper="50x50"))) == 1
    error = refusal(count=1, paper="50x50")
    assert (error.option, error.fixes[0].option, bool(error.fixes[0].kind)) == (
        "paper",
        "paper",
        True,
    )


def test_notes_are_texts_whose_suggestions_have_a_cause_and_fixes():
    built = deckgen.build(Options(**SMALL, sleeves="66x91"))
    by_option = {
        fix.option: (note, fix) for note in built.notes for fix in getattr(note, "fixes", ())
    }
    note, fix = by_option["box"]
    assert note.startswith(note.cause)
    assert (fix.value, fix.kind, fix.also) == (True, "", ())
    warning, fix = by_option["count"]
    assert warning.startswith(f"Warning: {warning.cause}")
    assert fix.kind
    remedies = [fix for line in built.advice for fix in getattr(line, "fixes", ())]
    assert "calibrate" in [getattr(fix, "command", None) for fix in remedies]


def test_a_fix_lists_the_changes_that_go_with_it():
    built = deckgen.build(Options(**SMALL, layout="fronts", seed="random"))
    fixes = [fix for line in built.advice for fix in getattr(line, "fixes", ())]
    (fix,) = (fix for fix in fixes if getattr(fix, "option", None) == "layout")
    assert fix.value == "backs"
    assert [(each.option, each.value) for each in fix.also] == [("seed", built.seed)]


def test_progress_is_told_the_stage_the_steps_done_and_the_steps_in_all():
    calls = (
        (lambda tell: deckgen.deal(Options(**SMALL), progress=tell), {"Dealing", "Auditing"}),
        (lambda tell: deckgen.build(Options(**SMALL, output="a.pdf"), progress=tell), {"Drawing"}),
        (lambda tell: deckgen.load("a.pdf", progress=tell), {"Auditing"}),
        (lambda tell: deckgen.slides(Options(puzzles=1)).pdf(progress=tell), {"Drawing"}),
    )
    for call, stages in calls:
        told = []
        call(lambda *step, told=told: told.append(step))
        assert all(0 <= done <= total for _, done, total in told)
        assert {stage for stage, done, total in told if done == total} >= stages
