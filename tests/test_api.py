"""The public API gives what the command line does."""

import copy
import json
import multiprocessing
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import deckgen
from deckgen import DeckgenError, Options
from tests.support.pages import texts
from tests.support.places import ROOT

FEW = ["--deck", "9-varied,tip", "--count", 3]


@pytest.fixture
def deck():
    return deckgen.deal(Options(deck="9-varied,tip", count=3))


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_the_public_names_are_the_documented_ones():
    table = (ROOT / "docs" / "python.md").read_text("utf-8").partition("## The names")[2]
    documented = re.findall(r"^\| `(\w+)", table.partition("| A `Deck` has")[0], re.M)
    assert set(deckgen.__all__) == {*documented, "Deck", "Handout"}
    assert all(getattr(deckgen, name) for name in deckgen.__all__)


def test_a_deck_writes_nothing_and_gives_a_builds_bytes_each_time(deck, cli):
    pdf = deck.pdf()
    assert not list(Path().iterdir())
    cli("build", *FEW, "-o", "a.pdf")
    assert pdf == deck.pdf() == Path("a.pdf").read_bytes() == deck.save("b.pdf").pdf.read_bytes()


def test_cards_are_frozen_and_have_the_deck_files_fields():
    deck = deckgen.deal(Options(deck="9-varied,tip", count=2, arrangement="scatter", set="B"))

    def holds(value, saved):
        if isinstance(saved, dict):
            return all(holds(getattr(value, key), each) for key, each in saved.items())
        if isinstance(saved, list):
            return all(holds(*pair) for pair in zip(value, saved, strict=True))
        return value == saved

    assert holds(deck.cards, json.loads(deck.save().deck_file.read_text())["cards"])
    assert len(set(deck)) == len(deck) == 4
    with pytest.raises(AttributeError):
        deck.cards[0].task = "two"


def test_a_card_is_found_by_its_id(deck):
    assert deck["9v-2"] is deck["9V-02"] is deck.cards[1]
    assert ("tip-01" in deck, "tip-09" in deck, deck.cards[0] in deck) == (True, False, True)
    assert ("9v-2" in deck, deck == deckgen.deal(Options(deck="9-varied,tip", count=3))) == (
        True,
        True,
    )
    with pytest.raises(TypeError):
        deckgen.load(None)
    for wrong, words in (("9v-04", "Did you mean"), ("9v-01..03", "3 cards")):
        with pytest.raises(DeckgenError, match=words):
            deck[wrong]


@pytest.mark.parametrize("side", ["front", "back"])
def test_one_side_is_as_the_export_draws_it(cli, side):
    options = {"deck": "9-varied,tip", "count": 2, "bleed": 1, "set": "A-B", "finish": "light"}
    deck = deckgen.deal(Options(**options))
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    cli("export", "images", *flags, "--dpi", 50, "-o", "png")
    cli("export", "images", *flags, "--format", "svg", "-o", "svg")
    for name in ("B-9V-02", "TIP-02"):
        assert deck.png(name, side, dpi=50) == Path(f"png/{name}-{side}.png").read_bytes()
        assert deck.svg(name.lower(), side=side) == Path(f"svg/{name}-{side}.svg").read_text(
            "utf-8"
        )


@pytest.mark.parametrize(
    ("kind", "choices", "flags"),
    [
        ("shop", {}, []),
        ("images", {"dpi": 40}, ["--dpi", 40]),
        ("cut", {"format": "dxf", "corner_radius": 2}, ["--format", "dxf", "--corner-radius", 2]),
    ],
)
def test_an_export_is_the_commands_own(deck, cli, kind, choices, flags):
    before = deck.pdf()
    done = deck.export(kind, "api", **choices)
    cli("export", kind, *FEW, *flags, "-o", "cli")
    assert files_in("api") == files_in("cli")
    assert Path("api/deck.json") in done.files
    finish = json.loads(Path("api/deck.json").read_text())["look"]["finish"]
    assert (finish, deck.pdf()) == ("light" if kind == "cut" else "bold", before)


def test_a_mistaken_export(deck):
    with pytest.raises(DeckgenError, match="Did you mean 'shop'"):
        deck.export("shops")
    with pytest.raises(DeckgenError, match="Did you mean 'dpi'"):
        deck.export("images", dip=300)


