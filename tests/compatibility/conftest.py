"""What each release offered and stored, in a folder named after its commit. These stay for good."""

import json
import shutil
from pathlib import Path

import pytest

RELEASE = Path(__file__).parent / "18102aa"
FACTS = json.loads((RELEASE / "facts.json").read_text(encoding="utf-8"))


@pytest.fixture
def released_store(home):
    return shutil.copytree(RELEASE / "store", home)
