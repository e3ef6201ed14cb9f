"""Tells the user how to print what was built."""

from collections.abc import Iterator

from deckgen.core.shapes import paper_title
from deckgen.core.shell import command_line
from deckgen.pipeline.compose import Booklet
from deckgen.pipeline.print_run import PrintRun


def printing_advice(booklet: Booklet, run: PrintRun) -> Iterator[str]:
    setup = booklet.setup
    turn = f"{setup.flip} edge"
    scale = f'on {paper_title(setup.paper)} paper at 100 % ("actual size")'
    yield (
        "; ".join(f"{part.capitalize()}: {_span(pages)}" for part, pages in booklet.parts.items())
        + "."
    )
    match setup.backing:
        case "duplex":
            yield f"Print on both sides, flip on {turn}, {scale}. Then cut."
            if setup.back_offset == (0, 0):
                yield "If the backs miss the fronts, run deckgen calibrate."
        case "fold":
            yield f"Print on one side {scale}. Fold along the dashed line, glue, then cut."
        case "fronts":
            flags = ["--layout", "backs"]
            if run.request.seed_was_chosen:
                flags += ["--seed", run.request.seed]
            yield f"Print on one side {scale}, and keep the card sheets in order."
            yield f"Then run the same command with {command_line(flags)}."
        case _:
            yield (
                f"Turn the card sheets over their {turn}, and load them so that sheet 1 "
                f"feeds first. Print on one side {scale}."
            )
            yield "Try one sheet first: the sheet numbers on its two sides must match."
    if setup.back_offset != (0, 0) and setup.backing in ("duplex", "backs"):
        yield offset_in_words(setup.back_offset)
    if "box" in booklet.parts:
        thickness = run.request.thickness
        yield f"The box assumes cards {thickness:g} mm thick; --thickness changes that."


def offset_in_words(offset: tuple[float, float]) -> str:
    right, down = offset
    across = f"{abs(right):g} mm {'left' if right < 0 else 'right'}"
    return f"The backs are moved {across} and {abs(down):g} mm {'up' if down < 0 else 'down'}."


def _span(pages: range) -> str:
    return f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}-{pages[-1]}"
