"""Options drawn at random, all together: each draw builds, or is refused with a fix that works."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

import deckgen
from deckgen.core.colours import SLOTS
from deckgen.options.table import OPTIONS
from deckgen.palette.check import check
from tests.support.fonts import made_font
from tests.support.pages import letters, texts
from tests.support.palettes import read_palette
from tests.support.pictures import ell
from tests.support.places import ROOT

ANNIVERSARY = "Grandma and Grandpa's 50th Anniversary"
WORDS = "Donaudampfschifffahrtsgesellschaft is a long word, and this is a long text. " * 13
CHOICES = {
    "deck": ["9-equal", "16-varied", "tip", "stop", "all", "9-varied,stop", "4-equal"],
    "seed": ["2", "long " * 30, "ő猫"],
    "difficulty": ["easy", "hard", "expert"],
    "arrangement": ["scatter"],
    "set": ["B", "A-B"],
    "card": ["45x45", "38x38", "30x30", "round:45", "mini", "tarot", "round", "120x40", "150x200"],
    "palette": ["dark", "black-and-white", "soft"],
    "colour": ["back-ground=#302010"],
    "colour_name": ["red=" + "W" * 20],
    "style": ["ring"],
    "finish": ["bold"],
    "symbols": [True],
    "lang": ["de", "hu"],
    "title": [ANNIVERSARY, "W" * 60, "A"],
    "font": ["wide.ttf"],
    "heading_font": ["wide.ttf"],
    "logo": [ROOT / "docs" / "images" / "owl.svg", "tall.png"],
    "back_picture": ["tall.png"],
    "ids": [False],
    "text": ["long.toml"],
    "paper": ["letter", "a5", "a3", "100x150", "63.5x88.9", "50x300"],
    "layout": ["fold", "fronts", "backs"],
    "flip": ["short"],
    "marks": ["edges", "lines", "none", "silhouette"],
    "back_offset": ["-3,2", "1.5,-0.5", "9,-12"],
    "bleed": ["3mm", "20mm"],
    "margin": ["0", "12mm", "40mm"],
    "rules": [False],
    "answers": [True],
    "thickness": ["0.05", "3"],
    "sleeves": ["66x91", "40x40"],
    "tokens": [0, 30],
    "large_print": [True],
    "picture": [
        "box-front=tall.png",
        "title=tall.png",
        ["back-two=tall.png", "token=tall.png", "box-back=tall.png"],
    ],
    "fit": ["card", "tile"],
    "figure": ["fish", "monster", "ladybird", ROOT / "docs" / "images" / "mouse.svg"],
    "facing": ["left"],
}
# What a user might try, where a fix gives the kind of value but no example.
GUESSES = {("paper", "a larger"): "a3", ("deck", "another"): "9-equal"}
MOST_FAULTS = 5


@pytest.fixture
def own_files():
    made_font("wide.ttf", stretch=1.4)
    ell().resize((200, 900)).save("tall.png")
    Path("long.toml").write_text(
        f'[printing]\ncut = "{WORDS}"\n[rules]\ncontents = "{WORDS[:90]}"\n'
        + "".join(
            f'[{game}]\ntagline = "{WORDS}"\nfacts = "{WORDS[:200]}"\n'
            for game in ("point-up", "tip", "stop")
        )
    )


def drawn(seed):
    rng = random.Random(seed)
    options = {name: rng.choice(values) for name, values in CHOICES.items()}
    options = {name: value for name, value in options.items() if rng.random() < 0.4}
    return {"count": rng.choice((1, 3, 9)), "box": rng.random() < 0.8, **options}


def write_playable_palette(seed):
    """Pale on a dark ground, dark on a pale one, or any. Half of them name every other colour."""
    rng = random.Random(seed)
    kinds = [((216, 255), "#111111"), ((0, 70), "#fdf6e3"), ((0, 255), "#808080")]
    levels, ground = kinds[seed % 3]

    def lines(*keys):
        colours = (bytes(rng.randint(*levels) for _ in "rgb") for _ in keys)
        return "".join(
            f'{key} = "#{each.hex()}"\n' for key, each in zip(keys, colours, strict=True)
        )

    while True:
        text = f'background = "{ground}"\n{lines(*SLOTS)}'
        if not check(read_palette(text.encode(), "a.toml").palette).faults:
            break
    if seed % 2:
        text += f"{lines('ink')}[backs]\n{lines('dark', 'none', 'two', 'colour', 'tip', 'stop')}"
    Path("random.toml").write_text(text)


def with_fix(options, fix):
    changes = {each.option: each.value for each in (fix, *fix.also)}
    if fix.kind and fix.value is None:
        changes[fix.option] = GUESSES[fix.option, fix.kind]
    return options | changes


def built_in_the_end(options, rng):
    """A draw may have several faults, but no fix may lead to the same refusal again."""
    met = []
    for _ in range(MOST_FAULTS + 1):
        try:
            return deckgen.build(deckgen.Options(**options, output="a.pdf"))
        except deckgen.DeckgenError as error:
            assert error.option in options, (error, options)
            assert error.fixes, (error, options)
            assert error.cause not in met, (error, options)
            met.append(error.cause)
            fix = rng.choice(error.fixes)
            assert fix.option.replace("_", "-") in str(error)
            options = with_fix(options, fix)
    raise AssertionError(met)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_any_options_build_or_are_refused_with_a_fix_that_works(own_files, seed):
    built = built_in_the_end(drawn(seed), random.Random(seed))
    assert len(texts(built.pdf)) == built.pages


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(18))
def test_any_playable_palette_builds_with_any_options(own_files, seed):
    write_playable_palette(seed)
    options = drawn(100 + seed) | {"palette": "random.toml", "set": "B", "box": True}
    built = built_in_the_end(options, random.Random(seed))
    assert len(texts(built.pdf)) == built.pages


@pytest.mark.parametrize("command", ["build", "export shop"])
def test_a_box_without_the_rules_says_that_it_has_no_leaflet(cli, command):
    flags = (*command.split(), "--deck", "tip", "--count", 8, "--box")
    assert "no leaflet. Add --rules." in cli(*flags, "--no-rules").out
    assert "no leaflet" not in cli(*flags).out


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_how_python_adds_floats():
    """Python 3.12 changed `sum`, so no float may pass through it, except in pairs."""
    script = """
