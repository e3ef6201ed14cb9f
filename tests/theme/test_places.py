"""The user's own art, in every place and with every fit."""

import re
import sys
from io import BytesIO
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageDraw, ImageOps

from deckgen.core.notes import Notes
from deckgen.options.parsers import PLACES
from deckgen.record.read import read_record
from tests.support.pages import cut_out, letters, pixels, sides, texts, where

COLOURS = {
    place: f"#{20 * number + 20:02x}10{230 - 20 * number:02x}"
    for number, place in enumerate(PLACES)
}
SMALL = {"count": 3, "rules": False, "tokens": 0}


def flat(place, size=(900, 1000)):
    Image.new("RGB", size, COLOURS[place]).save(f"{place}.png")
    return f"{place}={place}.png"


def framed(name="framed.png"):
    """Art at a poker card's size, with a red frame of 2 mm."""
    ImageOps.expand(Image.new("RGB", (702, 1002), "#ffffff"), 24, "#ff0000").save(name)
    return name


def box_pages(made):
    return [page for page, text in enumerate(texts(made.pdf), 1) if "glue the tab" in text]


@pytest.mark.slow
def test_every_place_reaches_the_pages_a_reprint_and_the_shop(make, cli):
    pictures = [flat(place) for place in PLACES if place != "back-stop"]
    made = make(deck="9-equal,tip,stop", count=3, tokens=4, box=True, picture=pictures)
    for card, image in sides(made, "back"):
        own = "back" if card["deck"] == "stop" else f"back-{card.get('task', 'tip')}"
        assert where(image[1:-1, 1:-1], COLOURS[own]).all()
    pages = [pixels(made.pdf, page, 2) for page in range(1, made.built.pages + 1)]
    for place in ("box-front", "box-back", "title"):
        assert all(
            where(pages[page - 1], COLOURS[place], 2).sum() > 200 for page in box_pages(made)
        )
    assert where(pages[0], COLOURS["title"], 2).any()
    assert sum(where(page, COLOURS["token"], 2).sum() for page in pages) > 8 * 38**2
    again = make(from_file=made.pdf, tokens=4, box=True, output="again.pdf")
    assert again.pdf.read_bytes() == made.pdf.read_bytes()
    assert "order 4" in cli("export", "shop", "--from", made.pdf, "--tokens", 4, "-o", "shop").out
    token = pixels("shop/tokens.pdf", 2)
    assert token.shape[0] == pytest.approx(6 * 26.35, abs=1)
    assert numpy.ptp(token[1:-1, 1:-1], axis=(0, 1)).max() < 3 and token[5, 5, 1] < 90


def test_art_for_one_task_keeps_off_its_neighbours_which_keep_their_emblems(make):
    plain = make(deck="9-equal", **SMALL, output="plain.pdf")
    made = make(deck="9-equal", **SMALL, picture=flat("back-two"))
    for (card, image), (_, usual) in zip(sides(made, "back"), sides(plain, "back"), strict=True):
        assert (image[1:-1, 1:-1] == usual[1:-1, 1:-1]).all() == (card["task"] != "two")


def test_back_picture_is_short_for_the_place_back(make):
    flat("back")
    short, long = (
        make(**SMALL, back_picture="back.png"),
        make(**SMALL, picture={"back": "back.png"}, output="b.pdf"),
    )
    assert short.pdf.read_bytes() == long.pdf.read_bytes()


def test_art_of_the_cards_size_keeps_its_frame_which_runs_on_into_the_bleed(make):
    options = {"deck": "tip", **SMALL, "back_picture": framed(), "bleed": "3mm"}
    assert "Add --fit back=card" in " ".join(make(**options).built.notes)
    made = make(**options, fit="card")
    assert "--fit" not in " ".join(made.built.notes)
    for each in (made, make(from_file=made.pdf, rules=False, tokens=0, fit="token=tile")):
        place = next(place for place in each.record["placements"] if place["side"] == "back")
        grown = {
            key: place[key] + by
            for key, by in (("x", -2.8), ("y", -2.8), ("width", 5.6), ("height", 5.6))
        }
        red = where(cut_out(pixels(each.pdf, place["page"], 10), place | grown, 10), "#ff0000", 30)
        assert red[:46].all() and red[-46:].all() and red[:, :46].all() and red[:, -46:].all()
        assert not red[51:-51, 51:-51].any()


@pytest.mark.parametrize(("fit", "is_whole"), [("back=card", True), ("back=cover", False)])
def test_a_places_own_fit_wins_over_that_for_all_places(make, fit, is_whole):
    made = make(deck="tip", **SMALL, back_picture=framed(), fit=["tile", fit])
    _, back = next(sides(made, "back", 10))
    red = where(back, "#ff0000", 30)
    assert red[3:17, 3:-3].all() == is_whole
    assert not red[25:-25, 25:-25].any()


