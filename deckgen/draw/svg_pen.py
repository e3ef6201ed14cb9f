"""The pen that writes SVG: live text, true circles and arcs, and named groups."""

import math

from deckgen.draw.paths import Arc, Circle, Figure, Line, Path, Point


def path_data(path: Path) -> str:
    return " ".join(map(_figure, path))


def _figure(figure: Figure) -> str:
    if isinstance(figure, Circle):
        return _figure(Line((Arc(figure.radius, 0, 360, figure.x, figure.y),), closed=True))
    if isinstance(figure, Line):
        steps = [_step(step, "L" if index else "M") for index, step in enumerate(figure.steps)]
        return " ".join([*steps, "Z"] if figure.closed else steps)
    x, y, width, height, corner = figure
    left, top, right, bottom = x + corner, y + corner, x + width - corner, y + height - corner
    centres = ((right, bottom), (left, bottom), (left, top), (right, top))
    arcs = tuple(
        Arc(corner, 90 * index, 90 * index + 90, *centre) for index, centre in enumerate(centres)
    )
    return _figure(Line(arcs if corner else centres, closed=True))


def _step(step: Point | Arc, command: str) -> str:
    if not isinstance(step, Arc):
        return f"{command} {_numbers(*step)}"
    # In parts of at most a quarter turn, so that no arc is ambiguous or ill-conditioned.
    parts = math.ceil(abs(step.end - step.start) / 90)
    ends = (
        step.point(step.start + (step.end - step.start) * part / parts)
        for part in range(1, parts + 1)
    )
    bend = f"A {_numbers(step.radius, step.radius)} 0 0 {int(step.end > step.start)}"
    return " ".join(
        [_step(step.point(step.start), command), *(f"{bend} {_numbers(*end)}" for end in ends)]
    )


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4) + 0.0:.10g}" for value in values)
