"""What the studio was started with, and the job that an address makes of it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from deckgen.commands.palette import palette_as_file
from deckgen.commands.uploads import Uploads, random_seed
from deckgen.commands.zips import PALETTE_FILE
from deckgen.options.settings import USUAL_FILE, merged
from deckgen.options.table import Options
from deckgen.palette.model import Palette
from deckgen.studio.address import Query, changed, checked_options, product_of, typed_options
from deckgen.studio.follower import Follower
from deckgen.studio.held_files import HeldFiles, references_in
from deckgen.studio.products import FILES, LOST, WORKSHEETS, Product

USUAL_CLASS = 28


class Job(NamedTuple):
    product: Product
    options: Options
    uploads: Uploads


@dataclass(frozen=True)
class Workshop:
    """`instance` lets a page see that the studio was started again."""

    follower: Follower
    files: HeldFiles = field(default_factory=HeldFiles)
    instance: str = field(default_factory=secrets.token_hex)

    @classmethod
    def open(cls, flags: Mapping[str, Any], settings_file: Path | None = None) -> "Workshop":
        return cls(Follower(flags, settings_file))

    @property
    def followed_palette(self) -> Palette | None:
        return self.follower.current.palette

    @property
    def followed_text(self) -> str:
        """The followed colours, as an address can hold them for a bookmark."""
        settings, _, palette, *_ = self.follower.current
        if not palette:
            return ""
        lines = palette_as_file(Options(**settings), palette).decode().splitlines()
        return "\n".join(line.partition("  # ")[0] for line in lines if line and line[0] != "#")

    def values(self, query: Query) -> dict[str, Any]:
        """The settings, with the address laid over them, as far as they concern its product."""
        product, settings = product_of(query), dict(self.follower.current.settings)
        if query.get("follow") == self.follower.edition:
            query = changed(query, palette=None)  # The file is newer than the address's copy.
        uploaded = list(references_in(query, product.options))
        for name in ("from_file", *(reference.option for reference in uploaded)):
            settings.pop(name, None)
        if product is not LOST and query.get("usual_paper") == "letter":  # Where the browser is.
            settings.setdefault("paper", "letter")
        if product is WORKSHEETS:
            settings |= {"answers": True, "copies": settings.get("copies", USUAL_CLASS)}
        own = {name: value for name, value in settings.items() if name in product.options}
        if self.has_class(query):
            own.pop("copies", None)
            query = changed(query, copies=None)
        return merged(own, typed_options(query, product.options))

    def has_class(self, query: Query) -> bool:
        given = [each.checksum for each in references_in(query, ["class_list"])]
        return any(given) if given else bool(self.follower.current.settings.get("class_list"))

    def job(self, query: Query) -> Job:
        product, options = product_of(query), checked_options(self.values(query))
        if options.seed.lower() == "random":
            options = replace(options, seed=random_seed())
        in_use = (name for option in FILES for name in names_in(options, option))
        taken = [USUAL_FILE.name, PALETTE_FILE, *in_use]
        files = self.files.supplied(query, product.options, taken)
        record = next(iter(files.pop("from_file", ())), None)
        if product is LOST:
            options = replace(options, rules=False, only=query.get("lost") or ())
        return Job(product, options, Uploads(record, files, self.followed_palette))


def names_in(options: Options, option: str) -> list[str]:
    """The names of the files that the settings give for it."""
    named = getattr(options, option)
    return [Path(path).name for path in (named if FILES[option].repeats else [named]) if path]