def test_a_tile_is_repeated_at_a_fine_resolution(make):
    tile = Image.new("RGB", (100, 100), "#ffffff")
    ImageDraw.Draw(tile).rectangle((25, 25, 74, 74), "#0000ff")
    tile.save("tile.png")
    options = {"deck": "tip", **SMALL, "count": 8, "back_picture": "tile.png", "bleed": "2mm"}
    assert "add --fit back=tile" in " ".join(make(**options).built.notes)
    made = make(**options, fit="back=tile")
    assert "dpi" not in " ".join(made.built.notes)
    blue = where(next(sides(made, "back", 10))[1], "#0000ff", 60)
    starts = numpy.flatnonzero(numpy.diff(blue[len(blue) // 2].astype(int)) == 1)
    assert len(starts) >= 7 and numpy.allclose(numpy.diff(starts), 254 / 3, atol=2)


def test_settings_name_pictures_from_their_folder_and_flags_win_place_by_place(cli):
    Path("sub").mkdir()
    for place in ("back", "token"):
        Path(flat(place).partition("=")[2]).rename(f"sub/{place}.png")
    Path("sub/a.toml").write_text('[picture]\nback = "back.png"\ntoken = "token.png"\n')
    flags = ("--deck", "tip", "--config", "sub/a.toml", "--back-picture", framed(), "-o", "a.pdf")
    cli("build", *flags)
    files = read_record(Path("a.pdf"), Notes()).files
    assert {kind: each.name for kind, (each,) in files.items()} == {
        "back_picture": "framed.png",
        "token_picture": "sub/token.png",
    }


@pytest.mark.parametrize(
    "flags",
    [
        "--logo a.png --logo b.png",
        "--picture back=a.png --picture back=b.png",
        "--back-picture a.png --picture back=b.png",
        "--palette b.png --palette soft",
    ],
)
def test_of_two_files_the_one_that_is_used_is_named(cli, flags):
    ran = cli(
        "build",
        "--count",
        2,
        *flags.replace("a.png", framed("a.png")).replace("b.png", framed("b.png")).split(),
    )
    assert re.search("(b.png|soft) is used", ran.out + ran.err)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--picture a.png", "needs a place and a file"),
        ("--picture lid=a.png", "box-front"),
        ("--picture token=none.png", "Cannot read"),
        ("--fit title=tile", "takes no fit"),
        ("--fit stretch", "cover"),
    ],
)
def test_mistakes_are_explained(refused, flags, said):
    assert said in refused("build", *flags.split())


def test_a_picture_or_a_fit_that_has_no_effect_is_pointed_out(make):
    notes = " ".join(make(**SMALL, picture=flat("box-back"), fit="token=card").built.notes)
    assert "shows the picture for box-back" in notes and "token has no picture" in notes


def test_a_box_takes_its_sides_from_the_picture_on_its_front(make):
    Image.new("RGB", (900, 900), "#101840").save("night.png")
    made = make(deck="9-equal", **SMALL, box=True, picture="box-front=night.png")
    image = pixels(made.pdf, *box_pages(made), 4)
    assert not where(image, "#0f9fb0", 8).sum() > 1500  # Only the cards on its back have any.
    columns = numpy.flatnonzero(where(image, "#101840", 2).any(axis=0))
    assert numpy.ptp(columns) > 4 * 2 * 65


def test_the_picture_on_a_shops_box_runs_on_over_the_glue_fold(cli):
    flags = ("--deck", "9-equal", "--count", 3, "--box", "--picture", flat("box-front"))
    cli("export", "shop", *flags, "-o", "shop")
    image = pixels("shop/point-up-box.pdf", 1)
    row = image[len(image) // 2][None]
    last = numpy.flatnonzero(~where(row, "#ffffff"))[-1]
    assert numpy.ptp(row[:, last - 60 : last - 1], axis=1).max() < 6


def test_a_box_shows_the_art_of_its_own_games_backs_before_that_of_all_backs(make):
    made = make(deck="tip,stop", **SMALL, box=True, picture=[flat("back"), flat("back-tip")])
    for page, own in zip(box_pages(made), ("back-tip", "back"), strict=True):
        image = pixels(made.pdf, page, 2)
        assert where(image, COLOURS[own], 2).sum() > 4 * 60 * 50


def test_with_a_picture_for_its_title_a_box_still_names_its_game(make):
    made = make(deck="stop", **SMALL, box=True, picture=flat("title"))
    assert "Stop & Tip · 2 players" in texts(made.pdf)[-1]


def test_a_whole_panel_of_the_designers_has_no_words_on_it(make):
    options = {"deck": "9-equal", **SMALL, "box": True, "picture": flat("box-front")}
    assert "players" in texts(make(**options).pdf)[-1]
    assert "players" not in texts(make(**options, fit="card").pdf)[-1]


def test_the_logo_on_a_box_stands_in_the_band_below_the_cards(make):
    Image.new("RGB", (600, 300), "#ff00ff").save("logo.png")
    made = make(deck="9-equal", **SMALL, box=True, logo="logo.png")
    image = pixels(made.pdf, *box_pages(made), 4)
    rows, columns = numpy.nonzero(where(image, "#ff00ff"))
    assert where(
        image[rows.min() - 4 : rows.min() - 2, columns.min() : columns.max()], "#1b2547"
    ).all()


def test_a_title_has_two_colours_at_most_on_a_box(make):
    made = make(
        deck="tip", **SMALL, box=True, title="WWW", colour="back-tip=#e0b040", finish="bold"
    )
    (page,) = box_pages(made)
    image, inks = pixels(made.pdf, page, 12), set()
    for character, _, box in letters(made.pdf, page):
        if character == "W":
            left, top, right, bottom = (round(12 * edge) for edge in box)
            inks.add(where(image[top:bottom, left:right], "#1b2547").mean() > 0.3)
    assert inks == {True}


def test_with_a_title_each_games_rules_lead_with_its_name(make):
    pages = texts(make(deck="all", title="Owl Club").pdf)
    heads = [page.partition(" · ")[0] for page in pages[:6:2]]
    assert heads == ["Point Up Owl Club", "Tip Owl Club", "Stop Owl Club"]


@pytest.mark.parametrize("deck", ["point-up", "9-equal", "stop"])
def test_no_page_of_the_shops_leaflet_is_half_empty(cli, deck):
    cli("export", "shop", "--deck", deck, "--count", 12, "--box", "-o", "shop")
    (file,) = Path("shop").glob("*-rules.pdf")
    for page in range(1, len(texts(file)) + 1):
        ink = ~where(pixels(file, page, 2), "#ffffff", 20)[13:-19]
        assert numpy.ptp(numpy.flatnonzero(ink.any(axis=1))) > len(ink) / 2


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["jpg", "png"])
def test_a_phones_48_megapixels_are_taken_upright(make, ending):
    photo, exif = Image.new("RGB", (8064, 6048), "#0000ff"), Image.Exif()
    photo.paste("#ff0000", (0, 0, 4032, 6048))
    exif[0x0112] = 6  # The phone was held upright, so the left half is the top.
    photo.save(f"a.{ending}", exif=exif, compress_level=1)
    made = make(deck="tip", **SMALL, back_picture=f"a.{ending}")
    _, back = next(sides(made, "back", 2))
    assert where(back[5:80, 5:-5], "#ff0000").all() and where(back[100:-5, 5:-5], "#0000ff").all()


def test_a_jpeg_may_have_108_megapixels_but_not_much_more(make, refused):
    Image.new("L", (12000, 9000), 0x55).save("a.jpg")
    _, back = next(sides(make(deck="tip", **SMALL, back_picture="a.jpg"), "back", 2))
    assert where(back[2:20, 2:-2], "#555555").all()
    Image.new("L", (12000, 9300)).save("b.jpg")
    assert "110 for a JPEG" in refused("build", "--back-picture", "b.jpg")


def test_heic_opens_with_its_extra_and_is_named_without(make, refused, monkeypatch):
    import pillow_heif

    pillow_heif.from_pillow(Image.new("RGB", (64, 64), "#c02020")).save(file := BytesIO())
    Path("a.heic").write_bytes(file.getvalue())
    Path("b.heic").write_bytes(file.getvalue())
    _, back = next(sides(make(deck="tip", **SMALL, back_picture="a.heic"), "back", 1))
    assert where(back[2:-2, 2:-2], "#c02020").all()
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    for option in ("--back-picture", "--palette"):
        error = refused("build", option, "b.heic")
        assert all(word in error for word in ("HEIC", "JPEG", "extra heic"))


def test_the_template_for_a_box_prints_without_its_guides(cli, make):
    cli("init", "mine")
    made = make(deck="tip", **SMALL, box=True, picture="box-front=mine/box.svg")
    image = pixels(made.pdf, *box_pages(made), 8)
    assert where(image, "#f6e7c8", 2).sum() > 64 * 65 * 50
    assert not where(image, "#d6006d", 40).any()
