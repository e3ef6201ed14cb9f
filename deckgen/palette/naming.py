"""What a child would call a colour. The examples of each family are the project's own.

Players get one guess, so a name must also lead to its colour, as `survey.py` judges.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from operator import itemgetter

from deckgen.palette.survey import log_shares
from deckgen.palette.vision import lightness_chroma_hue

_EXAMPLES = {
    "red": "e01212 c0201c f2403a 8f0d14 cf5246 bb5560 d81e45 b23a20 6b0f12",
    "orange": "ff8410 fa6412 ffa630 e59a10 d2691a ffb07a e8825a c4560f",
    "yellow": "ffe61a f5d020 ffbe0a fff685 e8cc7a d0ac0c f2f23c bf9410 fcf5b4 d4d020",
    "green": "1fa82c 4cc68a 0a6a2a 7bd63c a8e6a0 6b8e23 0d3f1e 16a070 a0bc8a 8a9a0a 3af03a "
    "b4ec2c 5a8a62 4a5c1e 66661c 7cf0b4 c8f5c8 0c6650 80b094",
    "turquoise": "2cd4c8 12a39c 0e7c80 94e4dc 20e8f0 1ea4bc 5aa8a4",
    "blue": "2a6fe0 1020e8 0a74b4 58b0ec 0c1c66 a4d0f4 5e81ac 06324c 6c90fa 264e86 88b8d4 "
    "3c3cb4 1a6484 10a8f8 d0e8fc 34506a",
    "purple": "7a1ea0 5c1274 9b4ae0 785ef0 c4a0e8 36104c 8c6ca8 b48ead a0208c 6c2450 b020e0 "
    "4a1c9c 6c5078 c070e4 dcc4f4",
    "pink": "ff7cb8 ffc0cb f0288c dc267f e88ca4 ff30d8 f8a8e4 cc74a4 fa6c80 ffa498 c8848c b86478",
    "brown": "7a4a1e 4e2c10 a0683a 8c6c48 b48c5c 8a6410 843c1c 6c5420 8c5c50 d0b48c",
    "grey": "808080 a8a8a8 585858 d0d0d0 6c7884 908880 44484e 98a4ac",
    "black": "000000 1c1c1c 2a2c32",
    "white": "ffffff f2f2f2 fffcec",
}
# In OkLCh's lightness: a colour is "dark" only below the first, and "light" only above the second.
_SHADES = {
    "red": (0.55, 0.6),
    "orange": (0.71, 0.76),
    "yellow": (0.84, 0.9),
    "green": (0.64, 0.72),
    "turquoise": (0.67, 0.76),
    "blue": (0.56, 0.63),
    "purple": (0.5, 0.58),
    "pink": (0.69, 0.77),
    "brown": (0.47, 0.55),
    "grey": (0.58, 0.68),
}
_SYNONYMS = {"teal": "turquoise", "cyan": "turquoise", "gray": "grey", "violet": "purple"}

CHOOSABLE = (
    *_EXAMPLES,
    *(f"{shade} {name}" for name in _SHADES for shade in ("light", "dark")),
)
NAMES = (*CHOOSABLE, *_SYNONYMS)

_TOLERANCE = 0.035  # A name fits if it is no more than this farther off than the best.
_NEUTRAL = ("grey", "black", "white")
_CLEAR_CHROMA = 0.04  # From here on, a colour never has a neutral name.
# Costs are in natural logarithms of the share of people who would say a name.
_SHADE_COST = 1.5  # A lone colour is "light" or "dark" only where most would say so.
_FAMILY_WEIGHT, _NAME_WEIGHT = 1.5, 0.3
_RELATIVE_LACK = 0.35  # For "light" or "dark" that is true only beside another of the five.
_PAIR_COST = 2.5  # Two plain names that fit are easier to call than "light" and "dark".
_UNEVEN_COST = 16.0  # For "blue" beside "light blue", which may mean either.
_CLASH_COST = 12.0  # For a name of another family.
_AMPLE_LEAD = 0.4  # A name should be 1.5 times as common for its colour as for any other.
_RARE = -6.0  # A name that is rarer for a colour leads nowhere.
_MISLEADING_COST = 30.0  # For each unit of lead that it lacks.


@lru_cache(maxsize=4096)
def _distances(colour: str) -> dict[str, float]:
    return {
        name: min(_naming_distance(colour, f"#{example}") for example in examples.split())
        for name, examples in _EXAMPLES.items()
    }


def _naming_distance(colour: str, other: str) -> float:
    """Measure in OkLCh, weighted since a change of hue changes a name soonest."""
    lightness, chroma, hue = lightness_chroma_hue(colour)
    other_lightness, other_chroma, other_hue = lightness_chroma_hue(other)
    hue_change = 2 * math.sqrt(chroma * other_chroma) * math.sin(math.radians(hue - other_hue) / 2)
    # By its root, so that the first trace of colour in a grey counts for most.
    chroma_change = math.sqrt(chroma + 0.004) - math.sqrt(other_chroma + 0.004)
    return math.hypot(0.6 * (lightness - other_lightness), 0.5 * chroma_change, 1.6 * hue_change)


def nearest_name(colour: str) -> str:
    distances = _distances(colour)
    return min(distances, key=distances.__getitem__)


def fits_name(colour: str, name: str) -> bool:
    """Return whether the name suits the colour. A user's name, such as "mango", always does."""
    if name.lower() not in NAMES:
        return True
    return _is_of_family(colour, name.lower()) and _suits_shade(colour, name.lower())


def _is_of_family(colour: str, name: str) -> bool:
    family, distances = name.split()[-1], _distances(colour)
    return distances[_SYNONYMS.get(family, family)] <= min(distances.values()) + _TOLERANCE


