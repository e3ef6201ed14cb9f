import json
from collections import Counter

import pytest


def hints_of(cli, make, **options):
    made = make(rules=False, **options)
    answer = json.loads(cli("check", made.pdf, "--json").out)
    assert answer["legal"] and answer["fair"]
    return made.record["cards"], {
        deck: [each["found"] for each in found] for deck, found in answer["hints"].items()
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"seed": seed} for seed in "abc"] + [{"arrangement": "scatter"}, {"set": "C"}],
    ids=str,
)
def test_expert_cards_give_no_hint(cli, make, options):
    _, hints = hints_of(cli, make, difficulty="expert", **options)
    assert len(hints) == 4
    for facing, *sizes in hints.values():
        assert facing <= 1.2
        assert all(share <= 50 for share in sizes)


def test_check_sees_the_hints_of_a_normal_deck(cli, make):
    cards, hints = hints_of(cli, make, deck="16-varied", count=200)
    hits = facing = by_area = 0
    for card in cards:
        aims, areas = [each["points_at"] for each in card["circles"]], Counter()
        paired = [cell for cell in range(16) if aims[aims[cell]] == cell]
        hits, facing = hits + (card["answers"]["two"] in paired), facing + len(paired)
        for each in card["circles"]:
            areas[each["colour"]] += each["size"] ** 2
        by_area += areas.most_common(1)[0][0] == card["answers"]["colour"]
    assert hints["16-varied"][:2] == pytest.approx([16 * hits / facing, by_area / 2], rel=0.02)
    assert 16 * hits / facing > 1.6
