"""What can be asked for. Equal values mean the same work, so they share a job and a result."""

from typing import NamedTuple

from gatviz.config import Config
from gatviz.presets import Presets


class Request(NamedTuple):
    """A run, stored or not."""

    data: str
    config: Config  # resolved for that graph
    stopped: str = ""  # the name of one that was ended early, which no training gives again
    retrain: bool = False  # train on an upload's graph, where its own run would otherwise answer


DEFAULT = Request("cora", Presets().config("cgat"))
COMPANION = Request("cora", Presets().config("gat"))  # what the default run is compared with
