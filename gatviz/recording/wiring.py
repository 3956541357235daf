"""Which layer reads which, and how much of what it reads has gone around that layer."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from gatviz.recording.operations import MAPS
from gatviz.recording.origins import FEATURES
from gatviz.recording.tape import Tape, TapeStep
from gatviz.recording.watching import Hop
from gatviz.runs.trace import Trace


def readers_of(hops: Sequence[Hop], outputs: Sequence[TapeStep]) -> list[list[int]]:
    """Return, for each layer, the layers that read it.

    Layers count from 1, and the number after the last stands for the output. A residual does not
    count as reading. If layer 3 depends on layers 1 and 2, and layer 2 depends on layer 1, then
    layer 3 reads only layer 2.
    """
    layer_of = {hop.summed.number: layer for layer, hop in enumerate(hops, start=1)}
    inputs = [hop.sent.hops for hop in hops]
    inputs.append(frozenset[int]().union(*(step.hops for step in outputs)))
    behind = [{layer_of[number] for number in each if number in layer_of} for each in inputs]

    # The tape loses sight of a tensor that passes through NumPy or TorchScript.
    used = set[int]().union(*behind)
    for layer, hop in enumerate(hops[1:], start=2):
        if not hop.sent.is_from_data and not behind[layer - 1] and layer - 1 not in used:
            behind[layer - 1] = {layer - 1}
    behind[-1] = behind[-1] or set(layer_of.values())
    for each in behind:
        each.update(*[behind[layer - 1] for layer in each])

    readers: list[list[int]] = [[] for _ in hops]
    for reader, each in enumerate(behind, start=1):
        for layer in each.difference(*(behind[other - 1] for other in each)):
            readers[layer - 1].append(reader)
    return readers


def bypasses_of(
    trace: Trace, hops: Sequence[Hop], tape: Tape, outputs: Sequence[Tensor]
) -> dict[int, np.ndarray] | None:
    """Return `Trace.bypasses`, or None if some part of the pass could not be followed."""
    if tape.origins is None:
        return None
    layer_of = {FEATURES: 0} | {hop.summed.number: n for n, hop in enumerate(hops, start=1)}
    of_outputs = [tape.origins.shares_of(x, tape.step_of(x).order) for x in outputs]
    bypasses = {}
    for reader, tensors in enumerate([*([hop.shares] for hop in hops), of_outputs], start=1):
        if not (inputs := trace.inputs_of(reader)):
            continue
        # An output that comes from earlier layers alone is a further result, and no path.
        read = [each for each in tensors if any(layer_of.get(x) in inputs for x in each)]
        found = {layer_of.get(origin) for each in read for origin in each}
        if None in found or not found.issuperset(inputs):
            return None
        shares = np.zeros((tape.num_nodes, reader), np.float32)
        for origin, share in (item for each in read for item in each.items()):
            if layer_of[origin] not in inputs:
                shares[:, layer_of[origin]] += share.numpy() / len(read)
        if shares.any():
            bypasses[reader] = shares
    return bypasses


def is_hidden(tape: Tape, hop: Hop, outputs: Sequence[TapeStep]) -> bool:
    """Return whether a linear map or a sum of layers lies between this layer and the output."""
    paths = [path for step in outputs if (path := tape.path(hop.output or hop.summed, step))]
    is_mapped = [any(step.name in MAPS for step in path[1:]) for path in paths]
    return bool(paths) and (all(is_mapped) or _is_summand(tape, hop, paths[0][-1]))


def _is_summand(tape: Tape, hop: Hop, output: TapeStep) -> bool:
    """Return whether earlier layers are added to this one after its own hidden features."""
    if hop.own is None:
        return False
    joined = output.nearest - hop.own.nearest - {FEATURES}
    return any(
        tape.steps[number].hops and tape.steps[number].hops <= hop.sent.hops for number in joined
    )
