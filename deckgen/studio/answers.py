"""What the studio answers, as plain data. Nothing here knows of requests or responses."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.commands import views
from deckgen.commands.handout import Handout
from deckgen.commands.palette import chosen_palette, judge_palette, palette_in, whole_palette
from deckgen.commands.preview import Preview
from deckgen.commands.slides import slides
from deckgen.commands.worksheets import worksheets
from deckgen.core.batching import batches
from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError, choose
from deckgen.core.notes import Caution
from deckgen.options.table import Options
from deckgen.palette import vision
from deckgen.studio.address import Query, as_options, changed, checked_options, step_of
from deckgen.studio.command import command_for
from deckgen.studio.products import CARDS, LOST, SLIDES, WORKSHEETS
from deckgen.studio.state import Job, Workshop
from deckgen.studio.understanding import readable_options
from deckgen.studio.wording import in_page_words

_CARDS_TO_A_PAGE = 30
_NO_PICTURES: dict[str, Any] = {"pictures": [], "step": 0, "steps": 1}


def made(job: Job) -> Preview | Handout:
    product, options, uploads = job
    if product is WORKSHEETS:
        return worksheets(options, uploads)
    if product is SLIDES:
        return slides(options, uploads)
    if product is LOST and not uploads.record:
        raise DeckgenError("Give the PDF that you printed, or its deck file.", "from_file")
    return Preview(options, uploads)


def preview(workshop: Workshop, query: Query) -> dict[str, Any]:
    """A page asks for the pictures first, since all that is told may take longer to work out."""
    job, part = workshop.job(query), query.get("part")
    answer: dict[str, Any] = {"seed": job.options.seed}
    if job.product is LOST:
        if not job.uploads.record:
            return {**answer, **_NO_PICTURES}
        if part != "told":
            answer |= cards_to_choose(job, step_of(query))
        if part == "pictures" or not job.options.only:
            return answer
    result = made(job)
    if part != "told" and job.product is not LOST:
        answer |= _pictures(result, query)
    # Worksheets and slides are dealt by now, and would have to be dealt again.
    if part != "pictures" or isinstance(result, Handout):
        answer |= _told(workshop, result) | {"command": command_for(workshop, job)}
    return answer


def cards_to_choose(job: Job, step: int) -> dict[str, Any]:
    """One page of a record's cards."""
    deck = Preview(replace(job.options, only=()), job.uploads)
    ids = deck.ids
    groups = list(batches(ids, _CARDS_TO_A_PAGE))
    step %= len(groups)
    return {
        "pictures": deck.thumbnails(groups[step]),
        "step": step,
        "steps": len(groups),
        "jumps": [f"{group[0]} to {group[-1]}" for group in groups],
        "among": len(ids),
    }


def _pictures(result: Preview | Handout, query: Query) -> dict[str, Any]:
    seen, step = choose("vision", query.get("vision", "normal"), vision.VIEWS), step_of(query)
    if isinstance(result, Handout):
        return views.of_handout(result, step, seen)
    return result.view(choose("view", query.get("view", "faces"), CARDS.views), step, seen)


def _told(workshop: Workshop, result: Preview | Handout) -> dict[str, Any]:
    """What the command would say. The first line of the advice tells what is on which page."""
    notes = [*workshop.follower.current.warnings, *result.notes]
    said = {
        "advice": list(map(in_page_words, result.advice)),
        "notes": [in_page_words(note) for note in notes if not isinstance(note, Caution)],
        "warnings": [in_page_words(note) for note in notes if isinstance(note, Caution)],
    }
    if isinstance(result, Handout):
        return {**said, "pages": result.pages, "summary": plural(result.pages, "page")}
    cards, palette = len(result.ids), result.palette
    return {
        **said,
        "summary": f"{plural(cards, 'card')}, on {plural(result.sheets, 'sheet')} of paper",
        "cards": cards,
        "sheets": result.sheets,
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
    }


def verdict(workshop: Workshop, query: Query) -> dict[str, Any]:
    options = checked_options(workshop.values(query))
    return judge_palette(options, workshop.followed_palette).record()


def followed(workshop: Workshop) -> dict[str, Any]:
    follower = workshop.follower
    _, source, _, fault, version, _ = follower.current
    return {
        "instance": workshop.instance,
        "edition": follower.edition,
        "version": version,
        "fault": fault,
        "files": [Path(path).name for path in follower.paths],
        "source": source,
        "palette": workshop.followed_text,
    }


def imported_palette(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    """What the file brings, playable or not, so that it can be mended on the page."""
    options = readable_options(workshop, changed(query, colour_name=None))
    usual = workshop.followed_palette
    background = whole_palette(options, usual)["background"]
    brought, _, notes = palette_in(data, query.get("name", "")[-100:], background)
    # A name that the palette underneath gave to a colour must not pass to its successor.
    named = chosen_palette(options, usual).palette.names
    if stale := (named.keys() & brought.colours.keys()) - brought.names.keys():
        fresh = whole_palette(Options(**as_options(brought))).names
        brought = brought.renamed({slot: fresh[slot] for slot in fresh if slot in stale})
    return {"options": as_options(brought), "note": " ".join(notes)}
