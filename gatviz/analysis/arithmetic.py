"""One node's sums in one layer and head, in the parts that a reader would check by hand."""

from dataclasses import dataclass

import numpy as np

from gatviz.analysis.neighbours import Heard, heard_by
from gatviz.runs.run import Run

PLAIN_EXP_UP_TO = 8  # larger scores are shown with the best one subtracted


@dataclass(frozen=True)
class Arithmetic:
    heard: Heard
    z: np.ndarray  # [edges, C] what each source sends
    messages: np.ndarray  # [edges, C] weight times z
    shift: float  # taken off each score before exp
    denominator: float  # of the softmax
    steps: dict[str, np.ndarray]  # [C] each, from the messages' sum to the layer's output


def score_terms(run: Run, node: int, source: int, layer: int, head: int) -> dict[str, np.ndarray]:
    """[C] each: the vectors that one edge's score is made of."""
    trace = run.trace.layers[layer - 1]
    listens_with = trace.z if trace.z_target is None else trace.z_target
    terms = {"z_source": trace.z[source, head - 1], "z_target": listens_with[node, head - 1]}
    for name in ("a", "a_source", "a_target"):
        if (vector := parameter(run, layer, name)) is not None:
            terms[name] = vector[head - 1]
    return terms


def parameter(run: Run, layer: int, name: str) -> np.ndarray | None:
    return run.parameters.get(f"layers.{layer - 1}.{name}")


def arithmetic(run: Run, node: int, layer: int, head: int) -> Arithmetic:
    trace, config = run.trace.layers[layer - 1], run.recipe
    heard = heard_by(run, node, layer, head)
    z = trace.z[heard.source, head - 1]
    messages = heard.weights[:, None] * z
    steps = {"sum": messages.sum(axis=0)}
    bias = parameter(run, layer, "bias")

    if layer == len(run.trace.layers) and not config.dense_ends:
        if trace.heads > 1:
            every_head = trace.weights[heard.rows, :, None] * trace.z[heard.source]
            steps[f"mean of {trace.heads} heads"] = every_head.sum(axis=0).mean(axis=0)
        steps["+ bias"] = trace.hidden[node]
    else:
        own = slice((head - 1) * config.hidden, head * config.hidden)
        out = trace.hidden[node, own]
        if bias is not None:
            steps["+ bias"] = steps["sum"] + bias[own]
        before = run.trace.entry if layer == 1 else run.trace.layers[layer - 2].hidden
        activation = {"elu": "ELU", "relu": "ReLU"}[config.activation]
        if config.residual and before is not None:
            steps |= {activation: out - before[node, own], "+ input": out}
        else:
            steps[activation] = out

    counted = heard.scores[heard.kept] if config.renormalize else heard.scores
    best = float(counted.max()) if len(counted) else 0.0
    shift = best if abs(best) > PLAIN_EXP_UP_TO else 0.0
    denominator = float(np.exp(counted.astype(float) - shift).sum())
    return Arithmetic(heard, z, messages, shift, denominator, steps)
