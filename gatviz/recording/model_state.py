"""Leave a user's model as it was, and keep a copy of it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from itertools import chain
from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.nn import MessagePassing

from gatviz.training.seeding import own_random_stream


@contextmanager
def left_as_it_was(model: nn.Module, seed: int | None = None) -> Iterator[nn.Module]:
    """Undo what a pass changes: modes, caches, buffers and the random stream, which `seed` sets."""
    tensors = list(chain(model.parameters(), model.buffers()))
    with own_random_stream(seed, {x.device for x in tensors}), ExitStack() as undo:
        if any(map(nn.parameter.is_lazy, tensors)):  # a pass would initialise them for good
            yield deepcopy(model)
            return
        for part in state_of(model):
            if not isinstance(part, Tensor):
                undo.callback(_refill, part, _content(part))
            elif part.layout == torch.strided:
                undo.callback(_reset, part, part.data, part.detach().clone())
        yield model


def copy_of(model: nn.Module) -> nn.Module:
    """Return a copy that further training does not change, and that has no graph in its caches."""
    # deepcopy refuses a tensor that a layer has kept from a training step, such as its attention.
    kept = [x for x in state_of(model) if isinstance(x, Tensor) and not x.is_leaf]
    copied = deepcopy(model, {id(x): x.detach().clone() for x in kept})
    for module in copied.modules():
        if isinstance(module, MessagePassing):
            vars(module).update({x: None for x in vars(module) if x.startswith("_cached_")})
    copied.zero_grad()
    return copied


def is_uninitialised(model: nn.Module) -> bool:
    """Return whether some parameters are drawn only in the first pass, as with in_channels=-1."""
    return any(nn.parameter.is_lazy(each) or each.numel() == 0 for each in model.parameters())


def state_of(model: nn.Module) -> Iterator[Any]:
    """Yield each tensor, dictionary, list and set that the model holds, however deeply nested."""
    waiting: list[Any] = [model]
    seen = set()
    while waiting:
        part = waiting.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, Tensor | dict | list | set):
            yield part
        if isinstance(part, nn.Module):
            waiting.append(vars(part))
        elif isinstance(part, dict):
            waiting.extend(part.values())
        elif isinstance(part, list | tuple):
            waiting.extend(part)


def _content(container: Any) -> list[Any]:
    """List what a container holds. A dictionary's keys and values alternate."""
    return list(chain(*container.items()) if isinstance(container, dict) else container)


def _refill(container: Any, content: list[Any]) -> None:
    if list(map(id, _content(container))) == list(map(id, content)):
        return  # nothing changed, and some containers are read-only
    container.clear()
    if isinstance(container, list):
        container.extend(content)
    elif isinstance(container, dict):
        container.update(dict(zip(content[::2], content[1::2], strict=True)))
    else:
        container.update(content)


def _reset(tensor: Tensor, storage: Tensor, values: Tensor) -> None:
    if tensor.shape != storage.shape:
        tensor.data = storage
    elif not torch.equal(tensor, values):
        tensor.data.copy_(values)
