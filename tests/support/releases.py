"""For holding today's code against what a release wrote."""

import hashlib
import json


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def cut_to(before, now):
    """`now` without the keys that were added since, at any depth."""
    if isinstance(before, dict) and isinstance(now, dict):
        return {key: cut_to(before[key], now[key]) for key in before if key in now}
    if isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        return list(map(cut_to, before, now))
    return now


def assert_keeps(before, now):
    assert cut_to(before, now) == before
