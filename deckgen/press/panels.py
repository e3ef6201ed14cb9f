"""Shares a leaflet's text out among small panels, so that each holds whole sections."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from deckgen.press.blocks import Block, Frame, Strip, stack_height, strips_of

Stack = list[Strip]


class Panels:
    def __init__(self, blocks: Sequence[Block], frame: Frame) -> None:
        self._height = frame.height
        sections = _cut(list(strips_of(blocks, frame)), lambda strip: strip.opens)
        self.splits_a_section = any(stack_height(each) > frame.height for each in sections)
        self._parts = [part for section in sections for part in self._fitting(section)]

    @property
    def fewest(self) -> int | None:
        """None if some part is taller than a panel."""
        if any(stack_height(part) > self._height for part in self._parts):
            return None
        count, start = 1, 0
        for end in range(2, len(self._parts) + 1):
            if not self._fits(start, end):
                count, start = count + 1, end - 1
        return count

    @property
    def most(self) -> int:
        return len(self._parts)

    def shared_out(self, count: int) -> list[Stack]:
        """On that many panels, from `fewest` to `most`, as evenly as can be."""

        @cache
        def best(start: int, panels: int) -> tuple[float, tuple[int, ...]]:
            """The least sum of squared heights for the rest, and where each panel ends."""
            if start == len(self._parts) or not panels:
                return (0 if start == len(self._parts) and not panels else math.inf), ()
            ways: list[tuple[float, tuple[int, ...]]] = [(math.inf, ())]
            for end in range(start + 1, len(self._parts) + 1):
                if not self._fits(start, end):
                    break
                cost, ends = best(end, panels - 1)
                ways.append((cost + stack_height(self._stack(start, end)) ** 2, (end, *ends)))
            return min(ways)

        _, ends = best(0, count)
        return [self._stack(start, end) for start, end in zip((0, *ends), ends, strict=False)]

    def _stack(self, start: int, end: int) -> Stack:
        return [strip for part in self._parts[start:end] for strip in part]

    def _fits(self, start: int, end: int) -> bool:
        """A game's banner is always the first thing on its panel."""
        is_led = not any(part[0].leads for part in self._parts[start + 1 : end])
        return is_led and stack_height(self._stack(start, end)) <= self._height

    def _fitting(self, section: Stack) -> list[Stack]:
        """A section that no panel holds is parted between paragraphs, or else between lines."""
        if stack_height(section) <= self._height:
            return [section]
        parts = []
        for paragraph in _cut(section, lambda strip: strip.gap > 0):
            if stack_height(paragraph) <= self._height:
                parts.append(paragraph)
            else:
                parts += [[strip] for strip in paragraph]
        return parts


def _cut(strips: Stack, before: Callable[[Strip], bool]) -> list[Stack]:
    parts: list[Stack] = []
    for strip in strips:
        if not parts or (before(strip) and not parts[-1][-1].sticks):
            parts.append([])
        parts[-1].append(strip)
    return parts
