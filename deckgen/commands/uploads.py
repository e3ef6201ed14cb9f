"""What a front end needs to hand files over from memory, and to choose a seed."""

from deckgen.pipeline.request import Uploads, random_seed

__all__ = ["Uploads", "random_seed"]
