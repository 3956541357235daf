"""Take the gradient of one of a model's logits with respect to the nodes' features."""

import numpy as np
import torch
from torch import Tensor
from torch.autograd.graph import GradientEdge, get_gradient_edge

from gatviz.errors import InputError

# The names of autograd's nodes, without their ending "Backward0".
_NORMALISERS = {"Softmax", "LogSoftmax", "Sigmoid", "LogSigmoid"}
_ELEMENTWISE = {"Log", "Exp", "ToCopy", "Clone"}


def lengths_of_gradient(scores: Tensor, row: int, label: int, x: Tensor) -> np.ndarray:
    """Return the length [N] of each node's part of the gradient of one class score.

    `scores` is what the model computed from x [N, ...], with a row for each node.
    """
    chosen = torch.zeros(scores.shape, dtype=scores.dtype, device=scores.device)
    by_node = chosen.view(len(x), -1)
    by_node[row, min(label, by_node.shape[1] - 1)] = 1  # two classes may share one column
    gradient = None
    if scores.requires_grad:
        try:
            (gradient,) = torch.autograd.grad(
                [_logits_behind(scores)], x, [chosen], allow_unused=True
            )
        except RuntimeError as error:
            raise InputError(f"The model's backward pass failed: {error}") from error
    if gradient is None:
        raise InputError(
            "The model's class scores have no gradient with respect to data.x. Either it does not "
            "read x, or it uses .detach(), torch.no_grad() or NumPy on the way."
        )
    return gradient.reshape(len(x), -1).cpu().double().norm(dim=1).numpy()


def _logits_behind(scores: Tensor) -> GradientEdge:
    """Step back over a final softmax or sigmoid, so that the gradient is that of the logits."""
    output = edge = get_gradient_edge(scores)
    while (name := edge.node.name().partition("Backward")[0]) in _NORMALISERS | _ELEMENTWISE:
        edge = GradientEdge(*edge.node.next_functions[0])  # type: ignore[arg-type]
        if name in _NORMALISERS:
            return edge
    return output
