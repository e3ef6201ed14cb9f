"""The colours of the three task backs, which players must tell apart at a glance.

They are corrected after the palette is complete, since Tip's and Stop's backs follow from the
uncorrected ones, and must stay as they were released.
"""

from collections.abc import Iterator
from itertools import combinations, product

from deckgen.core.colours import BLACK, SLOTS, WHITE, contrast, legible
from deckgen.core.i18n import _, pgettext
from deckgen.core.notes import Alternative, Note, WarningNote
from deckgen.palette.completion import AMPLE_DISTANCE, shades_of
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names
from deckgen.palette.vision import WEAK, distance, least_distance, lightness_chroma_hue
from deckgen.theme.theme import Theme

_EMBLEM_CONTRAST, _DARK_CONTRAST = 1.9, 4.5  # Against the emblem's field.
_SPARE_DARKS = ("#1c1c1c", "#404040", "#666666", "#0b2a5c", "#4d2a0c", "#0c4530", "#5c0c34", BLACK)
_SPARE_EMBLEMS = ("#0f9fb0", "#ff8a2a")
_OTHER_HUE = 60  # Degrees. Two backs that are nearer leave the rest of the palette unused.
_NEW_COLOUR_COST = 20  # In CIEDE2000, for a colour that the palette does not have yet.


def emblem_colours(task: str, theme: Theme) -> tuple[str, str, str]:
    """Return the colours of an emblem's field, of its rim and circles, and of its details."""
    palette, task_colour = theme.palette, theme.palette[f"back-{task}"]
    field = task_colour if task == "colour" else WHITE
    preferred = palette["back-majority" if task == "colour" else "back-dark"]
    dark = legible(field, preferred, theme.page_ink, ratio=_DARK_CONTRAST)
    if task == "colour":
        return field, dark, dark
    return field, legible(field, task_colour, dark, ratio=_EMBLEM_CONTRAST), dark


def set_apart(completed: Palette, given: Palette) -> Palette:
    """Choose `back-majority`, and replace a derived task colour that is like another.

    `back-majority` colours the circles on the back that asks for the most frequent colour.
    """
    palette = completed.with_fallbacks({"back-majority": completed.colours["back-dark"]})
    if palette.monochrome or _has_built_in_colours(palette):
        return palette
    if "back-majority" not in completed.colours:
        palette = palette.recoloured({"back-majority": _majority_colour(palette)})
    return palette.recoloured(_corrections(palette, given))


def _has_built_in_colours(palette: Palette) -> bool:
    """Return whether its five and its task colours are built in, so the tests vouch for them."""
    roles = (*SLOTS, "back-none", "back-two", "back-majority")
    wanted = {role: palette[role] for role in roles}.items()
    return any(wanted <= built_in(name).colours.items() for name in built_in_names())


def _majority_colour(palette: Palette) -> str:
    """Return the palette's dark colour, or else another that is unlike all of the five."""
    enough, darks = WEAK + 2, (palette["back-dark"], *_SPARE_DARKS)

    def score(colour: str) -> float:
        apart = (least_distance(colour, other) for other in palette.slot_colours.values())
        return min(enough, *apart) if contrast(colour, WHITE) >= _DARK_CONTRAST else 0

    return next((each for each in darks if score(each) == enough), "") or max(darks, key=score)


def _corrections(palette: Palette, given: Palette) -> dict[str, str]:
    """Return the least change to the derived colours of `none` and `two` that sets them apart.

    Where the palette has other hues, they also differ in hue.
    """
    five, roles = palette.slot_colours.values(), ("back-none", "back-two")
    current = tuple(palette[role] for role in roles)

    def candidates(role: str) -> list[str]:
        if role in given.colours:
            return [palette[role]]
        every = (palette[role], *five, *shades_of(five), *_SPARE_EMBLEMS)
        return [each for each in every if contrast(each, WHITE) >= _EMBLEM_CONTRAST]

    def apart(pair: tuple[str, ...]) -> float:
        others = combinations((*pair, palette["back-majority"]), 2)
        return min(AMPLE_DISTANCE, *(least_distance(*each) for each in others))

    def change(pair: tuple[str, ...]) -> float:
        new_colours = sum(each not in (*five, *current) for each in pair)
        return sum(map(distance, pair, current)) + _NEW_COLOUR_COST * new_colours

    def has_range(pair: tuple[str, ...]) -> bool:
        new = set(pair) - set(current)
        is_taken = pair[0] in new and distance(pair[0], palette["back-tip"]) < WEAK
        return _differ_in_hue(*pair) and new.isdisjoint(_SPARE_EMBLEMS) and not is_taken

    pairs = list(product(*map(candidates, roles)))
    if (
        current in pairs and apart(current) >= AMPLE_DISTANCE and has_range(current)
    ):  # Most often so.
        return {}
    best = max(pairs, key=lambda pair: (apart(pair), has_range(pair), -change(pair)))
    return {role: each for role, each in zip(roles, best, strict=True) if each != palette[role]}


def _differ_in_hue(one: str, other: str) -> bool:
    (chroma, hue), (other_chroma, other_hue) = (
        lightness_chroma_hue(each)[1:] for each in (one, other)
    )
    return min(chroma, other_chroma) > 0.04 and _OTHER_HUE < abs(hue - other_hue) < 360 - _OTHER_HUE


def alike_backs_notes(theme: Theme) -> Iterator[Note]:
    if theme.palette.monochrome:
        return
    names = {
        "none": pgettext("task", "none"),
        "two": pgettext("task", "two"),
        "colour": pgettext("task", "colour"),
    }
    colours = {task: emblem_colours(task, theme)[1] for task in names}
    for one, other in combinations(colours, 2):
        if least_distance(colours[one], colours[other]) < WEAK:
            cause = _(
                "the backs for the tasks {one} and {other} are much the same colour to some eyes. "
                "Give back-{one} a stronger one.",
                one=names[one],
                other=names[other],
            )
            yield WarningNote(cause, Alternative("palette", kind="another"))
            return
