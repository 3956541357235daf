"""Which layer reads which: one after another, or side by side."""

from collections.abc import Sequence

from gatviz.training.recording.tape import FEATURES, MAPS, Tape, TapeStep
from gatviz.training.recording.watching import Hop


def readers_of(hops: Sequence[Hop], outputs: Sequence[TapeStep]) -> list[list[int]]:
    """For each layer, the layers that read it. They count from 1, and the last is the output.

    A residual is no reading: of two layers behind it, a layer reads only the one behind which the
    other lies.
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


def is_hidden(tape: Tape, hop: Hop, outputs: Sequence[TapeStep]) -> bool:
    """Whether the output is more than this layer's: a map follows, or earlier layers are added."""
    paths = [path for step in outputs if (path := tape.path(hop.output or hop.summed, step))]
    is_mapped = [any(step.name in MAPS for step in path[1:]) for path in paths]
    return bool(paths) and (all(is_mapped) or _is_summand(tape, hop, paths[0][-1]))


def _is_summand(tape: Tape, hop: Hop, output: TapeStep) -> bool:
    """Whether layers that lie behind this one join it after its own hidden features."""
    if hop.own is None:
        return False
    joined = output.nearest - hop.own.nearest - {FEATURES}
    return any(
        tape.steps[number].hops and tape.steps[number].hops <= hop.sent.hops for number in joined
    )
