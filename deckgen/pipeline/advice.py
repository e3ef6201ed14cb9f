"""Tells the user how to print what was built."""

from collections.abc import Iterator

from deckgen.core.fixes import Fix, Run
from deckgen.core.notes import Note, Remark
from deckgen.core.shapes import paper_title
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.print_run import PrintRun
from deckgen.press.imposition import PageSetup


def printing_advice(booklet: Booklet, run: PrintRun) -> Iterator[Note]:
    setup = booklet.setup
    scale = _scale(setup)
    yield (
        "; ".join(f"{part.capitalize()}: {_span(pages)}" for part, pages in booklet.parts.items())
        + "."
    )
    if first := booklet.plain_from:
        card, plain = _span(range(1, first)), _span(range(first, len(booklet.pages) + 1))
        yield f"Use card stock for {card}, and plain paper for {plain}."
    match setup.backing:
        case "duplex":
            yield f"Print on both sides, flip on {setup.flip} edge, {scale}. Then cut."
            if setup.back_offset == (0, 0):
                yield Remark("If the backs miss the fronts,", Run("calibrate"))
        case "fold":
            yield f"Print on one side {scale}. Fold along the dashed line, glue, then cut."
        case "fronts":
            seed = (Fix("seed", run.request.deal.seed),) if run.request.seed_was_chosen else ()
            yield f"Print on one side {scale}, and keep the card sheets in order."
            yield Remark("Then keep all else the same, and", Fix("layout", "backs", also=seed))
        case _:
            yield from backs_advice(setup)
    if setup.back_offset != (0, 0) and setup.backing in ("duplex", "backs"):
        yield offset_in_words(setup.back_offset)
    if "box" in booklet.parts:
        thickness = run.request.thickness
        yield Remark(
            f"The box assumes cards {thickness:g} mm thick. If yours are not,",
            Fix("thickness", kind="another"),
        )


def backs_advice(setup: PageSetup) -> Iterator[str]:
    yield (
        f"Turn the card sheets over their {setup.flip} edge, and load them so that sheet 1 "
        f"feeds first. Print the backs on one side {_scale(setup)}."
    )
    yield "Try one sheet first: the sheet numbers on its two sides must match."


def _scale(setup: PageSetup) -> str:
    return f'on {paper_title(setup.paper)} paper at 100 % ("actual size")'


def offset_in_words(offset: tuple[float, float]) -> str:
    right, down = offset
    across = f"{abs(right):g} mm {'left' if right < 0 else 'right'}"
    return f"The backs are moved {across} and {abs(down):g} mm {'up' if down < 0 else 'down'}."


def _span(pages: range) -> str:
    return f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}-{pages[-1]}"