def clashing(
    colours: Mapping[str, str], given: Mapping[str, str], names: Mapping[str, str]
) -> list[str]:
    """Return the slots whose chosen name is another colour's, because their own were all taken."""
    return [
        slot
        for slot in colours
        if slot not in given and not _is_of_family(colours[slot], names[slot])
    ]


def choose_names(
    colours: Mapping[str, str], given: Mapping[str, str], translate: Callable[[str], str] = str
) -> dict[str, str]:
    """Name each slot: as given, or else with the distinct names that fit best together.

    Names are compared after `translate`, since two must not become one on the page.
    """
    taken = {translate(_SYNONYMS.get(name.lower(), name)).casefold() for name in given.values()}
    free = tuple(name for name in CHOOSABLE if translate(name).casefold() not in taken)
    unnamed = tuple(slot for slot in colours if slot not in given)
    chosen = _cheapest_names(tuple(colours.items()), unnamed, free)
    return {slot: given.get(slot) or chosen[slot] for slot in colours}


@lru_cache(maxsize=16)  # The check, the theme and the "Spare cards" line all ask.
def _cheapest_names(
    five: tuple[tuple[str, str], ...], unnamed: tuple[str, ...], free: tuple[str, ...]
) -> dict[str, str]:
    colours = dict(five)
    costs = {
        (slot, name): _name_cost(colours[slot], name, colours.values())
        for slot, name in product(unnamed, free)
    }
    # For each group of slots, the cheapest way to name it from the families met so far.
    best: dict[frozenset[str], tuple[float, dict[str, str]]] = {frozenset(): (0, {})}
    for family in _EXAMPLES:
        ways = sorted(_ways_to_name(family, colours, unnamed, costs), key=itemgetter(0))
        cheapest = {frozenset(names): (cost, names) for cost, names in reversed(ways)}
        for (group, (cost, names)), more in product(list(best.items()), cheapest):
            if group.isdisjoint(more):
                more_cost, more_names = cheapest[more]
                if cost + more_cost < best.get(group | more, (math.inf,))[0]:
                    best[group | more] = cost + more_cost, names | more_names
    return best[frozenset(unnamed)][1]


def _ways_to_name(
    family: str,
    colours: Mapping[str, str],
    slots: Sequence[str],
    costs: Mapping[tuple[str, str], float],
) -> Iterator[tuple[float, dict[str, str]]]:
    """Yield each way to give slots one family's names, with its cost. Two are light and dark."""
    dark, light = f"dark {family}", f"light {family}"
    by_lightness = sorted(slots, key=lambda slot: lightness_chroma_hue(colours[slot]))
    for names, extra in (
        ([family], 0),
        ([dark], _SHADE_COST),
        ([light], _SHADE_COST),
        ([dark, light], _PAIR_COST),
        ([dark, family, light], _SHADE_COST),
        ([dark, family], _UNEVEN_COST),
        ([family, light], _UNEVEN_COST),
    ):
        for chosen in combinations(by_lightness, len(names)):
            way = dict(zip(chosen, names, strict=True))
            if (cost := math.fsum(costs.get(each, math.inf) for each in way.items())) < math.inf:
                yield cost + extra, way


def _name_cost(colour: str, name: str, five: Collection[str]) -> float:
    """Weigh how rarely the colour is called so, and how well the name suits one of the others."""
    family, chroma = name.split()[-1], lightness_chroma_hue(colour)[1]
    if family in _NEUTRAL and chroma >= _CLEAR_CHROMA:
        return math.inf
    shares = log_shares(colour)
    others = [each for each in five if each != colour]
    lacking = _lacking_lead(shares[name], name, others)
    kin = sorted((each for each in five if nearest_name(each) == family), key=lightness_chroma_hue)
    if len(kin) == 2 and (name, colour) in (
        (f"dark {family}", kin[0]),
        (f"light {family}", kin[1]),
    ):
        # Between two of a family, a listener takes the lighter or the darker, however slightly.
        strangers = [each for each in others if each not in kin]
        lacking = min(lacking, _RELATIVE_LACK + _lacking_lead(shares[family] - 3, name, strangers))
    of_family = (share for each, share in shares.items() if each.endswith(family))
    rarity = -math.log(math.fsum(map(math.exp, of_family)))
    cost = _FAMILY_WEIGHT * (min(rarity, 1) if family == nearest_name(colour) else rarity)
    cost += _NAME_WEIGHT * min(3, max(shares.values()) - shares[name])
    cost += _MISLEADING_COST * lacking
    return cost + (0 if _is_of_family(colour, name) else _CLASH_COST)


def _lacking_lead(share: float, name: str, others: Sequence[str]) -> float:
    rival = max([_RARE, *(log_shares(each)[name] for each in others)])
    return min(1, max(0, _AMPLE_LEAD + rival - share))


def _suits_shade(colour: str, name: str) -> bool:
    """Return whether any "light" or "dark" in the name is true of the colour on its own."""
    shade, _, family = name.rpartition(" ")
    if not shade:
        return True
    lightness, (dark_below, light_above) = lightness_chroma_hue(colour)[0], _SHADES[family]
    return lightness > light_above if shade == "light" else lightness < dark_below


def better_names(colours: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """Suggest names for the given ones that do not fit. Together they leave nothing to advise."""
    misnamed = [slot for slot, name in given.items() if not fits_name(colours[slot], name)]
    while misnamed:
        names = choose_names(colours, {slot: given[slot] for slot in given if slot not in misnamed})
        improved = [slot for slot in misnamed if fits_name(colours[slot], names[slot])]
        if improved == misnamed:
            better = {slot: names[slot] for slot in improved}
            return better | better_names(colours, {**given, **better})
        misnamed = improved
    return {}
