"""Ready examples for the question "Does attention overfit?", on Cora with false links."""

from gatviz.store import datasets
from gatviz.store.work import Request

# Nothing holds such a network back from overfitting.
BARE = {"epochs": 300, "dropout": 0, "attention_dropout": 0, "weight_decay": 0}


def _request(preset: str, is_bare: bool) -> Request:
    return datasets.request_for("cora", preset, noise=1, **(BARE if is_bare else {}))


# Each is a run, and the run that stands beside it if that is not the usual one.
EXAMPLES: dict[str, tuple[Request, Request | None]] = {
    "GAT": (_request("gat", False), None),
    "C-GAT": (_request("cgat", False), None),
    "GAT, bare: long, and with no dropout": (_request("gat", True), _request("cgat", True)),
    "GATv2, bare": (_request("gatv2", True), _request("gat", True)),
    "C-GAT, bare": (_request("cgat", True), _request("gat", True)),
}
