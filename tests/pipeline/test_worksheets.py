"""Worksheets, with their answers checked from the finished PDF."""

import re
from collections import Counter

import pytest
from scipy import ndimage

from deckgen.games.pointup.cards import TASKS
from deckgen.palette.completion import five
from deckgen.palette.native import built_in
from deckgen.theme.words import languages
from tests.support.pages import letters, overlapping_words, pixels, texts, where
from tests.support.player import find_circles, target_of


@pytest.mark.parametrize(
    "flags", [("--deck", "9-equal"), ("--arrangement", "scatter", "--paper", "letter")]
)
def test_puzzle_sheets(cli, flags):
    ran = cli("worksheet", "--copies", 3, *flags, "-o", "a.pdf")
    assert "3 worksheets, and the answers from page 4" in ran.out
    pages = texts("a.pdf")
    assert len(pages) == 4
    assert all("Name:" in page and page.count("Answer:") == 6 for page in pages[:3])
    key = re.findall(r"\d\) (\w+),", pages[3])
    palette, answers, seen = five(built_in("default")), [], set()
    for page in (1, 2, 3):
        image = pixels("a.pdf", page, 10)
        frames, _ = ndimage.label(where(image, "#b4b7bf", 3))
        faces = [box for box in ndimage.find_objects(frames) if box[0].stop - box[0].start > 400]
        for box, task in zip(
            sorted(faces, key=lambda box: (box[0].start // 200, box[1].start)),
            TASKS * 2,
            strict=True,
        ):
            circles = find_circles(image[box], palette)
            targets = [target_of(circle, circles) for circle in circles]
            by_hits = {targets.count(index): circle.colour for index, circle in enumerate(circles)}
            ((leader, _),) = Counter(circle.colour for circle in circles).most_common(1)
            answers.append({"none": by_hits[0], "two": by_hits[2], "colour": leader}[task])
            seen.add(
                str(
                    [
                        (circle.colour, target)
                        for circle, target in zip(circles, targets, strict=True)
                    ]
                )
            )
    assert (answers, len(seen)) == (key, 18)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("game", ["tip", "stop"])
def test_sums(cli, game, level):
    cli("worksheet", "--deck", game, "--copies", 5, "--difficulty", level, "-o", "a.pdf")
    pages = texts("a.pdf")
    key = re.findall(r"\d\) ([\d +−×÷()]+?) = (\d+)", " ".join(pages[5:]))
    assert len(key) == 40
    sheets = set()
    for page in range(5):
        # A card's large numeral is the only text of that size.
        digits = [
            (character, box)
            for character, size, box in letters("a.pdf", page + 1)
            if 20 < size < 28 and box[1] > 35
        ]
        numbers = []
        for character, box in digits:
            if numbers and 0 < box[0] - numbers[-1][1] < 6:
                numbers[-1] = (numbers[-1][0] + character, box[0])
            else:
                numbers.append((character, box[0]))
        shown, sizes = [int(text) for text, _ in numbers], []
        sheets.add(tuple(shown))
        for place, (calculation, result) in enumerate(key[8 * page :][:8]):
            number, *hand = shown[4 * place :][:4]
            used = Counter(map(int, re.findall(r"\d+", calculation)))
            assert eval(calculation.translate(str.maketrans("−×÷", "-*/"))) == int(result)
            assert int(result) == (number if game == "tip" else 30 if level == "easy" else 100)
            assert used <= Counter(hand if game == "tip" else [number, *hand])
            assert game == "tip" or number in used
            assert level != "easy" or not set("×÷") & set(calculation)
            sizes.append(used.total())
        assert sizes == sorted(sizes)
    assert len(sheets) == 5


@pytest.mark.parametrize("language", languages())
def test_every_language_fits_a5(cli, language):
    cli(
        "worksheet",
        "--deck",
        "all",
        "--copies",
        2,
        "--lang",
        language,
        "--paper",
        "a5",
        "-o",
        "a.pdf",
    )
    assert overlapping_words("a.pdf") == []
    assert ("Answer" in " ".join(texts("a.pdf"))) == (language == "en")
