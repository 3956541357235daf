"""Checking that a device computes the same as plain PyTorch on the CPU, and timing it."""

import time
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatviz.config import Config
from gatviz.data import catalogue
from gatviz.data.graph import Graph
from gatviz.model import plain
from gatviz.model.inputs import CPU
from gatviz.model.sampling import below
from gatviz.presets import PRESETS, preset
from gatviz.training.defaults import one_thread, usual_defaults
from gatviz.training.loop import train_watched
from gatviz.training.trainer import Trainer, generator

TOLERANCE = 1e-3  # rounding alone stays near 1e-6
NEGLIGIBLE = 1e-2  # a tensor this small beside the largest may be all rounding
EPOCHS, DRAWS = 30, 100_000
LEAST_ACCURACY = 0.7  # on Cora's validation nodes, of which the largest class has 0.3


class Differences(NamedTuple):
    """The largest error of any tensor, relative to that tensor's norm."""

    weights: float
    gradients: float


class Trial(NamedTuple):
    val_accuracy: float
    epoch_seconds: float  # the median


def cases() -> list[tuple[Graph, Config]]:
    """Return a case for each preset on a synthetic graph, with dense and with sparse features."""
    dense = catalogue.load("synthetic-0.5-0.5-100")
    is_kept = np.random.default_rng(0).random(dense.features.shape) < 0.15
    is_kept[:, 0] = True  # no two nodes are alike, so top-K meets no tie for rounding to break
    sparse = replace(dense, features=dense.features * is_kept)
    fixed = {"dropout": 0, "attention_dropout": 0, "batch_size": None}  # devices draw otherwise
    configs = [preset(name, split=Config.split, **fixed) for name in PRESETS]
    return list(product((dense, sparse), configs))


def differences(device: torch.device) -> Differences:
    """Return the largest differences from the CPU over one training step of each case."""
    with usual_defaults(), one_thread():
        found = [_differences(graph, config, device) for graph, config in cases()]
    return Differences(*np.max(found, axis=0).tolist())  # np.max lets a NaN through


def draws_evenly(device: torch.device) -> bool:
    """Return whether the samplers' integers are uniform below 10^12, in first digit and in last."""
    limits = torch.full((DRAWS,), 10**12, device=device)
    drawn = below(limits, generator(0, device)).cpu().numpy()
    shares = [np.bincount(digit, minlength=10) / DRAWS for digit in (drawn // 10**11, drawn % 10)]
    return bool(np.allclose(shares, 0.1, atol=0.01))  # ten standard errors


def trial(device: torch.device) -> Trial:
    """Train `cgat` on Cora briefly, in the usual way, and return its accuracy and speed."""
    moments = []

    def watch(measures: dict[str, float]) -> bool:
        moments.append(time.perf_counter())  # the device has finished: its measures are here
        return True

    run = train_watched(catalogue.load("cora"), preset("cgat", epochs=EPOCHS), str(device), watch)
    return Trial(run.accuracy["val"], float(np.median(np.diff(moments))))


def _differences(graph: Graph, config: Config, device: torch.device) -> Differences:
    tested, reference = Trainer(graph, config, device), Trainer(graph, config, CPU, plain)
    if tested.graph_loss and reference.graph_loss:  # both take the device's negative samples
        negatives = tested.graph_loss.sampler.uniform(generator(config.seed, device))
        tested.graph_loss.fixed_negatives, reference.graph_loss.fixed_negatives = (
            negatives,
            negatives.cpu(),
        )
    weights, gradients = _step(tested)
    right_weights, right_gradients = _step(reference)
    return Differences(_gap(weights, right_weights), _gap(gradients, right_gradients))


def _step(trainer: Trainer) -> tuple[list[Tensor], list[Tensor]]:
    """Take one step. Return each layer's attention weights before it, and every gradient."""
    weights = [layer.weights for layer in trainer.evaluate().outputs]
    trainer.epoch()
    return weights, [x.grad for x in trainer.network.parameters() if x.grad is not None]


def _gap(found: list[Tensor], right: list[Tensor]) -> float:
    """Return the largest relative error between the tensors in `found` and those in `right`."""
    errors = torch.stack([(x.cpu() - y).norm() for x, y in zip(found, right, strict=True)])
    sizes = torch.stack([y.norm() for y in right])
    return float((errors / sizes.clamp(min=NEGLIGIBLE * sizes.max())).max())