def test_an_exports_choice_is_left_out_only_if_it_is_none(deck):
    with pytest.raises(DeckgenError, match="from 36 to 1200"):
        deck.export("images", dpi=0)
    done = deck.export("cut", format=None)
    assert ".svg" in {path.suffix for path in done.files}


def test_a_random_seed_is_chosen_once():
    deck = deckgen.deal(Options(count=2, seed="random"))
    exported = json.loads((deck.export("shop").folder / "deck.json").read_text())
    assert exported["seed"] == deck.save().seed == deck.seed


@pytest.mark.parametrize("name", ["worksheets", "slides"])
def test_a_handout_tells_the_seed_that_makes_it_again(name):
    make_handout, options = getattr(deckgen, name), Options(deck="tip", puzzles=1)
    first = make_handout(replace(options, seed="random"))
    (note,) = (note for note in first.notes if note.startswith("Chose the seed"))
    assert note in first.save().notes
    assert make_handout(replace(options, seed=note.fixes[0].value)).pdf() == first.pdf()


def test_a_loaded_deck_follows_its_record_and_then_the_options(make):
    first = make(deck="9-varied", paper="letter", colour="red=#f80", lang="de")
    deck = deckgen.load(first.pdf)
    assert (deck.pdf(), deck.colour_names["red"]) == (first.pdf.read_bytes(), "Orange")
    other = deckgen.load(first.built.deck_file, Options(paper="a4", only="3")).save("a.pdf")
    assert (other.cards, json.loads(other.deck_file.read_text())["printing"]["paper"]) == (1, "a4")


def test_a_notebook_shows_the_faces_and_the_seed_as_text():
    page = deckgen.deal(Options(deck="9-equal", count=14, seed="<b>"))._repr_html_()
    assert (page.count("<img"), "<b>" in page, "&lt;b&gt;" in page) == (12, False, True)


def test_worksheets_check_and_solve(cli, make):
    sheets = deckgen.worksheets(Options(deck="tip", copies=2))
    assert not list(Path().iterdir())
    cli("worksheet", "--deck", "tip", "--copies", 2, "-o", "a.pdf")
    assert sheets.pdf() == Path("a.pdf").read_bytes() == sheets.save().path.read_bytes()
    assert sheets.pages == len(texts("a.pdf"))
    checked = deckgen.check(str(make(count=5).pdf))
    assert (checked.legal, checked.fair, checked.cards) == (True, True, 5)
    play = deckgen.solve("Stop", [4, 5, 5], call=16)
    assert (eval(play.expression), play.cards) == (100, (4, 5, 5))
    assert not deckgen.solve("tip", [2, 4], target=8, difficulty="easy")
    with pytest.raises(DeckgenError, match="target"):
        deckgen.solve("tip", [1, 2], call=3)


def test_any_seed_beside_a_record_is_refused(make):
    first = make(count=2, seed="x")
    with pytest.raises(DeckgenError, match="the seed cannot change them"):
        make(from_file=first.pdf, seed="1")
    assert not make(from_file=first.pdf).built.notes


def test_messages_are_data(make):
    with pytest.raises(DeckgenError) as caught:
        make(margin=80)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, error.fixes[0][:2], "--" in error.cause) == (
        "margin",
        ("margin", "10mm"),
        False,
    )
    assert str(error) == str(caught.value)
    note = pickle.loads(pickle.dumps(make(deck="stop", count=3).built.notes))[0]
    assert (note.fixes[0].option, note.count("Warning")) == ("count", 1)


def test_messages_call_colours_what_the_pages_do(cli):
    flags = ["--colour", "red=#1f7a2c", "--colour", "yellow=#7a6a10", "--colour-name", "red=fern"]
    checked = cli("palette", "check", *flags, status=1)
    for said in (cli("build", "--count", 2, *flags).err, checked.out):
        assert re.search(r"fern and \w[\w ]* are [\d.]+ apart to (red|green)-blind eyes", said)
        assert not re.search("red and|deutan|protan", said)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.jpg", "a photo"),
        ("a.png", "a picture"),
        ("empty.json", "an empty file"),
        ("empty.pdf", "an empty file"),
        ("sheets.pdf", "a PDF of worksheets"),
        ("lining.pdf", "the calibration sheet"),
        ("deckgen.txt", "a settings, palette or text file"),
    ],
)
def test_a_file_that_is_no_record_is_named_as_what_it_is(cli, refused, name, kind):
    if name.startswith("a."):
        Image.new("RGB", (9, 9)).save(name)
    elif name == "sheets.pdf":
        cli("worksheet", "--deck", "tip", "-o", name)
    elif name == "lining.pdf":
        cli("calibrate", "-o", name)
    else:
        Path(name).write_text("" if "empty" in name else 'paper = "a4"')
    assert f"This is {kind}, which holds no record" in refused("build", "--from", name)


