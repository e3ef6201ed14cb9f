import json
from pathlib import Path

import numpy
import pytest
from PIL import Image

from tests.support.pages import ink_reaches, where
from tests.support.player import assert_face_shows, task_on


def record():
    return json.loads(Path("out/deck.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shop", "card", "size"),
    [
        ("makeplayingcards", "poker", (822, 1122)),
        ("makeplayingcards", "bridge", (747, 1122)),
        ("makeplayingcards", "square", (822, 822)),
        ("makeplayingcards", "round", (1122, 1122)),
        ("thegamecrafter", "mini", (600, 825)),
        ("thegamecrafter", "poker", (825, 1125)),
        ("thegamecrafter", "bridge", (750, 1125)),
        ("thegamecrafter", "square", (825, 825)),
        ("thegamecrafter", "round", (1125, 1125)),
    ],
)
def test_a_shops_images(cli, shop, card, size):
    cli(
        "export",
        "images",
        "--for",
        shop,
        "--card",
        card,
        "--deck",
        "16-varied",
        "--count",
        2,
        "-o",
        "out",
    )
    for number, saved in enumerate(record()["cards"], 1):
        names = [f"{saved['id']}[face].png", f"{saved['id']}[back].png"]
        if shop == "makeplayingcards":
            names = [f"{side}-00{number}-{saved['id']}.png" for side in ("front", "back")]
        face, back = (Image.open(Path("out", name)) for name in names)
        for image in (face, back):
            assert (image.size, round(image.info["dpi"][0])) == (size, 300)
            assert ink_reaches(numpy.array(image), 1) >= (72 if shop == "makeplayingcards" else 75)
        assert where(numpy.array(back)[[0, -1]], "#1b2547").all()
        assert_face_shows(saved, numpy.array(face), record()["palette"])
        assert task_on(numpy.array(back), record()["palette"]) == saved["task"]
    assert len(list(Path("out").glob("*.png"))) == 4
    assert Path("out/rules-and-tokens.pdf").exists()


def test_plain_images_from_a_saved_deck(cli, make):
    made = make(deck="tip", count=1)
    cli("export", "images", "--from", made.built.deck_file, "--dpi", 100)
    assert Image.open("output/tip-1-card-reprint-images/TIP-01-front.png").size == (250, 350)


@pytest.mark.slow
def test_tabletop_ids_lead_to_the_right_pictures(cli):
    cli(
        "export",
        "tts",
        "--deck",
        "16-equal",
        "--count",
        73,
        "--base-url",
        "https://example.org/a/",
        "-o",
        "out",
    )
    deck, rules = json.loads(Path("out/16-equal-saved-object.json").read_text())["ObjectStates"]
    cards = {card["id"]: card for card in record()["cards"]}
    assert deck["Name"] == "DeckCustom"
    assert rules["CustomPDF"]["PDFUrl"] == "https://example.org/a/rules-and-tokens.pdf"
    assert deck["DeckIDs"] == [*range(100, 170), *range(200, 203)]
    pictures = {path.name: numpy.array(Image.open(path)) for path in Path("out").glob("*.png")}
    assert max(max(picture.shape) for picture in pictures.values()) <= 4096
    for card_id, entry in zip(deck["DeckIDs"], deck["ContainedObjects"], strict=True):
        number, slot = divmod(card_id, 100)
        sheet = deck["CustomDeck"][str(number)]
        assert (entry["CardID"], entry["CustomDeck"]) == (card_id, {str(number): sheet})
        assert (sheet["UniqueBack"], sheet["BackIsHidden"], sheet["Type"]) == (True, True, 0)
        row, column = divmod(slot, sheet["NumWidth"])
        face, back = (
            numpy.hsplit(
                numpy.vsplit(
                    pictures[url.removeprefix("https://example.org/a/")], sheet["NumHeight"]
                )[row],
                sheet["NumWidth"],
            )[column]
            for url in (sheet["FaceURL"], sheet["BackURL"])
        )
        card = cards.pop(entry["Nickname"])
        assert_face_shows(card, face, record()["palette"])
        assert task_on(back, record()["palette"]) == card["task"]
    assert not cards


def test_tabletop_round_cards_and_local_files(cli):
    cli(
        "export",
        "tts",
        "--deck",
        "9-equal",
        "--deck",
        "tip",
        "--count",
        2,
        "--card",
        "round",
        "-o",
        "out",
    )
    *decks, _, bag = json.loads(Path("out/9-equal+tip-saved-object.json").read_text())[
        "ObjectStates"
    ]
    assert [deck["DeckIDs"] for deck in decks] == [[100, 101], [200, 201]]
    sheet = decks[1]["CustomDeck"]["2"]
    assert sheet["Type"] == 4
    assert len(bag["ContainedObjects"]) == 40
    for address in (sheet["FaceURL"], bag["ContainedObjects"][0]["CustomImage"]["ImageURL"]):
        assert Path(address.removeprefix("file://")).is_file()


def test_the_advice_names_the_shops_product(cli):
    said = cli("export", "images", "--for", "makeplayingcards", "--count", 2).out
    assert "2.5 in square cards, which take up to 240" in said


def test_other_cards_get_a_new_address_since_the_tabletop_caches_pictures(cli):
    def address(seed):
        flags = ("--deck", "9-equal", "--count", 2, "--seed", seed, "--no-rules")
        cli("export", "tts", *flags, "-o", "out")
        (deck,) = json.loads(Path("out/9-equal-saved-object.json").read_text())["ObjectStates"]
        return deck["CustomDeck"]["1"]["FaceURL"]

    assert address("spring") == address("spring") != address("autumn")


def test_the_numbers_run_on_from_one_game_to_the_next(cli):
    flags = ("--deck", "9-equal,tip", "--count", 2, "--no-rules", "--tokens", 0)
    cli("export", "images", "--for", "makeplayingcards", *flags, "-o", "out")
    assert sorted(path.stem for path in Path("out").glob("*.png")) == [
        f"{side}-{card}"
        for side in ("back", "front")
        for card in ("001-9E-01", "002-9E-02", "003-TIP-01", "004-TIP-02")
    ]
