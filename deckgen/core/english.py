"""Wording for messages, which are in English whatever the pages' language."""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
