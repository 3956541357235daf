"""What an attention layer must do. A check returns "", or what it saw and the likely cause."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

import numpy as np
import torch
from torch import Tensor
from torch.nn.parameter import is_lazy

from gatviz.errors import InputError
from gatviz.recording.calling import Plan
from gatviz.recording.checking.under_test import EdgeEnds, LayerError, LayerUnderTest
from gatviz.recording.model_state import state_of
from gatviz.recording.numbering import Numbering
from gatviz.recording.passes import watch
from gatviz.recording.wrappers import OTHER_FORMS, USUAL

# Every node has a source and a target, and none a self-loop, so a layer may add loops or not.
# No edge has its reverse. They are sorted by target.
EDGES = ((1, 0), (2, 0), (3, 0), (4, 1), (1, 2), (4, 2), (4, 3), (0, 4))
NODES = 5
TRIALS = 24  # with fresh features, since top-K or a LeakyReLU may hide an effect in one
LARGE = 1000.0
_NAN_CAUSES = (
    "Look for 0 times infinity, as in adjacency * -inf (use masked_fill), a division by 0, or the "
    "log or root of a negative number."
)


def drawn(edges: Sequence[EdgeEnds]) -> str:
    return "the edges " + ", ".join(f"{source}→{target}" for source, target in edges)


def runs(layer: LayerUnderTest) -> str:
    try:
        layer(layer.features(NODES), EDGES)
    except LayerError as error:
        graph = f"adjacency [{NODES}, {NODES}]" if layer.dense else f"edge_index [2, {len(EDGES)}]"
        seen = f"Called with x [{NODES}, {layer.in_channels}] and {graph}, {error}."
        return f"{seen} {_what_runs(layer, error)}".rstrip(" ")
    return ""


def _what_runs(layer: LayerUnderTest, error: LayerError) -> str:
    """Try other ways to call the layer, and describe the first that works."""
    if layer.met_nan(error):
        return f"A NaN or an infinity came before that. {_NAN_CAUSES}"
    x = layer.features(NODES + 2)  # With five nodes, five features could be taken for a matrix.
    edges = (*EDGES, (5, 6), (6, 5))
    for form, dense in product((USUAL, *OTHER_FORMS), (layer.dense, not layer.dense)):
        types = (layer.dtype, torch.bool) if dense or not form.is_dense else ()
        if any(layer.accepts(x, edges, form=form, dense=dense, adjacency_type=t) for t in types):
            if form is not USUAL:
                return (
                    f"It runs if it gets {form.description}. Wrap it, and check Wrapper(layer) "
                    f"with dense={dense}:{form.wrapper(dense)}"
                )
            if dense != layer.dense:
                return (
                    f"It runs on {'a matrix' if dense else 'an edge_index'}, so pass dense={dense}."
                )
    known = (x for x in layer.layer.parameters() if not is_lazy(x))
    for width in dict.fromkeys(size for weight in known for size in weight.shape):
        if width != layer.in_channels and layer.accepts(layer.noise(NODES, width), EDGES):
            return f"It runs on {width} features, so pass in_channels={width}."
    return ""


def explain(layer: LayerUnderTest, error: LayerError) -> str:
    """Describe an error that no check expected. Give a cause only if there is evidence for it."""
    seen = f"On {len(error.x)} nodes and {drawn(error.edges)}, {error}."
    if layer.keeps_state(error):
        return f"{seen} A new layer runs on that. Keep nothing of one graph for the next call."
    if layer.met_nan(error):
        return f"{seen} A NaN or an infinity came before that. {_NAN_CAUSES}"
    return seen


def is_initialised(layer: LayerUnderTest) -> str:
    for name, weight in layer.layer.named_parameters():
        if not (weight.abs() < 1e6).all():
            return (
                f"The parameter {name} holds {weight.abs().max():.3g}. Either it was made by "
                "torch.empty and never filled, as nn.init.xavier_uniform_ would, or training "
                "diverged."
            )
    return ""


def is_finite(layer: LayerUnderTest) -> str:
    if (node := _first(~layer(layer.features(NODES), EDGES).isfinite().all(dim=1))) is None:
        return ""
    seen = f"On {drawn(EDGES)}, with ordinary features, node {node}'s output is NaN or infinite"
    return f"{seen}. {_NAN_CAUSES}"


def repeats(layer: LayerUnderTest) -> str:
    x = layer.features(NODES)
    first = layer(x, EDGES)
    if not any(layer.differ(first, layer(x, EDGES, seed)).any() for seed in range(1, TRIALS)):
        return ""
    return (
        f"Two passes in evaluation mode on {drawn(EDGES)} gave different outputs. Dropout is "
        "probably left on: pass training=self.training to F.dropout. Or forward makes new random "
        "weights, which belong in __init__."
    )


def ignores_order(layer: LayerUnderTest) -> str:
    x, order = layer.features(NODES), [3, 0, 4, 2, 1]  # node order[n] becomes node n
    out = layer(x, EDGES)
    if (node := _first(layer.differ(out, layer(x, EDGES[::-1])))) is not None:
        return (
            f"Listing {drawn(EDGES)} in the opposite order changed node {node}'s output. The layer "
            "takes the edges to be sorted, or overwrites where it should add: out[target] += "
            "messages keeps only one edge a node, so use index_add or scatter_add."
        )
    renumbered = [(order.index(source), order.index(target)) for source, target in EDGES]
    renumbered.sort(key=lambda edge: edge[::-1])
    if (node := _first(layer.differ(out[order], layer(x[order], renumbered)))) is None:
        return ""
    return (
        f"On {drawn(EDGES)}, numbering the nodes anew changed the output of node {order[node]}. A "
        "view or reshape probably mixes the axes of nodes and heads, where a transpose or permute "
        "is needed. Or values by edge are indexed by node."
    )


def sums_to_one(layer: LayerUnderTest) -> str:
    """Give every node the same features. Any weights that sum to 1 then give the same output."""
    x = layer.features(1).repeat(NODES + 2, 1)
    out = layer(x[:NODES], EDGES)
    if not layer.differ(out, out[:1]).any():
        return ""
    node = _first(layer.differ(out, out[:1]))
    sources = sum(target == node for _, target in EDGES)
    apart = layer(x, (*EDGES, (6, 5), (5, 6)))[:NODES]
    is_moved = layer.differ(out, layer(x[:NODES], (*EDGES[:7], (1, 3), EDGES[7])))
    if layer.differ(out, apart).any():
        cause = (
            "Two further nodes, linked only to each other, change it too. So the softmax runs over "
            "the whole graph" + ", or the mask comes after it and not before" * layer.dense
        )
    elif is_moved[[0, 2]].any():
        axis = "along a column and not a row" if layer.dense else "grouped by source, not by target"
        cause = (
            "An edge 1→3 changes the output of node 1's other targets too. So the softmax runs "
            f"over each source's targets: it is {axis}. Or the weights come from degrees, as a "
            "GCN's do"
        )
    elif is_moved[1]:
        cause = (
            "An edge 1→3 changes the output of its source, node 1. So the messages are summed at "
            "each edge's source, and not at its target"
        )
    else:
        cause = (
            "So the softmax is missing, or runs over the heads, or its weights never multiply the "
            "messages, or the weighted messages are averaged where they should be summed"
        )
    return (
        f"On {drawn(EDGES)}, with the same features at every node, node 0 (3 sources) and node "
        f"{node} ({sources}) get different outputs, so their attention weights do not both sum to "
        f"1. {cause}. Take a softmax over the edges into each target, and sum the messages there."
    )


def follows_edges(layer: LayerUnderTest) -> str:
    moves = _moves(layer)
    if (missed := next((edge for edge in EDGES if not moves[edge]), None)) is None:
        back = next((edge for edge in EDGES if moves[edge[::-1]]), None)
        if back is None or moves.sum() >= NODES * (NODES - 1):  # the mask's check tells of that
            return ""
        return (
            f"On {drawn(EDGES)}, node {back[1]}'s features moved the output of its source, node "
            f"{back[0]}. Messages flow both ways. Do not make the graph symmetric in the layer."
        )
    source, target = missed
    seen = f"On {drawn(EDGES)}, node {source}'s features never moved node {target}'s output"
    if moves[target, source]:
        rule = "Row i of the adjacency holds i's sources."
        if not layer.dense:
            rule = "edge_index[0] holds the sources j, and edge_index[1] the targets i."
        return f"{seen}, but the reverse held. Source and target are swapped. {rule}"
    return (
        f"{seen}. The messages are probably taken from the target (x_i) and not from the source "
        "(x_j), or the mask is inverted."
    )


def is_masked(layer: LayerUnderTest) -> str:
    moves = _moves(layer)
    for source, target in moves.nonzero().tolist():
        if (source, target) not in EDGES:
            cause = "A sum, mean or norm probably runs over all nodes, or messages go two hops."
            if layer.dense:
                cause = (
                    "The mask is missing. Set the scores of non-neighbours to -inf before the "
                    "softmax: a score of 0, as scores * adjacency gives, still gets a weight."
                )
            return (
                f"On {drawn(EDGES)}, node {source}'s features moved node {target}'s output, though "
                f"there is no edge {source}→{target}. {cause}"
            )
    return ""


def attends(layer: LayerUnderTest) -> str:
    """Move two sources in opposite directions. Under fixed weights, the two moves cancel."""
    for _ in range(TRIALS):
        x, shift = layer.features(NODES), layer.features(1)[0]
        other = x.clone()
        other[1] += shift
        other[2] -= shift
        if layer.differ(layer(x, EDGES), layer(other, EDGES))[0]:
            return ""
    return (
        f"On {drawn(EDGES)}, adding a vector to node 1's features and taking it from node 2's left "
        "node 0's output as it was. The layer is a plain mean. Its scores are never used, or do "
        "not depend on the source."
    )


def reads_the_target(layer: LayerUnderTest) -> str:
    """Check that a node's features count in a way that a source's do not.

    Through a self-loop alone, they would count just as any source's do.
    """
    counts = is_special = False
    for _ in range(TRIALS):
        x = 3 * layer.features(NODES)
        out = layer(x, EDGES)
        counts |= bool(layer.differ(out, layer(x[[4, 1, 2, 3, 0]], EDGES))[0])
        is_special |= bool(layer.differ(out, layer(x[[1, 0, 2, 3, 4]], EDGES))[0])
        if counts and is_special:
            return ""
    return (
        f"On {drawn(EDGES)}, node 0's own features had no say in how it weighed its sources. The "
        "score leaves out the target, or lacks its LeakyReLU: a term that is merely added to all "
        "of a node's scores cancels in the softmax."
    )


def sums_over_channels(layer: LayerUnderTest) -> str:
    """Record one pass, and look at how many weights an edge gets.

    The output alone cannot show this mistake, since it is that of many heads of one channel each.
    """
    count = 23  # The recorder knows the nodes' axis by its size, so few layers may be this wide.
    edges = [((node + step) % count, node) for node in range(count) for step in (1, 5)]
    x = layer.features(count)
    plan = Plan((x, layer.graph(edges, count)), {}, "", [], [x], x)
    with suppress(InputError):  # Other checks report a layer that fails on another graph.
        for hop in watch(layer.layer, Numbering(np.array(edges).T, count), plan).hops:
            if hop.aggregation.is_by_channel:
                return (
                    f"Each edge gets {hop.aggregation.weights.shape[1]} weights, one for each "
                    "channel, where it should get one for each head. The score is never summed "
                    "over a head's channels. Write (z * a).sum(dim=-1) before the LeakyReLU."
                )
    return ""


def learns(layer: LayerUnderTest) -> str:
    """Check that each parameter that affects the output gets a gradient.

    A parameter that is never used does no harm, and PyG's layers have some.
    """
    named = {name: x for name, x in layer.layer.named_parameters() if x.requires_grad}
    known = {id(x) for x in layer.layer.parameters()}
    for x in state_of(layer.layer):
        if isinstance(x, Tensor) and x.requires_grad and x.is_leaf and id(x) not in known:
            return (
                f"A tensor of the shape {list(x.shape)} is not among layer.parameters(), so no "
                "optimiser updates it. Use nn.Parameter, and nn.ModuleList in place of a list."
            )
    if not named:
        return ""
    x = layer.features(NODES)
    with torch.enable_grad():
        out = layer(x, EDGES)
        gradients: Sequence[Tensor | None] = [None] * len(named)
        try:
            if out.requires_grad:
                loss = (out * layer.noise(*out.shape)).sum()
                gradients = torch.autograd.grad(loss, list(named.values()), allow_unused=True)
        except RuntimeError as error:
            return (
                f"On {drawn(EDGES)}, the backward pass failed: {str(error).split('. ')[0]}. Write "
                "a = a / b in place of a /= b, and likewise for other changes in place."
            )
    for (name, weight), gradient in zip(named.items(), gradients, strict=True):
        if gradient is not None and not gradient.isfinite().all():
            return (
                f"On {drawn(EDGES)}, the gradient of {name} is NaN or infinite. Look for a root or "
                "a division at 0, also in the branch that torch.where does not take."
            )
        if gradient is None and _counts(layer, weight, x):
            return (
                f"On {drawn(EDGES)}, the parameter {name} changes the output, but gets no "
                "gradient, so it would never learn. The scores are probably detached: look for "
                ".detach(), .data, .item(), torch.tensor(...) or torch.no_grad()."
            )
    return ""


def survives_large_scores(layer: LayerUnderTest) -> str:
    """Check that the output stays finite, and that the weights stay masked and sum to 1."""
    scale = min(LARGE, torch.finfo(layer.dtype).max ** 0.25)
    seen = f"On {drawn(EDGES)}, with features of size {scale:.0f}"
    advice = (
        "Take each target's own highest score off its scores first, which leaves the softmax as "
        "it is."
    )
    for _ in range(TRIALS):
        if nan := _nan_in(layer, scale * layer.features(NODES)):
            return f"{seen}, {nan}. exp overflows, or gives only zeros. {advice}"
    for _ in range(TRIALS):
        # If all of a node's sources are alike, it gets the same sum from any weights that sum to 1.
        x, others = layer.features(1).repeat(NODES, 1), layer.features(1).repeat(2, 1)
        zero, small, large = (layer(size * x, EDGES) for size in (0, 1, scale))
        beside = layer(scale * torch.cat([x, others]), (*EDGES, (5, 6), (6, 5)))[:NODES]
        if layer.differ(large, beside).any() or not beside.isfinite().all():
            mask = " Or the mask is too weak: use -inf." * layer.dense
            return (
                f"{seen}, two further nodes that are linked only to each other changed the output. "
                "If the whole graph's highest score is taken off, other nodes' weights round to 0, "
                f"and an epsilon in the division only hides that. {advice}{mask}"
            )
        rounding = layer.tolerance * small.abs().max()
        if ((small - zero > 100 * rounding) & ((large - zero).abs() <= rounding)).any():
            return (
                f"{seen}, the messages vanished, so the weights sum to 0 and not to 1. An epsilon, "
                f"a clamp or nan_to_num only hides that exp is out of range. {advice}"
            )
    return ""


def survives_no_edges(layer: LayerUnderTest) -> str:
    """Check that a node with no edge gets a finite output, and no message from any other."""
    seen = f"On {drawn(EDGES)} and a node {NODES} with no edge"
    advice = "Add self-loops in the layer, or give such a node weights of 0."
    x = layer.features(NODES + 1)
    try:
        if nan := _nan_in(layer, x):
            return f"{seen}, {nan}. A softmax over no edges is 0 / 0. {advice}"
    except LayerError as error:
        if layer.keeps_state(error) or not layer.accepts(x, [(j + 1, i + 1) for j, i in EDGES]):
            raise
        return (
            f"{seen}, {error}. It runs if that node comes first and not last. Take the number of "
            "nodes from x, and not from the edges."
        )
    for _ in range(TRIALS):
        x = layer.features(NODES + 1)
        others = torch.cat([layer.features(NODES), x[NODES:]])
        if layer.differ(layer(x, EDGES), layer(others, EDGES))[NODES]:
            cause = "If a finite mask covers a whole row, the softmax averages every node. "
            return (
                f"{seen}, the other nodes' features moved its output. {cause * layer.dense}{advice}"
            )
    return ""


def _nan_in(layer: LayerUnderTest, x: Tensor) -> str:
    """Say where a NaN shows, in the output or in the layer's own assert, or return ""."""
    try:
        node = _first(~layer(x, EDGES).isfinite().all(dim=1))
    except LayerError as error:
        if not layer.met_nan(error):
            raise
        return f"{error}, after a NaN or an infinity"
    return "" if node is None else f"node {node}'s output is NaN or infinite"


def _moves(layer: LayerUnderTest) -> Tensor:
    """Return a mask [source, target] of where one node's features ever moved another's output."""
    moves = torch.zeros(NODES, NODES, dtype=torch.bool, device="cpu")
    for _ in range(TRIALS):
        x = layer.features(NODES)
        out = layer(x, EDGES)
        for node in range(NODES):
            other = x.clone()
            other[node] = layer.features(1)[0]
            moves[node] |= layer.differ(out, layer(other, EDGES)).cpu()
    return moves.fill_diagonal_(False)


def _counts(layer: LayerUnderTest, weight: Tensor, x: Tensor) -> bool:
    """Return whether changing this parameter changes the output."""
    before, values = layer(x, EDGES), weight.detach().clone()
    weight.data += layer.noise(*weight.shape)
    after = layer(x, EDGES)
    weight.data.copy_(values)
    return bool(layer.differ(before, after).any())


def _first(is_found: Tensor) -> int | None:
    return int(is_found.nonzero()[0]) if is_found.any() else None
