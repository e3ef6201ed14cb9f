"""Solves finished worksheets and slides, with none of the project's code."""

import re
from collections import Counter

import numpy
from scipy import ndimage

from tests.support.pages import letters, pixels, texts, where
from tests.support.player import find_circles, target_of

CALCULATION = r"([\d(][\d +−×÷()]+?) = (\d+)"


def face_boxes(image, least):
    """Of each face that is `least` pixels high, row by row."""
    frames, _ = ndimage.label(where(image, "#b4b7bf", 3), numpy.ones((3, 3)))
    boxes = [box for box in ndimage.find_objects(frames) if box[0].stop - box[0].start > least]
    rows = {
        box[0].start: min(
            other[0].start for other in boxes if abs(other[0].start - box[0].start) < least / 2
        )
        for box in boxes
    }
    return sorted(boxes, key=lambda box: (rows[box[0].start], box[1].start))


def faces_on(image, palette, least):
    """Each face's pixels, its circles and their targets."""
    for box in face_boxes(image, least):
        circles = find_circles(image[box], palette)
        yield image[box], circles, [target_of(circle, circles) for circle in circles]


def right_circles(question, circles, targets):
    if "most circles" in question:
        ((leader, _),) = Counter(circle.colour for circle in circles).most_common(1)
        return [circle for circle in circles if circle.colour == leader]
    hits = 0 if "no other" in question else 2
    (right,) = (circle for cell, circle in enumerate(circles) if targets.count(cell) == hits)
    return [right]


def puzzles_on(pdf, page, palette):
    """Each question of a sheet, with its pixels, its circles and the right ones."""
    questions = re.findall(r"no other|two others|most circles", texts(pdf)[page - 1])
    faces = faces_on(pixels(pdf, page, 8), palette, 8 * 41)
    for question, (image, circles, targets) in zip(questions, faces, strict=True):
        yield question, image, circles, right_circles(question, circles, targets)


def place_among(x, y, points):
    """Where a point lies in the box round all of them, from 0 to 1 each way."""
    low, high = numpy.min(points, axis=0), numpy.max(points, axis=0)
    return tuple((numpy.array((x, y)) - low) / (high - low))


def marks_on(image, per_mm=8):
    """Where the dark dot lies on each small map of grey dots, row by row."""
    grey = ndimage.binary_opening(where(image, "#d5d7dc", 1), numpy.ones((4, 4)))
    dark = ndimage.binary_opening(image.max(axis=2) < 70, numpy.ones((8, 8)))
    # A rule between two cells parts their maps.
    cells, _ = ndimage.label(
        ~ndimage.binary_opening(image.max(axis=2) < 215, numpy.ones((1, 12 * per_mm)))
        & ~ndimage.binary_opening(image.max(axis=2) < 215, numpy.ones((12 * per_mm, 1)))
    )
    for box in ndimage.find_objects(cells):
        if box[0].stop - box[0].start < 20 * per_mm and grey[box].any():
            (mark,), dots = (_centres(mask[box]) for mask in (dark, grey))
            yield place_among(*mark, [mark, *dots])


def _centres(mask):
    labels, count = ndimage.label(mask)
    return [(x, y) for y, x in ndimage.center_of_mass(mask, labels, range(1, count + 1))]


def hands_on(pdf, page, top, bottom, sizes):
    """The large numbers between two heights, in fours: a target or a call number, and a hand."""
    numbers = []
    for character, size, box in letters(pdf, page):
        if character.isdigit() and sizes[0] < size < sizes[1] and top < box[1] < bottom:
            if numbers and 0 < box[0] - numbers[-1][1] < 0.25 * size:
                character = numbers.pop()[0] + character
            numbers.append((character, box[0]))
    shown = [int(text) for text, _ in numbers]
    return [tuple(shown[start : start + 4]) for start in range(0, len(shown), 4)]


def require_right(calculation, result, shown, game, level):
    number, *hand = shown
    used = Counter(map(int, re.findall(r"\d+", calculation)))
    assert eval(calculation.translate(str.maketrans("−×÷", "-*/"))) == int(result)
    assert int(result) == (number if game == "tip" else 30 if level == "easy" else 100)
    assert used <= Counter(hand if game == "tip" else shown)
    assert game == "tip" or number in used
