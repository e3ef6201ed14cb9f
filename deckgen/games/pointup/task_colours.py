"""The colours of the three task backs, which players must tell apart at a glance.

They are corrected after the palette is complete, since Tip's and Stop's backs follow from the
uncorrected ones, and must stay as they were released. The modules that need coloraide are imported
late, because a built-in palette does without them.
"""

from collections.abc import Iterator
from itertools import combinations, product

from deckgen.core.colours import BLACK, WHITE, contrast, legible
from deckgen.core.notes import Alternative, Note, WarningNote
from deckgen.palette.completion import AMPLE_DISTANCE, shades_of
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names
from deckgen.theme.theme import Theme

_EMBLEM_CONTRAST, _DARK_CONTRAST = 1.9, 4.5  # Against the emblem's field.
_SPARE_DARKS = ("#1c1c1c", "#404040", "#666666", "#0b2a5c", "#4d2a0c", "#0c4530", "#5c0c34", BLACK)
_SPARE_EMBLEMS = ("#0f9fb0", "#ff8a2a")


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
    """Choose the majority's colour, and replace a derived task colour that is like another."""
    has_majority = "back-majority" in completed.colours
    palette = completed.with_fallbacks({"back-majority": completed.colours["back-dark"]})
    roles = {role: palette[role] for role in ("back-none", "back-two", "back-majority")}
    if palette.monochrome or _is_built_in(palette, roles):
        return palette
    if not has_majority:
        palette = palette.recoloured({"back-majority": _majority_colour(palette)})
    return palette.recoloured(_task_colours(palette, given))


def _is_built_in(palette: Palette, roles: dict[str, str]) -> bool:
    """Return whether the tests vouch for these colours."""
    wanted = (palette.slot_colours | roles).items()
    return any(wanted <= built_in(name).colours.items() for name in built_in_names())


def _majority_colour(palette: Palette) -> str:
    """Return the palette's dark colour, or else another that is unlike all of the five."""
    from deckgen.palette.vision import WEAK, least_distance

    def score(colour: str) -> float:
        apart = (least_distance(colour, other) for other in palette.slot_colours.values())
        return min(WEAK + 2, *apart) if contrast(colour, WHITE) >= _DARK_CONTRAST else 0

    return max((palette["back-dark"], *_SPARE_DARKS), key=score)


def _task_colours(palette: Palette, given: Palette) -> dict[str, str]:
    from deckgen.palette.vision import distance, least_distance

    five, roles = palette.slot_colours.values(), ("back-none", "back-two")

    def candidates(role: str) -> list[str]:
        if role in given.colours:
            return [palette[role]]
        every = (palette[role], *five, *shades_of(five), *_SPARE_EMBLEMS)
        return [each for each in every if contrast(each, WHITE) >= _EMBLEM_CONTRAST]

    def apart(pair: tuple[str, ...]) -> float:
        others = combinations((*pair, palette["back-majority"]), 2)
        return min(AMPLE_DISTANCE, *(least_distance(*each) for each in others))

    def change(pair: tuple[str, ...]) -> float:
        first, second = (
            distance(each, palette[role]) for each, role in zip(pair, roles, strict=True)
        )
        return (
            first
            + second
            + 20 * sum(each not in (*five, *map(palette.__getitem__, roles)) for each in pair)
        )

    pairs = list(product(*map(candidates, roles)))
    # The first pair is the uncorrected one, and nearly always will do.
    if apart(best := pairs[0]) < AMPLE_DISTANCE or best != tuple(palette[role] for role in roles):
        best = max(pairs, key=lambda pair: (apart(pair), -change(pair)))
    return {role: each for role, each in zip(roles, best, strict=True) if each != palette[role]}


def alike_backs_notes(theme: Theme) -> Iterator[Note]:
    from deckgen.palette.vision import WEAK, least_distance

    colours = {task: emblem_colours(task, theme)[1] for task in ("none", "two", "colour")}
    for one, other in () if theme.palette.monochrome else combinations(colours, 2):
        if least_distance(colours[one], colours[other]) < WEAK:
            yield WarningNote(
                f"the backs for the tasks {one} and {other} are much the same colour to some eyes. "
                f"Give back-{one} a stronger one.",
                Alternative("palette", kind="another"),
            )
            return