def test_loading_tells_its_progress(make):
    steps = []
    deckgen.load(make(count=2).pdf, progress=lambda *step: steps.append(step)).pdf()
    assert "Drawing" in {stage for stage, _, _ in steps}


def test_a_handout_is_saved_where_it_is_told_and_else_where_the_options_say():
    sheets = deckgen.worksheets(Options(deck="tip", output="usual.pdf"))
    assert sheets.save("sums.pdf").path == Path("sums.pdf")
    assert list(files_in(".")) == ["sums.pdf"]
    assert sheets.save().path == Path("usual.pdf")


def test_a_pictures_resolution_is_read_as_the_flag_is(deck):
    for dpi in (35, 1201):
        with pytest.raises(DeckgenError, match="from 36 to 1200"):
            deck.png("tip-01", dpi=dpi)
    assert deck.png("tip-01", dpi="36") == deck.png("tip-01", dpi=36)


def test_an_export_of_a_loaded_deck_keeps_the_records_finish(make):
    first = make(count=2, rules=False)
    deckgen.load(first.pdf, Options(rules=False)).export("images", "again", dpi=36)
    again = json.loads(Path("again/deck.json").read_text())
    assert again["look"]["finish"] == first.record["look"]["finish"] == "light"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'[red]\nname = "rose"\n', "a settings, palette or text file"),
        (b'<?xml version="1.0"?>\n<svg/>', "an SVG picture"),
        (b"<!doctype html>", "a web page or other markup"),
        (b"PK\x03\x04", "a zip archive or an Office document"),
        (b"OTTO\0\x0a", "a font"),
        (b"Dear printer,", "plain text"),
    ],
)
def test_a_file_that_is_no_record_is_known_by_its_content(data, kind):
    Path("deck.json").write_bytes(data)
    with pytest.raises(DeckgenError, match=f"This is {kind}, which holds no record"):
        deckgen.load("deck.json")


def test_a_fix_is_told_with_the_changes_that_go_with_it(make):
    built = make(count=2, layout="fronts", seed="random").built
    assert f"Add --layout backs --seed {built.seed}." in " ".join(built.advice)


@pytest.mark.slow
def test_decks_and_handouts_cross_to_another_process():
    options = Options(deck="9-equal,tip", count=2, seed="random", logo=ROOT / "docs/images/owl.svg")
    made = [deckgen.deal(options, progress=lambda *step: None), deckgen.worksheets(options)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        copies = list(pool.map(copy.copy, made))
    assert [each.pdf() for each in copies] == [each.pdf() for each in made]
    assert (copies[0], copies[0].notes) == (made[0], made[0].notes)


def test_a_pickled_deck_needs_its_files_no_more(make):
    Path("a.toml").write_text('red = "#aa0000"')
    deck = deckgen.load(make(count=2).pdf, Options(palette="a.toml"))
    pickled = pickle.dumps(deck)
    for path in (Path("a.toml"), *Path("output").iterdir()):
        path.unlink()
    assert pickle.loads(pickled).pdf() == deck.pdf()


@pytest.mark.parametrize("wrong", ["tip", {"deck": "tip"}, Options])
@pytest.mark.parametrize("name", ["deal", "build", "worksheets", "slides"])
def test_what_is_no_options_is_told_what_is_wanted(name, wrong):
    with pytest.raises(TypeError, match=r"Give deckgen\.Options"):
        getattr(deckgen, name)(wrong)


def test_a_side_must_be_named(deck):
    for draw in (deck.svg, deck.png):
        with pytest.raises(DeckgenError, match="Choose from: front, back"):
            draw("tip-01", side=None)


def test_cards_have_public_types(deck):
    assert set(map(type, deck.cards)) == {deckgen.PuzzleCard, deckgen.NumberCard}


def test_notes_about_one_save_do_not_reach_the_next(deck, make):
    make(count=1, output="a.pdf")
    kept = [any("Kept the" in note for note in deck.save("a.pdf").notes) for _ in range(2)]
    assert kept == [True, False]
