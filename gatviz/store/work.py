"""The Request, which names a run. Equal requests share one job and one result."""

from typing import NamedTuple

from gatviz.config import Config
from gatviz.presets import Presets


class Request(NamedTuple):
    """The name of a run, which may or may not be stored yet."""

    data: str
    config: Config  # resolved for that graph
    stopped: str = ""  # the unique name of a run that was stopped early
    retrain: bool = (
        False  # train on an upload's graph, instead of showing the run that came with it
    )


DEFAULT = Request("cora", Presets().config("cgat"))
COMPANION = Request("cora", Presets().config("gat"))  # what the default run is compared with
