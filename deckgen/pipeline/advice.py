"""Tells the user how to print what was built."""

from collections.abc import Iterator

from deckgen.core.fixes import Fix, Run
from deckgen.core.lengths import offset_in_words
from deckgen.core.notes import Note, Remark
from deckgen.core.shapes import paper_title
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.print_run import PrintRun
from deckgen.press.imposition import PageSetup


def printing_advice(booklet: Booklet, run: PrintRun, both_files: bool = False) -> Iterator[Note]:
    """With `both_files`, a user who feeds the paper by hand has the backs at hand already."""
    setup = booklet.setup
    scale = _scale(setup)
    yield (
        "; ".join(f"{part.capitalize()}: {_span(pages)}" for part, pages in booklet.parts.items())
        + "."
    )
    if setup.backing == "fronts" and both_files:
        yield (
            f"Try one sheet of plain paper. Print page {booklet.parts['cards'].start} of the "
            f"fronts, turn it over its {setup.flip} edge, load it again, and print page 1 of the "
            "backs. Both sides must say sheet 1, the same way up."
        )
        yield _lining_up(setup)
    if first := booklet.plain_from:
        card, plain = _span(range(1, first)), _span(range(first, len(booklet.pages) + 1))
        yield f"Use card stock for {card}, and plain paper for {plain}."
    match setup.backing:
        case "duplex":
            yield f"Print on both sides, flip on {setup.flip} edge, {scale}. Then cut."
            yield _lining_up(setup)
        case "fold":
            yield f"Print on one side {scale}. Fold along the dashed line, glue, then cut."
        case "fronts":
            yield f"Print the fronts on one side {scale}, and keep the card sheets in order."
            if both_files:
                yield from _second_pass(setup)
            else:
                chosen = run.request.seed_was_chosen
                seed = (Fix("seed", run.request.deal.seed),) if chosen else ()
                yield Remark("Then keep all else the same, and", Fix("layout", "backs", also=seed))
        case _:
            yield "Try one sheet first: the sheet numbers on its two sides must match."
            yield _lining_up(setup)
            yield from _second_pass(setup)
    if "box" in booklet.parts:
        thickness = run.request.thickness
        yield Remark(
            f"The box assumes cards {thickness:g} mm thick. If yours are not,",
            Fix("thickness", kind="another"),
        )


def _lining_up(setup: PageSetup) -> Note:
    if setup.back_offset == (0, 0):
        return Remark("If the backs miss the fronts,", Run("calibrate"))
    return offset_in_words(setup.back_offset)


def _second_pass(setup: PageSetup) -> Iterator[str]:
    yield (
        f"Turn the card sheets over their {setup.flip} edge, and load them so that sheet 1 "
        "feeds first."
    )
    yield f"Print the backs on one side {_scale(setup)}. Then cut."


def _scale(setup: PageSetup) -> str:
    return f'on {paper_title(setup.paper)} paper at 100 % ("actual size")'


def _span(pages: range) -> str:
    return f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}-{pages[-1]}"
