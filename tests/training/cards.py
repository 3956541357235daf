"""Simulated NVIDIA cards that can be made to raise one of torch's own errors."""

from types import SimpleNamespace

import torch

from gatviz.model import plain
from gatviz.training import devices
from gatviz.training.trainer import Trainer

NO_KERNELS = "CUDA error: no kernel image is available for execution on the device"
OLD_DRIVER = "The NVIDIA driver on your system is too old (found version 12020)."
NO_DRIVER = "Found no NVIDIA driver on your system."
BUSY = "CUDA error: CUDA-capable device(s) is/are busy or unavailable"
CUBLAS_FULL = "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"
ILLEGAL_ACCESS = "CUDA error: an illegal memory access was encountered\nFor debugging consider..."


class Cards:
    def __init__(self, patch):
        self.count, self.gigabytes, self.ops = 1, 8, plain
        self.errors = {}  # by device: what an epoch raises
        self.epochs = self.caches_freed = 0
        build, epoch = Trainer.__init__, Trainer.epoch

        def build_and_note_card(trainer, graph, config, device, ops=None, score=None):
            trainer.card = None if device.type == "cpu" else str(device)
            build(trainer, graph, config, device, self.ops if trainer.card else ops, score)

        def epoch_or_error(trainer, see=None):
            if trainer.card:
                self.epochs += 1
            if trainer.card in self.errors:
                raise self.errors[trainer.card]
            return epoch(trainer, see)

        def empty_cache():
            self.caches_freed += 1

        def properties(device):
            return SimpleNamespace(total_memory=1e9 * self.gigabytes)

        patch.setattr(Trainer, "__init__", build_and_note_card)
        patch.setattr(Trainer, "epoch", epoch_or_error)
        patch.setattr(torch.cuda, "device_count", lambda: self.count)
        patch.setattr(torch.cuda, "get_device_properties", properties)
        patch.setattr(torch.cuda, "empty_cache", empty_cache)


def forget_devices():
    """Forget all that the module has cached about the cards, as a new process would."""
    for function in vars(devices).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
