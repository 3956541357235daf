"""Calling the model's own scoring and samplers on a finished run."""

from dataclasses import replace

import numpy as np
import torch

from gatviz.data.edges import Edges
from gatviz.model.inputs import CPU, edge_tensors, feature_tensor, indices
from gatviz.model.network import Network
from gatviz.model.ops import ops_for
from gatviz.model.sampling import ClassPairs, NegativeSampler
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.training.defaults import usual_defaults
from gatviz.training.seeding import own_random_stream
from gatviz.training.tracing import restore, to_numpy, trace_of


@torch.no_grad()
@usual_defaults()
def pair_scores(run: Run, layer: int, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Return [P, H], the scores that a layer would give to these pairs of nodes, linked or not."""
    run.require(Ability.SCORE_ANY_PAIR)
    trace = run.trace.layers[layer - 1]
    z = torch.tensor(trace.z)
    z_target = z if trace.z_target is None else torch.tensor(trace.z_target)
    scorer = restore(run, None).layers[layer - 1]
    ends = indices(source, CPU), indices(target, CPU)
    return to_numpy(scorer.score(z, z_target, *ends, ops_for(CPU)))


@usual_defaults()
def seeded_parameters(run: Run) -> dict[str, np.ndarray]:
    """Return the parameters that the run's seed gives, which are those before its first epoch."""
    return {name: to_numpy(x) for name, x in _seeded_network(run).state_dict().items()}


@torch.no_grad()
@usual_defaults()
def with_parameters(run: Run, parameters: dict[str, np.ndarray]) -> Run:
    """Return the run with other parameters, and with the trace that those give."""
    network, edges = _seeded_network(run), run.trace.edges
    network.load_state_dict({name: torch.tensor(x) for name, x in parameters.items()})
    network.drop_heads(run.trace.dropped_heads)
    features = feature_tensor(run.scaling.apply(run.graph.features), CPU)
    result = network(features, edge_tensors(edges, CPU), ops_for(CPU))
    return replace(run, parameters=parameters, trace=trace_of(result, edges, network.config))


def _seeded_network(run: Run) -> Network:
    config, graph = replace(run.network_config, top_k=run.trace.top_k), run.graph
    with own_random_stream(config.seed):  # which a user's own score draws from
        return Network(config, graph.features.shape[1], len(graph.classes), run.score).eval()


def class_pairs(edges: Edges, known: np.ndarray) -> list[np.ndarray]:
    """Draw the pairs of edges that the class loss compares, with a fixed seed."""
    return [to_numpy(side) for side in ClassPairs(edges, known, CPU).draw(_seeded())]


def negatives_for(edges: Edges, targets: np.ndarray) -> np.ndarray:
    """Draw the graph loss's negative samples for these targets, uniformly and with a fixed seed."""
    return to_numpy(NegativeSampler(edges, targets, CPU).uniform(_seeded()))


def _seeded() -> torch.Generator:
    return torch.Generator().manual_seed(0)
