"""What a trained network would do on an edited graph, or with another K."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np
import torch

from gatviz.data.edges import Edges, edge_keys
from gatviz.errors import InputError, quoted
from gatviz.model.inputs import edge_tensors, feature_tensor
from gatviz.model.network import Network
from gatviz.model.ops import ops_for
from gatviz.runs.run import Run
from gatviz.training.tracing import trace_of

Link = tuple[str, str]


def what_if(
    run: Run,
    top_k: int | Literal["same"] | None = "same",
    drop_links: Iterable[Link] = (),
    add_links: Iterable[Link] = (),
) -> Run:
    """The same weights with a new trace: another K in every layer, or links cut or added.

    A link is (source, target) and follows the run's `direction`. `run` itself is not changed.
    """
    config = replace(run.config, top_k=run.trace.top_k if top_k == "same" else top_k)
    edges = _edited(run, list(drop_links), list(add_links))
    cpu = torch.device("cpu")
    network = Network(config, run.graph.features.shape[1], len(run.graph.classes))
    network.load_state_dict({name: torch.tensor(array) for name, array in run.weights.items()})
    features = feature_tensor(run.graph, config.normalize_features, cpu)
    with torch.no_grad():
        seen = network(features, edge_tensors(edges, cpu), ops_for(cpu))
    return replace(run, trace=trace_of(seen, edges, config.top_k))


def _edited(run: Run, drop_links: list[Link], add_links: list[Link]) -> Edges:
    edges = run.trace.edges
    if not drop_links and not add_links:
        return edges
    keys = edges.keys
    stays = np.ones(len(edges), dtype=bool)
    for link in drop_links:
        cut = np.isin(keys, _keys_of(run, link))
        if not cut.any():
            raise InputError(
                f"There is no link from {quoted(link[0])} to {quoted(link[1])} to drop "
                f"(the run's direction is {run.config.direction!r})."
            )
        stays &= ~cut
    added = np.concatenate([keys[stays & edges.added], *(_keys_of(run, x) for x in add_links)])
    return Edges.from_keys(edges.num_nodes, keys[stays & ~edges.added], added)


def _keys_of(run: Run, link: Link) -> np.ndarray:
    if not isinstance(link, tuple | list | np.ndarray) or len(link) != 2:
        raise InputError(f"A link is a pair (source, target), not {quoted(link)}. Pass a list.")
    ends = np.array([[run.graph.index(node)] for node in link])
    return edge_keys(ends, run.graph.num_nodes, run.config.direction)
