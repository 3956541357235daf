"""Calling the model's own scoring and samplers on a finished run."""

import numpy as np
import torch

from gatviz.data.edges import Edges
from gatviz.model.inputs import CPU, indices
from gatviz.model.ops import ops_for
from gatviz.model.sampling import ClassPairs, NegativeSampler
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.training.defaults import usual_defaults
from gatviz.training.tracing import restore, to_numpy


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


def class_pairs(edges: Edges, known: np.ndarray) -> list[np.ndarray]:
    """Draw the pairs of edges that the class loss compares, with a fixed seed."""
    return [to_numpy(side) for side in ClassPairs(edges, known, CPU).draw(_seeded())]


def negatives_for(edges: Edges, targets: np.ndarray) -> np.ndarray:
    """Draw the graph loss's negative samples for these targets, uniformly and with a fixed seed."""
    return to_numpy(NegativeSampler(edges, targets, CPU).uniform(_seeded()))


def _seeded() -> torch.Generator:
    return torch.Generator().manual_seed(0)
