import copy
import json
import random
import unicodedata
from pathlib import Path

import pytest

from deckgen.cli import run
from tests.support.pages import texts
from tests.support.places import RELEASED

DECK = RELEASED / "deck-format-1.json"


def saved(edit=lambda document: None):
    document = json.loads(DECK.read_text())
    edit(document)
    Path("deck.json").write_text(json.dumps(document))
    return document


def test_the_smallest_deck_file_opens(make):
    Path("deck.json").write_text(
        '{"format": 1, "cards": [{"id": "x-1", "deck": "tip", "number": 3}]}'
    )
    assert make(from_file="deck.json").record["cards"] == [
        {"id": "X-1", "deck": "tip", "number": 3}
    ]


def test_a_reprint_equals_the_first_print(make):
    first = make(
        deck="16-varied", seed="x", palette="dark", card="round", style="ring", symbols=True
    )
    assert make(from_file=first.built.deck_file).pdf.read_bytes() == first.pdf.read_bytes()


def test_lost_cards_alone(make):
    whole = make(deck="all")
    again = make(from_file=whole.built.deck_file, only="16v-7,9e-12")
    cards = {card["id"]: card for card in whole.record["cards"]}
    assert again.record["cards"] == [cards["16V-07"], cards["9E-12"]]
    assert again.built.pages == 2
    assert "16V-07" in texts(again.pdf)[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(cli, encoding):
    Path("deck.json").write_text(DECK.read_text(), encoding, newline="\r\n")
    Path("deckgen.toml").write_text(
        'From = "deck.json"\nback_offset = [1, -2]\ntitle = "Grün"\n', encoding, newline="\r\n"
    )
    ran = cli("build", "-o", "a.pdf")
    assert "Using the settings in deckgen.toml" in ran.out
    assert "Grün" in texts("a.pdf")[0]
    assert json.loads(Path("a.json").read_text())["cards"] == saved()["cards"]


def test_settings_do_not_restyle_a_replacement_card(cli):
    before = saved()
    Path("deckgen.toml").write_text('palette = "soft"\ncard = "bridge"')
    cli("build", "--from", "deck.json", "--only", "9e-01", "-o", "a.pdf")
    assert json.loads(Path("a.json").read_text())["look"].items() >= before["look"].items()


@pytest.mark.parametrize(
    ("key", "change", "words"),
    [("look", {"card": "12.4x12.4"}, "too small"), ("palette", {"red": "#4477cc"}, "look alike")],
)
def test_check_refuses_what_a_reprint_would(refused, key, change, words):
    saved(lambda document: document[key].update(change))
    assert words in refused("check", "deck.json")


def test_settings_from_a_mac_or_a_web_page(cli):
    clean = 'format = 1\ncount = 1\nseed = "ő"\ntitle = "é"\ncolour-name = "red=vörös"'
    pasted = unicodedata.normalize("NFD", clean).replace(" =", "\N{NO-BREAK SPACE}=")
    for name, text in (("clean", clean), ("pasted", pasted.replace("= 1", '= "1"'))):
        Path("deckgen.toml").write_text(text, encoding="utf-8")
        cli("build", "-o", f"{name}.pdf")
    assert Path("clean.pdf").read_bytes() == Path("pasted.pdf").read_bytes()


def test_check_names_each_illegal_card(cli, refused):
    saved()
    assert "all legal. The deal is fair" in cli("check", "deck.json").out

    def edit(document):
        document["cards"][0]["circles"][0]["points_at"] = 8
        document["cards"][-1]["number"] = 13

    cards = saved(edit)["cards"]
    ran = cli("check", "deck.json", "--json", status=1)
    assert [each["id"] for each in json.loads(ran.out)["illegal"]] == [
        cards[0]["id"],
        cards[-1]["id"],
    ]
    assert "9E-01 is illegal: circle 0 points at 8" in cli("check", "deck.json", status=1).out
    assert "9E-01 failed the audit" in refused("build", "--from", "deck.json")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DECK.read_text()[:900], "cut off"),
        ("[" * 100_000, "nested too deeply"),
        ('{"cards": []}', '"format" is missing'),
        ('{"format": 3}', "Upgrade deckgen"),
        ('{"format": 1, "cards": []}', "holds 0 cards"),
        ('{"format": 1, "format": 1}', "twice"),
        ('{"format": 1, "cards": [{"id": "../a", "deck": "tip", "number": 1}]}', "malformed"),
        ('{"format": 1, "cards": [{"id": "A", "deck": "tip", "number": true}]}', "whole number"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_deck_files(refused, text, words):
    Path("deck.json").write_text(text)
    assert words in refused("check", "deck.json")
    assert words in refused("build", "--from", "deck.json")


def test_a_deck_file_past_the_limit(cli):
    with Path("deck.json").open("wb") as file:
        file.truncate(64_000_001)
    assert "limit of 64 MB" in cli("check", "deck.json", status=2).err


@pytest.mark.slow
def test_any_edit_to_a_deck_file_gets_an_answer():
    rng, original, statuses = random.Random(1), saved(), set()
    for _ in range(300):
        document = holder = copy.deepcopy(original)
        while True:
            key = rng.choice(
                [key for key in holder if key != "placements"]
                if isinstance(holder, dict)
                else range(len(holder))
            )
            if not isinstance(holder[key], dict | list) or rng.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = rng.choice(
            [
                None,
                True,
                -1,
                0,
                1e308,
                10**400,
                float("nan"),
                "",
                "x",
                "1x1",
                [],
                [[]],
                {},
                {"a": 1},
            ]
        )
        Path("deck.json").write_text(json.dumps(document))
        statuses.add(run(["check", "deck.json"]))
    assert statuses == {0, 1, 2}


def test_a_palette_flag_sets_aside_the_colours_and_names_of_the_settings(cli):
    build = ("build", "--count", 2, "--palette", "soft", "-o")
    cli(*build, "plain.pdf")
    Path("deckgen.toml").write_text('colour = "red=#ff8800"\ncolour-name = "red=mango"')
    cli(*build, "a.pdf")
    assert Path("a.json").read_bytes() == Path("plain.json").read_bytes()


def test_flags_win_over_settings(cli):
    Path("deckgen.toml").write_text(
        'deck = "tip"\ncount = 2\nno-rules = true\ncolour = { red = "#c12", blue = "#47c" }'
    )
    cli("build", "--deck", "9-equal", "--rules", "--color", "red=b00", "-o", "a.pdf")
    record = json.loads(Path("a.json").read_text())
    assert [card["id"] for card in record["cards"]] == ["9E-01", "9E-02"]
    assert (record["palette"]["red"], record["palette"]["blue"]) == ("#bb0000", "#4477cc")
    assert record["placements"][0]["page"] == 3
    cli("build", "--from", "a.json")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\nback-ofset = "1,1"', "line 2: Unknown key 'back-ofset'. Did you mean 'back-offset'"),
        ("bleed = nan", "not a length"),
        ("count = 1.5", "whole number"),
        ("paper = a4", "Not valid TOML"),
        ("box = 'maybe'", "true or false"),
        ("seed = { a = 1 }", "not text"),
    ],
)
def test_bad_settings(refused, text, words):
    Path("deckgen.toml").write_text(text)
    assert words in refused("build")


@pytest.mark.parametrize("what", ["spread of tasks", "patterns that repeat, turned or mirrored"])
def test_check_sees_decks_that_are_fair_alone_but_not_together(cli, make, what):
    record = make(deck="9-equal,9-varied", count=1, rules=False).record
    equal, varied = record["cards"]
    if "tasks" in what:
        varied["task"] = equal["task"]
    else:
        for circle, other in zip(varied["circles"], equal["circles"], strict=True):
            circle["points_at"] = other["points_at"]
        varied["answers"] |= {task: equal["answers"][task] for task in ("none", "two")}
    Path("deck.json").write_text(json.dumps(record))
    answer = json.loads(cli("check", "deck.json", "--json").out)
    unfair = [
        (deck, tally["what"])
        for deck, tallies in answer["fairness"].items()
        for tally in tallies
        if not tally["fair"]
    ]
    assert (answer["legal"], answer["fair"], unfair) == (True, False, [("point-up", what)])
    assert "The deal is not fair" in cli("check", "deck.json").out
