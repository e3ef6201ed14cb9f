"""The ready-made PDFs are what the code draws today."""

import runpy
from pathlib import Path

from tests.support.pages import pixels, texts
from tests.support.places import ROOT

READY = ROOT / "output" / "ready"


def test_the_ready_made_pdfs_are_up_to_date():
    runpy.run_path(str(ROOT / "docs" / "ready.py"))["build_all"](Path("fresh"))
    names = sorted(path.name for path in READY.iterdir())
    assert names == sorted(path.name for path in Path("fresh").iterdir())
    assert sum(path.stat().st_size for path in READY.iterdir()) <= 1_500_000
    for name in names:
        kept, fresh = READY / name, Path("fresh", name)
        assert f"output/ready/{name}" in (ROOT / "README.md").read_text(encoding="utf-8")
        assert texts(kept) == texts(fresh), "run python docs/ready.py"
        for page in range(1, len(texts(kept)) + 1):
            assert (pixels(kept, page, 3) == pixels(fresh, page, 3)).all(), (
                "run python docs/ready.py"
            )
