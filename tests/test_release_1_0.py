"""What release 1.0 dealt and saved, held against today's code."""

import json
from collections import Counter
from pathlib import Path

import pytest

import deckgen
from deckgen.core.notes import Notes
from deckgen.options.settings import read_settings
from tests.support.pages import sides, texts
from tests.support.places import RELEASED
from tests.support.player import assert_face_shows
from tests.support.releases import digest

DEALS = json.loads((RELEASED / "deals.json").read_text())


def faces(made):
    return [{key: card[key] for key in card if key != "task"} for card in made.record["cards"]]


@pytest.mark.parametrize(
    "deal", [deal for deal in DEALS if "each" not in deal], ids=lambda deal: str(deal["options"])
)
def test_a_seed_deals_the_same_cards(make, deal):
    made = make(**deal["options"], rules=False, tokens=0)
    assert digest(faces(made)) == deal["faces"]
    tasks = "".join(card.get("task", "-")[0] for card in made.record["cards"])
    before = Counter(deal["tasks"].replace("-", "")).values()
    was_uneven = bool(before) and max(before) - min(before) > 1
    changed = sum(old != new for old, new in zip(deal["tasks"], tasks, strict=True))
    assert changed <= (2 if was_uneven else 0)


def test_a_deal_that_repeated_a_pattern_changes_in_that_card_alone(make):
    (deal,) = (deal for deal in DEALS if "each" in deal)
    now = [digest(face)[:4] for face in faces(make(**deal["options"], rules=False))]
    assert sum(old != new for old, new in zip(deal["each"].split(), now, strict=True)) == 1


@pytest.mark.parametrize("name", ["deck-format-1.json", "printed.json"])
def test_a_deck_file_opens_whole(make, name):
    before = json.loads((RELEASED / name).read_text())
    made = make(from_file=RELEASED / name, paper="letter", layout="fold")
    assert all(made.record[key] == before[key] for key in ("seed", "cards", "palette"))
    assert made.record["look"].items() >= before["look"].items()
    assert not [note for note in made.built.notes if "is ignored" in note]
    for card, image in sides(made, "front", 10):
        if "circles" in card:
            assert_face_shows(card, image, before["palette"])


def test_a_replacement_number_card_has_the_same_back_pixel_for_pixel(make):
    again = make(from_file=RELEASED / "printed.json", rules=False, tokens=0)
    record = json.loads((RELEASED / "printed.json").read_text())
    first = again._replace(pdf=RELEASED / "printed.pdf", record=record)
    pairs = zip(sides(first, "back", 12), sides(again, "back", 12), strict=True)
    same = [(old == new).all() for (card, old), (_, new) in pairs if "number" in card]
    assert same == [True] * 6


@pytest.mark.parametrize(
    ("name", "colours", "red", "symbols"),
    [
        (
            "palette-format-1.toml",
            "e8590c ffe94d 4477cc 661188 55cca0 fffdf5 202020 "
            "203020 0f9fb1 ff8a2b fffffe 0f9fb2 e84130",
            "orange",
            True,
        ),
        (
            "saved-palette.toml",
            "de2516 feed35 4792f3 783cbb 7bd689 14161f f2f2f5 "
            "14161f 0f9fb0 ff8a2a ffffff 0f9fb0 e8412f",
            "red",
            False,
        ),
    ],
)
def test_a_palette_opens_whole(make, name, colours, red, symbols):
    record = make(count=2, rules=False, palette=RELEASED / name).record
    look = record["look"]
    found = (*record["palette"].values(), look["background"], look["ink"], *look["backs"].values())
    assert " ".join(value[1:] for value in found) == colours
    assert (look["names"]["red"], look["symbols"]) == (red, symbols)


def test_settings_open_whole(cli):
    path = RELEASED / "settings-format-1.toml"
    expected = {
        "deck": ("9-varied", "tip"),
        "seed": "2026",
        "count": 6,
        "difficulty": "easy",
        "only": ("9V-02", "TIP-01"),
        "card": "round:7cm",
        "palette": str(RELEASED / "palette-format-1.toml"),
        "colour": ("blue=#3f78d0",),
        "colour_name": ("blue=sky",),
        "style": "ring",
        "symbols": False,
        "lang": "hu",
        "title": "Családi játék",
        "paper": "letter",
        "layout": "duplex",
        "flip": "short",
        "back_offset": "1.5,-0.5",
        "bleed": "2mm",
        "margin": "6",
        "rules": True,
        "answers": True,
        "box": True,
        "thickness": "0.35mm",
        "tokens": 12,
        "output": str(RELEASED / "prints"),
    }
    assert read_settings(path, Notes()) == deckgen.Options(**expected)
    cli("build", "--config", path, "-o", "a.pdf")
    assert json.loads(Path("a.json").read_text())["cards"][0]["id"] == "9V-02"


@pytest.mark.parametrize(
    "flags",
    [
        "--deck 9-equal --card 45x45",
        "--deck tip --count 5 --paper a5 --margin 8",
        "--deck tip --count 1 --paper 140x216 --no-rules",
        "--deck 9-varied --count 5 --card 45x45 --paper 210x99",
    ],
)
def test_a_box_that_it_built_is_still_built(cli, flags):
    cli("build", "--box", *flags.split(), "-o", "a.pdf")
    assert any("glue" in page for page in texts("a.pdf"))
