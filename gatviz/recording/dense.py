"""Find a dense layer, which multiplies an N by N matrix of weights with the nodes' messages."""

from string import ascii_uppercase
from typing import Any, NamedTuple

import torch
from torch import Tensor

from gatviz.recording.operations import PRODUCTS, tensors_in
from gatviz.recording.softmaxes import Softmax, is_from_softmax
from gatviz.recording.tape import Tape
from gatviz.recording.weights import MAX_UNMASKED, PlainSum, UnrecordableError

MASKED = -9000  # a score below this stands for no edge: masks are -inf, -9e15, -1e9 or -1e4


class _Factor(NamedTuple):
    tensor: Tensor
    axes: str  # a subscript for each axis, as in einsum


def dense_sum(
    name: str, args: Any, result: Tensor, tape: Tape, softmaxes: list[Softmax]
) -> PlainSum | None:
    """Return the layer that this call of a torch function completes, if it completes one."""
    factors = list(tensors_in(args))
    if name not in {*PRODUCTS, "bmm", "einsum"} or len(factors) != 2:
        return None
    count = tape.num_nodes
    places = [
        place
        for place, factor in enumerate(factors)
        if factor.shape.count(count) >= 2 and is_from_softmax(tape.step_of(factor))
    ]
    if not places or any(factor.layout != torch.strided for factor in factors):
        return None
    *inputs, out = _subscripts(
        args[0] if name == "einsum" else "...ij,...jk->...ik", factors, result
    )
    matrix, sent = (_Factor(factors[n], inputs[n]) for n in (places[0], 1 - places[0]))

    size = dict(zip(matrix.axes, matrix.tensor.shape, strict=True))
    sources = [x for x in matrix.axes if x not in out]
    targets = [x for x in matrix.axes if x not in sent.axes and size[x] == count]
    if (
        len(sources) != 1
        or not targets
        or size[sources[0]] != count
        or set(sent.axes) - {*out, *sources}
    ):
        return None
    source, target = sources[0], targets[-1]
    channels = "".join(x for x in out if x not in matrix.axes)
    heads = "".join(x for x in out if x != target and x not in channels)

    summed = _arranged(_Factor(result, out), target + heads + channels)  # a view
    weights = _arranged(matrix, target + source + heads).reshape(count, count, -1)  # [N, N, H]
    z = _arranged(sent, source + heads + channels).expand(summed.shape)
    is_edge = (weights != 0).any(dim=2)
    if is_edge.sum() > max(MAX_UNMASKED, count**2 // 2):
        raise UnrecordableError("it attends over nearly all pairs of nodes, as without a mask")
    scores = _scores_of(weights, is_edge, softmaxes)
    if scores is not None:  # a weight may have been rounded to 0
        is_edge |= (scores > MASKED).any(dim=2)
    rows, columns = is_edge.nonzero().T
    by_edge = None if scores is None else scores[rows, columns]
    links = torch.stack([columns, rows])
    return PlainSum(links, sent.tensor, z, weights[rows, columns], by_edge, summed)


def _subscripts(equation: str, factors: list[Tensor], result: Tensor) -> list[str]:
    """Name the axes of the two factors and of the result, as einsum does but with no ellipsis."""
    inputs, arrow, out = equation.replace(" ", "").partition("->")
    if not arrow:
        out = "..." + "".join(sorted(x for x in inputs if x.isalpha() and inputs.count(x) == 1))
    spare = "".join(x for x in ascii_uppercase if x not in equation)
    letters = []
    for term, tensor in zip([*inputs.split(","), out], [*factors, result], strict=True):
        unnamed = tensor.dim() - len(term.replace("...", ""))
        if unnamed < 0:  # a matrix times a vector
            term, unnamed = term.replace("k", ""), unnamed + 1
        letters.append(term.replace("...", spare[:unnamed][::-1]))  # aligned at the right
    return letters


def _arranged(factor: _Factor, axes: str) -> Tensor:
    """Return a view with these axes. An axis that the factor lacks gets the size 1."""
    missing = "".join(x for x in axes if x not in factor.axes)
    tensor = factor.tensor[(..., *[None] * len(missing))]
    return tensor.permute([(factor.axes + missing).index(x) for x in axes])


def _scores_of(weights: Tensor, is_edge: Tensor, softmaxes: list[Softmax]) -> Tensor | None:
    """Return the input [N, N, H] of the softmax that gave the weights, and take it off the list."""
    for place, softmax in reversed(list(enumerate(softmaxes))):
        if softmax.weights.numel() != weights.numel():
            continue
        axes = [n for n, size in enumerate(softmax.weights.shape) if size == len(weights)]
        for pair in ((i, j) for i in axes for j in axes if i != j):
            scores, given = (x.movedim(pair, (0, 1)).reshape(weights.shape) for x in softmax)
            if torch.equal(given[is_edge], weights[is_edge]):
                del softmaxes[place]
                return scores
    return None
