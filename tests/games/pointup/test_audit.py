import pytest

from deckgen.core.sizes import ROUND, SQUARE
from deckgen.games.pointup.audit import audit, audit_face
from deckgen.games.pointup.cards import Answers, Circle, PuzzleCard
from deckgen.games.pointup.geometry import lay_out

COLOURS = ("red", "red", "red", "blue", "blue", "green", "green", "yellow", "purple")
TARGETS = (1, 2, 5, 0, 1, 8, 3, 6, 7)  # A ring, and the centre aimed at circle 1.
CARD = PuzzleCard(
    "9E-01",
    "9-equal",
    "two",
    tuple(Circle(colour, target, 1.0) for colour, target in zip(COLOURS, TARGETS, strict=True)),
    Answers(4, 1, "red"),
)


def changed(items, index, **values):
    return (*items[:index], items[index]._replace(**values), *items[index + 1 :])


def with_circle(index, **values):
    return CARD._replace(circles=changed(CARD.circles, index, **values))


@pytest.mark.parametrize("shape", [SQUARE, ROUND])
def test_a_legal_card_passes(shape):
    assert audit(CARD, shape) == []


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (with_circle(0, points_at=0), "not its neighbour"),
        (with_circle(0, points_at=2), "not its neighbour"),
        (with_circle(2, points_at=3), "not its neighbour"),
        (with_circle(0, points_at=5), "not its neighbour"),
        (with_circle(0, points_at=-1), "not its neighbour"),
        (with_circle(8, points_at=11), "not its neighbour"),
        (with_circle(0, points_at=4), "0 circles have no opening"),
        (with_circle(7, points_at=3), "2 circles have two openings"),
        (with_circle(3, points_at=1), "0 circles have two openings"),
        (with_circle(0, colour="pink"), "'pink'"),
        (with_circle(8, colour="red"), "4 of the 5 colours"),
        (with_circle(5, colour="blue"), "tie"),
        (with_circle(0, size=1.5), "size 1.5"),
        (with_circle(0, size=0.9), "differ in size"),
        (with_circle(0, size=0.1), "under 4 mm"),
        (with_circle(0, size=0.9)._replace(deck="9-varied"), "times its smallest"),
        (CARD._replace(circles=CARD.circles[:8]), "8 circles"),
        (CARD._replace(task="three"), "task"),
        (CARD._replace(answers=Answers(3, 1, "red")), "answer for none"),
        (CARD._replace(answers=Answers(4, 2, "red")), "answer for two"),
        (CARD._replace(answers=Answers(4, 1, "blue")), "answer for colour"),
    ],
)
def test_a_broken_card_is_rejected(card, reason):
    assert reason in "; ".join(audit(card, SQUARE))


FACE = lay_out(CARD, SQUARE)


def with_disc(index, **values):
    return FACE._replace(discs=changed(FACE.discs, index, **values))


@pytest.mark.parametrize(
    ("face", "reason"),
    [
        (with_disc(0, heading=180), "points off the card"),
        (with_disc(0, heading=45), "meets 4 first"),
        (with_disc(0, heading=8), "misses the centre"),
        (with_disc(4, x=-9, y=-13), "circle 0 should point at 1, but meets 4 first"),
        (with_disc(4, radius=10), "keep clear"),
        (with_disc(0, x=-21.2), "circle 0 is less than 3.2 mm inside"),
        (with_disc(0, x=-80), "circle 0 is less than 3.2 mm inside"),
        (with_disc(7, y=19.5), "runs into the label"),
        (FACE._replace(label=FACE.label._replace(bottom=30)), "label is less than"),
        (FACE._replace(opening=30), "30° wide"),
        (FACE._replace(opening=110), "110° wide"),
    ],
)
def test_a_broken_layout_is_rejected(face, reason):
    assert reason in "; ".join(audit_face(CARD, face, SQUARE))
