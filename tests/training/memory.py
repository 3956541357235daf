"""The most bytes that tensors hold at once, counted on the meta device, where they take none."""

import weakref

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from gatviz.training.trainer import Trainer


class PeakBytes(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.peak, self._sizes = 0, weakref.WeakKeyDictionary()

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        for tensor in tree_leaves(result):
            if isinstance(tensor, torch.Tensor) and tensor.is_meta:
                self._sizes[tensor.untyped_storage()] = tensor.untyped_storage().nbytes()
        self.peak = max(self.peak, sum(self._sizes.values()))
        return result


def plain_peak_gigabytes(graph, config):
    with PeakBytes() as counter:
        trainer = Trainer(graph, config, torch.device("meta"))
        trainer.epoch()
        trainer.epoch()  # by now the optimiser has its state
    return counter.peak / 1e9
