from deckgen.core.sizes import POKER
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import side_page
from deckgen.games.table import GAMES
from tests.support.pages import pixels
from tests.support.themes import theme_of


def pages(theme):
    sides = [side for game in GAMES for side in game.sample_sides(theme)]
    return [side_page(side, POKER, 0) for side in sides]


def test_two_themes_in_one_pdf_are_each_as_they_are_alone():
    first, second = pages(theme_of()), pages(theme_of(palette="dark", style="ring", symbols=True))
    together, alone = write_pdf(first + second), write_pdf(second)
    for number in range(1, len(first) + 1):
        later = pixels(together, len(first) + number, 2)
        assert (later == pixels(alone, number, 2)).all()
        assert (later != pixels(together, number, 2)).any()