import builtins, sys
import deckgen

def strict_sum(numbers, start=0, plain=sum):
    numbers = list(numbers)
    if sys._getframe(1).f_globals["__name__"].startswith("deckgen"):
        assert len(numbers) < 3 or not any(isinstance(each, float) for each in numbers)
    return plain(numbers, start)

builtins.sum = strict_sum
colours = "#c12 #fd2 #47c #618 #5c8 cmyk(30 20.5 60 10)"
options = deckgen.Options(deck="all", count=21, box=True, answers=True, lang="hu", palette=colours)
deckgen.check(deckgen.build(options).pdf)
deckgen.worksheets(options).pdf()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_option_is_drawn():
    left = {"count", "box", "from_file", "only", "output"}
    left |= {"copies", "class_list", "rows", "puzzles", "self_check"}  # No build takes these.
    left |= {"name_column", "level_column", "task", "operations", "two_sided"}
    assert set(OPTIONS) == set(CHOICES) | left


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "9-equal", "card": "45x45"},
        {"logo": ROOT / "docs" / "images" / "owl.svg", "title": ANNIVERSARY, "count": 9},
    ],
    ids=str,
)
def test_a_tight_leaflet_is_set_anew(make, options):
    made = make(**options, box=True)
    leaflet = " ".join(page for page in texts(made.pdf) if "leaflet for the box" in page)
    assert all(words in leaflet for words in ("Every circle points", "Abfalter", "Spare cards"))


def test_a_leaflet_that_cannot_be_set_is_left_out_with_a_warning(make):
    made = make(deck="9-equal", card="30x30", box=True)
    assert "Warning: the leaflet for Point Up's box does not fit" in " ".join(made.built.notes)
    assert "glue" in texts(made.pdf)[-1]


@pytest.mark.parametrize("offset", ["-3,2", "3,-2", "0,-6", "-6,0"])
@pytest.mark.parametrize(("deck", "paper"), [("9-equal", "a4"), ("tip", "letter"), ("tip", "a5")])
def test_no_letter_leaves_the_paper_with_an_offset_and_no_margin(make, offset, deck, paper):
    made = make(
        deck=deck, count=9, margin=0, back_offset=offset, paper=paper, rules=False, tokens=0
    )
    width, height = {"a4": (210, 297), "letter": (215.9, 279.4), "a5": (148, 210)}[paper]
    boxes = [box for *_, box in letters(made.pdf, 2)]
    assert all(
        0 < left < right < width and 0 < top < end < height for left, top, right, end in boxes
    )
    if offset == "-3,2" and paper == "a4":
        assert all(words in texts(made.pdf)[1] for words in ("100 mm", "backs"))


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_what_was_drawn_before():
    script = """
import sys
import deckgen
from deckgen.draw import paths
from deckgen.core.sizes import SQUARE
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page

def draw(pen):
    zero = float(sys.argv[1])
    with pen.at(zero, zero, zero):
        pen.paint(paths.line((zero, zero), (1, 1)), "#000000")

sys.stdout.buffer.write(write_pdf([Page(SQUARE, draw)]))
sys.stdout.buffer.write(deckgen.build(deckgen.Options(count=4)).pdf.read_bytes())
"""
    plus, minus = (
        subprocess.run([sys.executable, "-c", script, zero], capture_output=True, check=True).stdout
        for zero in ("0.0", "-0.0")
    )
    assert plus == minus
