"""Torch's global random stream, which a user's code draws from."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch


@contextmanager
def own_random_stream(seed: int | None, devices: Iterable[torch.device] = ()) -> Iterator[None]:
    """Seed torch's global random stream, unless `seed` is None, and restore it afterwards."""
    cards = [device for device in devices if device.type == "cuda"]
    numbers = {torch.cuda.current_device() if x.index is None else x.index for x in cards}
    with torch.random.fork_rng(devices=numbers):
        if seed is not None:  # torch.manual_seed would also seed the GPUs that are not restored
            torch.default_generator.manual_seed(seed)
            for number in numbers:
                torch.cuda.default_generators[number].manual_seed(seed)
        yield
