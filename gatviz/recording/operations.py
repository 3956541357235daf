"""The kinds of torch functions that a recording tells apart, and the tensors in their arguments."""

from collections.abc import Callable, Iterator
from typing import Any

from torch import Tensor

LAYER = "layer"  # the name of the step that stands for a layer's output
MAPS = {LAYER, "linear", "matmul", "__matmul__", "mm", "addmm", "einsum", "conv1d"}
PRODUCTS = {"matmul", "__matmul__", "mm", "_sparse_mm", "spmm"}
SUMS = {"add", "add_", "__add__", "__radd__", "__iadd__", "sub", "sub_", "lerp", "maximum"}
JOINS = {"cat", "concat", "concatenate", "hstack", "column_stack", "stack", "__setitem__", "copy_"}


def is_in_place(name: str) -> bool:
    return name.endswith("_") and not name.endswith("__")


def tensors_in(value: Any) -> Iterator[Tensor]:
    """Yield the tensors in nested tuples, lists and dictionaries, in order."""
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors_in(each)


def with_tensors(value: Any, change: Callable[[Tensor], Tensor]) -> Any:
    """Copy nested tuples, lists and dictionaries, with each tensor changed."""
    if isinstance(value, Tensor):
        return change(value)
    if type(value) in (tuple, list):
        return type(value)(with_tensors(each, change) for each in value)
    if type(value) is dict:
        return {key: with_tensors(each, change) for key, each in value.items()}
    return value
