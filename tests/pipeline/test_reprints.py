"""A printed deck can be printed again, from its PDF, its deck file or a sheet's caption."""

import base64
import json
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pypdf
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, StreamObject

from tests.support.pages import texts
from tests.support.places import RELEASED

PRINTING = {
    "paper": "letter",
    "layout": "fronts",
    "flip": "short",
    "back_offset": "1.5,-0.5",
    "bleed": "2mm",
    "margin": "6mm",
    "marks": "lines",
    "lang": "de",
}


def test_the_pdf_alone_is_enough(make, cli):
    first = make(deck="9-varied", seed="x", card="44x44", **PRINTING)
    assert first.pdf.read_bytes().startswith(b"%PDF-1.7")
    assert pypdf.PdfReader(first.pdf).attachments["deck.json"] == [
        first.built.deck_file.read_bytes()
    ]
    assert first.record["printing"] == PRINTING
    first.built.deck_file.unlink()
    assert make(from_file=first.pdf).pdf.read_bytes() == first.pdf.read_bytes()
    pypdf.PdfWriter(clone_from=first.pdf).write("saved again")
    assert "10 cards, all legal" in cli("check", "saved again").out


def test_flags_and_settings_win_over_the_record(make, cli):
    first = make(deck="9-varied", **PRINTING)
    Path("deckgen.toml").write_text('back-offset = "0,0"')
    ran = cli("build", "--from", first.pdf, "--paper", "a4", "-o", "a.pdf")
    printing = json.loads(Path("a.json").read_text())["printing"]
    assert printing == PRINTING | {"paper": "a4", "back_offset": "0,0"}
    assert "kept from the first print: language de, layout fronts, flip short" in ran.out
    assert make(from_file=first.pdf, lang="en").record["printing"] == PRINTING | {"lang": "en"}


def test_a_reprint_from_the_backs_starts_with_the_fronts(make):
    again = make(from_file=make(deck="9-varied", layout="backs").pdf, only="3")
    assert [each["side"] for each in again.record["placements"]] == ["front"]
    assert "--layout backs" in again.built.advice[-1]


def test_an_older_pdf_points_to_its_deck_file(refused):
    assert "printed.json" in refused("build", "--from", RELEASED / "printed.pdf")
    Path("cut off.pdf").write_bytes(b"%PDF-1.7 and no more")
    assert "cut off.json" in refused("check", "cut off.pdf")


def repack(path, pack, filters, **parameters):
    """Save the PDF as a.pdf, with its record packed in another way."""
    pdf = pypdf.PdfWriter(clone_from=path)
    (attachment,) = pdf.attachment_list
    stream = attachment.pdf_object["/EF"]["/F"]
    StreamObject.set_data(stream, pack(attachment.content))
    stream[NameObject("/Filter")] = ArrayObject(NameObject(f"/{name}Decode") for name in filters)
    if parameters:
        numbers = {NameObject(f"/{key}"): NumberObject(each) for key, each in parameters.items()}
        stream[NameObject("/DecodeParms")] = ArrayObject([DictionaryObject(numbers)])
    pdf.write("a.pdf")


@pytest.mark.parametrize(("size", "words"), [(70, "limit of 64 MB"), (80, "holds no record")])
def test_a_record_that_unpacks_past_the_limit(make, refused, size, words):
    repack(make(count=2).pdf, lambda _: zlib.compress(bytes(size * 1_000_000), 1), ["Flate"])
    assert words in refused("check", "a.pdf")


def test_a_damaged_record_is_neither_read_nor_replaced(make, refused):
    def damage(record):
        return zlib.compress(record, 0).replace(b'"spring"', b'"sprint"')

    repack(make(count=2, seed="spring").pdf, damage, ["Flate"])
    assert "holds no record" in refused("check", "a.pdf")
    assert "so it stays" in refused("build", "--count", 2, "-o", "a.pdf")


