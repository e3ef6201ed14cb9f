"""What to tell the user about printing a booklet."""

from collections.abc import Iterator

from deckgen.core.i18n import N_, _, pgettext
from deckgen.core.notes import Alternative, CommandFix, Fix, Note, Notice
from deckgen.core.sizes import offset_in_words, paper_title
from deckgen.options.fields import write_ranges
from deckgen.pipeline.booklet import Booklet
from deckgen.press.imposition import PageSetup

_PART_NAMES = {
    "rules": N_("Rules"),
    "cards": N_("Cards"),
    "box": N_("Box"),
    "answers": N_("Answers"),
    "leaflet": N_("Leaflet"),
}


def printing_advice(booklet: Booklet, both_files: bool = False) -> Iterator[Note]:
    """Yield how to print. With `both_files`, a user who feeds by hand already has the backs."""
    request, setup = booklet.request, booklet.request.setup
    paper, edge = paper_title(setup.paper), edge_word(setup)

    def offer_letter(how: str) -> Note:
        if both_files or request.given.paper or request.record:
            return how
        return Notice(" ".join((how, _("Is your paper US Letter?"))), Fix("paper", "letter"))

    spans = [f"{_(_PART_NAMES[part])}: {_span(pages)}" for part, pages in booklet.parts.items()]
    if tokens := booklet.token_pages:
        spans.append(_("of these, tokens are optional: {pages}", pages=write_ranges(tokens)))
    yield f"{'; '.join(spans)}."
    if setup.layout == "fronts" and both_files:
        yield _(
            "Try one sheet of plain paper. "
            "Print page {number} of the fronts, turn it over its {edge} edge, load it again, "
            "and print page 1 of the backs. Both sides must say sheet 1, the same way up.",
            number=booklet.parts["cards"].start,
            edge=edge,
        )
        yield _alignment_note(setup)
    if setup.layout != "backs":
        yield _stock_advice(booklet)
    match setup.layout:
        case "duplex":
            how = _(
                "Print on both sides, flip on {edge} edge, "
                'on {paper} paper at 100 % ("actual size"). Then cut.',
                edge=edge,
                paper=paper,
            )
            yield offer_letter(how)
            yield _alignment_note(setup)
        case "fold":
            how = _(
                'Print on one side on {paper} paper at 100 % ("actual size"). '
                "Fold along the dashed line with the pictures outwards, glue, then cut.",
                paper=paper,
            )
            yield offer_letter(how)
        case "fronts":
            how = _(
                'Print the fronts on one side on {paper} paper at 100 % ("actual size"), '
                "and keep the card sheets in order: {pages}. Only these go back in.",
                paper=paper,
                pages=_span(booklet.parts["cards"]),
            )
            yield offer_letter(how)
            if both_files:
                yield from _second_pass_advice(setup)
            else:
                chosen = request.options.seed != request.deal.seed and not request.record
                seed = (Fix("seed", request.deal.seed),) if chosen else ()
                cause = _("Then print the backs, and keep all else the same.")
                yield Notice(cause, Fix("layout", "backs", also=seed))
        case _:
            yield _("Try one sheet first: the sheet numbers on its two sides must match.")
            yield _alignment_note(setup)
            yield from _second_pass_advice(setup)
    if "box" in booklet.parts:
        thickness = request.options.thickness
        yield Notice(
            _("The box assumes cards {mm:g} mm thick. Check that yours are.", mm=thickness),
            Alternative("thickness", kind="another"),
        )


def _stock_advice(booklet: Booklet) -> str:
    if not (first := booklet.plain_from):
        return _("Use card stock.")
    return _(
        "Use card stock for {card_pages}, and plain paper for {plain_pages}.",
        card_pages=_span(range(1, first)),
        plain_pages=_span(range(first, len(booklet.pages) + 1)),
    )


def _alignment_note(setup: PageSetup) -> Note:
    if setup.back_offset == (0, 0):
        return Notice(_("On some printers, the backs miss the fronts."), CommandFix("calibrate"))
    return offset_in_words(setup.back_offset)


def _second_pass_advice(setup: PageSetup) -> Iterator[str]:
    yield _(
        "Turn the card sheets over their {edge} edge, and load them so that sheet 1 feeds first.",
        edge=edge_word(setup),
    )
    yield _(
        'Print the backs on one side on {paper} paper at 100 % ("actual size"). Then cut.',
        paper=paper_title(setup.paper),
    )


def edge_word(setup: PageSetup) -> str:
    """Name the edge that the sheet turns over, in a message."""
    return pgettext("edge", "long") if setup.flip == "long" else pgettext("edge", "short")


def _span(pages: range) -> str:
    if len(pages) == 1:
        return _("page {number}", number=pages[0])
    return _("pages {first}-{last}", first=pages[0], last=pages[-1])
