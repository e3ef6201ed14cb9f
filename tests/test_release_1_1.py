"""What release 1.1 dealt and saved, held against today's code."""

import json
import re
import shutil
from pathlib import Path

import numpy
import pytest

from deckgen.text.user_words import RETIRED_KEYS
from tests.support.pages import record_in, sides, texts
from tests.support.places import RELEASED_1_1 as RELEASED
from tests.support.releases import digest

DEALS = json.loads((RELEASED / "deals.json").read_text())


def named(deal):
    return str(deal["options"])


@pytest.mark.parametrize("deal", [deal for deal in DEALS if "each" not in deal], ids=named)
def test_a_seed_deals_the_same_cards_with_the_same_code(make, deal):
    record = make(**deal["options"], rules=False, tokens=0, layout="backs").record
    assert (digest(record["cards"]), record.get("code", "")) == (deal["cards"], deal["code"])


def old_and_new_backs(make, name):
    path = RELEASED / f"backs-{name}.pdf"
    again = make(from_file=path, layout="backs", tokens=0)
    first = again._replace(pdf=path, record=record_in(path))
    old, new = ([image for _, image in sides(made, "back", 12)] for made in (first, again))
    assert len(old) == 2
    return numpy.array(old, int), numpy.array(new, int)


@pytest.mark.parametrize("name", ["light", "bold", "clear", "pale", "ground", "photo"])
def test_a_replacement_number_card_has_the_same_back_pixel_for_pixel(make, name):
    old, new = old_and_new_backs(make, name)
    assert (old == new).all()


def test_a_back_with_an_svg_logo_differs_only_in_the_smoothing_of_its_edges(make):
    old, new = old_and_new_backs(make, "mark")
    assert numpy.abs(old - new).max() <= 16
    assert (old != new).any(axis=3).mean() < 0.005


@pytest.mark.parametrize("name", ["printed.pdf", "printed.json"])
def test_a_record_opens_whole(make, name):
    before = json.loads((RELEASED / "printed.json").read_text())
    made = make(from_file=RELEASED / name, rules=False, tokens=0)
    for key, value in before.items():
        if isinstance(value, dict):
            assert made.record[key].items() >= value.items()
        else:
            assert made.record[key] == value
    assert not [note for note in made.built.notes if "is ignored" in note]


def test_settings_build_what_they_did(cli):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    cli("build", "--config", "settings.toml", "-o", "again.pdf")
    before, now = (json.loads(Path(name).read_text()) for name in ("printed.json", "again.json"))
    for key, value in before.items():
        assert now[key].items() >= value.items() if isinstance(value, dict) else now[key] == value


def test_an_edition_opens_whole_with_every_line_in_use(cli):
    shutil.copytree(RELEASED / "edition", ".", dirs_exist_ok=True)
    cli("build", "--count", 4)
    for name in ("text.toml", "palette.toml"):
        used = re.sub(r'(?m)^# (?=[\w"-]+( \w+")? = |    "|\]$)', "", Path(name).read_text("utf-8"))
        Path(name).write_text(used.replace("Who spots", "Who sees"), "utf-8")
    cli("build", "--count", 4, "-o", "a.pdf")
    assert "Who sees the answer first?" in texts("a.pdf")[0]


def test_every_text_that_a_translator_could_give_is_still_printed(cli):
    own = ["--text", RELEASED / "every-text.toml"]
    commands = [
        "build --deck all --count 30 --box --answers --set B --seed 2 --symbols",
        "build --deck tip,stop --difficulty easy --layout fold --card round",
        "build --deck 9-equal --count 2 --arrangement scatter --layout fronts --marks none",
        "build --deck 9-equal --count 2 --palette black-and-white --answers --flip short",
        "build --deck 9-equal --count 2 --card round",
        "worksheet --deck all",
    ]
    printed = ""
    for command in commands:
        cli(*command.split(), *own, "-o", "a.pdf")
        printed += " ".join(texts("a.pdf"))
    lines = (RELEASED / "every-text.toml").read_text("utf-8").splitlines()
    missing = [
        line.partition(" = ")[0]
        for line in lines
        if not line.startswith(("colours.", "calibrate."))
        and not all(mark in printed for mark in re.findall(r"t\d+[a-z]?x", line))
    ]
    assert [key for key in missing if key not in RETIRED_KEYS] == ["name"]


@pytest.mark.parametrize("deal", [deal for deal in DEALS if "each" in deal], ids=named)
def test_a_set_that_repeated_patterns_changes_in_those_cards_alone(make, cli, deal):
    made = make(**deal["options"], rules=False, layout="backs")
    now = [digest(card)[:4] for card in made.record["cards"]]
    changed = sum(old != new for old, new in zip(deal["each"].split(), now, strict=True))
    # Where its pair of answers has no pattern left, a card trades an answer's place with another.
    assert deal["repeats"] <= changed <= deal["repeats"] * (2 if "count" in deal["options"] else 1)
    assert "all legal. The deal is fair" in cli("check", made.pdf).out
