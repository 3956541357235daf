"""Norms of a hidden layer's output x [N, width]. Neither has parameters."""

import math

import torch.nn.functional as F
from torch import Tensor

from gatviz.config import NORM_EPSILON


def pair_norm(x: Tensor) -> Tensor:
    """sqrt(width) c_i / sqrt(mean_j |c_j|^2), with c_i = x_i - mean_j x_j.

    Zhao and Akoglu, "PairNorm: Tackling Oversmoothing in GNNs", arXiv 1909.12223.
    """
    centred = x - x.mean(0)
    mean_square = centred.square().sum(1).mean()
    return centred * (math.sqrt(x.shape[1]) * (mean_square + NORM_EPSILON).rsqrt())


def layer_norm(x: Tensor) -> Tensor:
    """(x_i - mean(x_i)) / std(x_i), over each node's own features.

    Ba et al., "Layer Normalization", arXiv 1607.06450.
    """
    return F.layer_norm(x, x.shape[1:], eps=NORM_EPSILON)


NORMS = {"pair": pair_norm, "layer": layer_norm}
