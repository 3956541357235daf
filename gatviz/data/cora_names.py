"""The titles and words of the bundled Cora. bundled/README.md says where they come from.

They are stored apart from the graph, so that correcting one changes neither the graph's fingerprint
nor the runs that are stored under it.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).parent / "bundled" / "cora-names.json"
SHAPE = (2708, 1433)  # papers, words
FINGERPRINT = "cb9ab2b800258118eae93ba48c9e1e013cf9b20d86d932703a9ee1dcea2ffc3d"
NOTE = "Cora's titles are machine-extracted and its words inferred; unsure ones are left unknown."
WORDS_NOTE = "Cora's words are inferred; unsure ones are left unknown."  # beside a user's titles


class Names(NamedTuple):
    titles: tuple[str, ...]  # [papers] "" where unknown
    words: tuple[str, ...]  # [words] "" where unknown


@cache
def read() -> Names:
    names = json.loads(PATH.read_bytes())
    return Names(tuple(names["titles"].values()), tuple(names["words"]))
