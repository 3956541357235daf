"""What each release offered and stored, in a folder named after its commit. These stay for good."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

import gatviz
from gatviz.store.migration import migrate


class Release(NamedTuple):
    folder: Path
    facts: dict

    def assert_whole(self, run, name):
        weights = list(gatviz.attention(run)["weight"])
        assert weights == pytest.approx(self.facts["weights"][name], abs=1e-6)


def _release(commit):
    folder = Path(__file__).parent / commit
    return Release(folder, json.loads((folder / "facts.json").read_text(encoding="utf-8")))


RELEASES = FIRST, SECOND, THIRD = [*map(_release, ("18102aa", "14196a6", "c2f082c"))]
RELEASE, FACTS = FIRST


@pytest.fixture
def released_store(home):
    shutil.copytree(RELEASE / "store", home)
    migrate()
    return home
