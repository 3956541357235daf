"""One node's sums in one layer and head, in the parts that a reader would check by hand."""

from dataclasses import dataclass

import numpy as np

from gatviz.analysis.neighbours import IncomingEdges, incoming_edges
from gatviz.config import NORM_EPSILON, ZERO_LENGTH, has_scores
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run

PLAIN_EXP_UP_TO = 8  # larger scores are shown with the best one subtracted
NORM_NAMES = {"pair": "PairNorm", "layer": "LayerNorm"}


@dataclass(frozen=True)
class Arithmetic:
    incoming: IncomingEdges
    z: np.ndarray  # [edges, C] what each source sends
    messages: np.ndarray  # [edges, C] weight times z
    shift: float  # taken off each score before exp
    denominator: float  # of the softmax; NaN for a GCN, which has none
    steps: dict[str, np.ndarray]  # [C] each, from the messages' sum to the layer's output


def score_terms(run: Run, node: int, source: int, layer: int, head: int) -> dict[str, np.ndarray]:
    """The vectors [C] and the numbers that one edge's score, or its GCN weight, is made of."""
    trace = run.trace.layers[layer - 1]
    as_target = trace.z if trace.z_target is None else trace.z_target
    z_source, z_target = trace.z[source, head - 1], as_target[node, head - 1]
    terms = {"z_source": z_source, "z_target": z_target}
    for name in ("a", "a_source", "a_target"):
        if (vector := parameter(run, layer, name)) is not None:
            terms[name] = vector[head - 1]
    scoring = run.recipe.scoring if run.can(Ability.SHOW_ARITHMETIC) else None
    if scoring == "gcn":
        terms["degree_source"], terms["degree_target"] = run.trace.edges.in_degree[[source, node]]
    elif scoring == "cosine":
        norms = np.linalg.norm([z_source, z_target], axis=1)
        terms["norm_source"], terms["norm_target"] = norms
        terms["dot"] = z_source @ z_target
        has_direction = norms.min() > ZERO_LENGTH
        terms["cosine"] = terms["dot"] / norms.prod() if has_direction else np.zeros(())
    return terms


def parameter(run: Run, layer: int, name: str) -> np.ndarray | None:
    return run.parameters.get(f"layers.{layer - 1}.{name}")


def arithmetic(run: Run, node: int, layer: int, head: int) -> Arithmetic:
    run.require(Ability.SHOW_ARITHMETIC)
    trace, config = run.trace.layers[layer - 1], run.recipe
    incoming = incoming_edges(run, node, layer, head)
    z = trace.z[incoming.source, head - 1]
    messages = incoming.weights[:, None] * z
    steps = {"sum": messages.sum(axis=0)}

    if layer == len(run.trace.layers) and not config.dense_ends:
        if trace.heads > 1:
            every_head = trace.weights[incoming.rows, :, None] * trace.z[incoming.source]
            steps[f"mean of {trace.heads} heads"] = every_head.sum(axis=0).mean(axis=0)
        steps["+ bias"] = trace.hidden[node]
    else:
        steps |= _hidden_steps(run, node, layer, head, steps["sum"])

    if not has_scores(config):
        return Arithmetic(incoming, z, messages, 0.0, np.nan, steps)
    counted = incoming.scores[incoming.kept] if config.renormalize else incoming.scores
    best = float(counted.max()) if len(counted) else 0.0
    shift = best if abs(best) > PLAIN_EXP_UP_TO else 0.0
    denominator = float(np.exp(counted.astype(float) - shift).sum())
    return Arithmetic(incoming, z, messages, shift, denominator, steps)


def _hidden_steps(
    run: Run, node: int, layer: int, head: int, x: np.ndarray
) -> dict[str, np.ndarray]:
    """[C] each: what `Network` does to one head's sum x in a hidden layer."""
    config, trace = run.recipe, run.trace
    own = slice((head - 1) * len(x), head * len(x))
    steps = {}
    if (bias := parameter(run, layer, "bias")) is not None:
        steps["+ bias"] = x = x + bias[own]
    if config.norm != "none":
        steps[NORM_NAMES[config.norm]] = x = _normalized(run, node, layer)[own]
    if config.activation == "elu":
        steps["ELU"] = x = np.where(x > 0, x, np.expm1(np.minimum(x, 0)))
    else:
        steps["ReLU"] = x = np.maximum(x, 0)

    earlier = [each.hidden for each in trace.layers[: layer - 1]]
    if trace.entry is not None:
        earlier.insert(0, trace.entry)
    if config.residual and earlier:
        steps["+ input"] = x = x + earlier[-1][node, own]
    if (share := config.initial_residual) and earlier:
        name = f"× {1 - share:g} + {share:g} × first layer"
        steps[name] = (1 - share) * x + share * earlier[0][node, own]
    return steps


def _normalized(run: Run, node: int, layer: int) -> np.ndarray:
    """[width] a node's output after the norm, which looks at every head or at every node."""
    trace, matrix = run.trace.layers[layer - 1], run.trace.edges.matrix
    sums = [matrix(trace.weights[:, h]) @ trace.z[:, h] for h in range(trace.heads)]
    x = np.hstack(sums, dtype=np.float64)  # [N, width]
    if (bias := parameter(run, layer, "bias")) is not None:
        x += bias
    if run.recipe.norm == "layer":
        return (x[node] - x[node].mean()) / np.sqrt(x[node].var() + NORM_EPSILON)
    return (x[node] - x.mean(axis=0)) * np.sqrt(x.shape[1] / (x.var(axis=0).sum() + NORM_EPSILON))