def test_a_flaw_in_a_pdf_is_read_past_in_silence(make):
    data = make(count=2).pdf.read_bytes()
    Path("a.pdf").write_bytes(re.sub(rb"startxref\s+\d+", b"startxref\n99", data))
    ran = subprocess.run([sys.executable, "-m", "deckgen", "check", "a.pdf"], capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize(
    "options",
    [
        {"seed": "hard"},
        {"difficulty": "hard", "count": 17},
        {"deck": "point-up,9-equal", "count": 7, "seed": "Zoë's 7th"},
        {"deck": "16-varied", "seed": "long " * 17 + "long", "paper": "a5", "only": "4"},
    ],
    ids=str,
)
def test_any_sheets_caption_deals_the_cards_again(make, options):
    first = make(**options, rules=False)
    caption = (
        r"(\S+) · seed “?(.*?)”? · (?:count (\d+) · )?difficulty (\w+) · (?:code \w+ · )?sheet"
    )
    ((deck, seed, count, level),) = {re.search(caption, page).groups() for page in texts(first.pdf)}
    again = make(deck=deck, seed=seed, count=count, difficulty=level, output="again", rules=False)
    assert all(card in again.record["cards"] for card in first.record["cards"])


@pytest.mark.parametrize(
    ("only", "numbers"),
    [
        ("16v-03..16v-05", [3, 4, 5]),
        ("16V-9 .. 11, 2", [9, 10, 11, 2]),
        ("5..3,4", [3, 4, 5]),
        (7, [7]),
    ],
)
def test_ranges_and_bare_numbers(make, only, numbers):
    cards = make(deck="16-varied", only=only).record["cards"]
    assert [card["id"] for card in cards] == [f"16V-{number:02}" for number in numbers]


def test_a_misspelt_key_gets_a_warning(make, cli):
    text = make(count=2).built.deck_file.read_text()
    Path("a.json").write_text(text.replace('"palette"', '"pallete"').replace('"style"', '"stile"'))
    for command in (("check",), ("build", "--from")):
        ran = cli(*command, "a.json")
        assert "'pallete' is ignored. Did you mean 'palette'?" in ran.err
        assert "'stile' is ignored. Did you mean 'style'?" in ran.err


def test_a_replacement_card_gets_no_box_or_tokens_from_the_settings(cli):
    Path("deckgen.toml").write_text('deck = "tip"\nbox = true\nsleeves = "66x91"\ntokens = 200\n')
    assert "1 card, 2 pages, 1 sheet of paper" in cli("build", "--only", "7").out
    assert "Box: page" in cli("build", "--only", "7", "--box").out


def test_an_id_with_set_as_letter(make, refused):
    options = {"deck": "9-varied", "count": 3, "rules": False}
    both = make(**options, set="A-B").pdf
    for source in (both, make(**options).pdf):
        cards = make(from_file=source, only="a-9v-01,a-9v-2..a-9v-3").record["cards"]
        assert [card["id"] for card in cards] == ["9V-01", "9V-02", "9V-03"]
    assert "Did you mean 9V-0" in refused("build", "--from", both, "--only", "a-9v-04")
    assert "Did you mean B-9V-0" in refused("build", "--from", both, "--only", "b-9v-04")
    assert "no set C" in refused("build", "--from", both, "--only", "c-9v-01")


@pytest.mark.parametrize("table", ["backs", "names", "cmyk"])
def test_a_colour_that_a_later_release_adds_gets_a_warning(make, table):
    first = make(count=2, rules=False, colour="back-tip=#123456")
    record = json.loads(first.built.deck_file.read_text())
    record["look"].setdefault(table, {})["snap"] = "#ff0000"
    record["palette"]["orange"] = "#ff8800"
    Path("later.json").write_text(json.dumps(record))
    again = make(from_file="later.json", rules=False)
    assert all(f"'{key}' is ignored" in " ".join(again.built.notes) for key in ("snap", "orange"))
    assert again.record["look"] == first.record["look"]


@pytest.mark.parametrize(
    "filters", [[], ["ASCIIHex"], ["ASCIIHex", "Flate"], ["ASCII85", "Flate"], ["Flate", "Flate"]]
)
def test_a_record_is_found_however_another_program_packed_it(make, cli, filters):
    packers = {
        "ASCIIHex": lambda data: data.hex().encode() + b">",
        "ASCII85": lambda data: base64.a85encode(data) + b"~>",
        "Flate": zlib.compress,
    }

    def pack(data):
        for name in reversed(filters):
            data = packers[name](data)
        return data

    repack(make(count=2).pdf, pack, filters)
    assert "2 cards, all legal" in cli("check", "a.pdf").out


def test_a_record_is_found_when_it_was_packed_with_a_predictor(make, cli):
    first = make(count=2, rules=False)
    size = first.built.deck_file.stat().st_size
    # One row, which begins with its kind of prediction.
    repack(
        first.pdf, lambda data: zlib.compress(b"\0" + data), ["Flate"], Predictor=10, Columns=size
    )
    assert "2 cards, all legal" in cli("check", "a.pdf").out
