"""What can be asked for. Equal values mean the same work, so they share a job and a result."""

from typing import NamedTuple

from gatviz.config import Config, preset


class Request(NamedTuple):
    """A run, stored or not."""

    data: str
    config: Config
    stopped: str = ""  # the name of one that was ended early, which no training gives again


class Baseline(NamedTuple):
    """One of PyG's stock models, on a config's split and links."""

    data: str
    config: Config
    kind: str


Work = Request | Baseline

DEFAULT = Request("cora", preset("cgat"))
COMPANION = Request("cora", preset("gat"))  # what the default run is compared with
