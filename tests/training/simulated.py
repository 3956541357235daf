"""A simulated GPU for torch's CPU build: `with simulated("cuda") as card`.

Its tensors hold real values, say that they are on the card, and refuse what a card refuses: mixed
devices, a generator of another device, `.numpy()`, and on mps float64 and integers past 32 bits.
It has two habits of NVIDIA's cards, as torch documents them. Its scattered sums come in a new order
each time, unless deterministic algorithms are asked for. And as cuda, where TF32 is allowed, it
keeps ten bits of a product's inputs. It has no kernels, streams, memory or speed of its own, and
does not reach another process.

torch's C++ sees the meta device, which autograd accepts in a CPU build. Python sees the card.
"""

from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import numpy as np
import torch
import torch._dynamo  # it inspects torch.Generator, so it is imported before that is replaced
from torch.optim import optimizer
from torch.overrides import TorchFunctionMode
from torch.utils import _device
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map, tree_map_only

CPU, META = torch.device("cpu"), torch.device("meta")
COPIES = {"_to_copy", "copy_"}
INDEXING = {"index", "index_put", "index_put_", "_index_put_impl_"}  # these take the host's indices
READS_VALUES = {"_local_scalar_dense", "nonzero", "equal", "_unique2", "bincount", "masked_select"}
SCATTERED_SUMS = {"index_add", "index_add_", "scatter_add", "scatter_add_"}
FACTORS = {"mm": (0, 1), "bmm": (0, 1), "addmm": (1, 2), "baddbmm": (1, 2)}  # among the arguments
SUBSCRIPTS = (torch.Tensor.__getitem__, torch.Tensor.__setitem__)
FROM_VALUES = (torch.tensor, torch.as_tensor)


class CardTensor(torch.Tensor):
    card = None  # the one that is plugged in
    is_meta = False
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        if cls.card.kind == "mps" and values.dtype == torch.float64:
            raise TypeError("Cannot convert a MPS Tensor to float64 dtype")
        layout = {"strides": values.stride(), "storage_offset": values.storage_offset()}
        with torch.inference_mode(values.is_inference()):
            tensor = cls._make_wrapper_subclass(
                cls, values.shape, dtype=values.dtype, device=META, **layout
            )
        tensor.on_host = values
        return tensor

    @property
    def device(self):
        return torch.device(self.card.kind, 0)

    @property
    def is_cuda(self):
        return self.card.kind == "cuda"

    def __repr__(self):
        return f"CardTensor({self.on_host})"

    def tolist(self):
        return self.cpu().tolist()

    def numpy(self):
        raise TypeError(f"can't convert {self.device} device type tensor to numpy")

    # With these two, Module.to swaps a parameter for its copy on the card.
    def __tensor_flatten__(self):
        return ["on_host"], None

    @staticmethod
    def __tensor_unflatten__(parts, *_):
        return CardTensor(parts["on_host"])

    @classmethod
    def __torch_dispatch__(cls, operation, types, args=(), kwargs=None):
        return cls.card.__torch_dispatch__(operation, types, args, kwargs)


class Generator(torch.Generator):
    """Draws on the host, whichever device it is for."""

    def __new__(cls, device="cpu"):
        generator = super().__new__(cls)
        generator.is_on_card = torch.device(device).type != "cpu"
        return generator

    def __init__(self, device="cpu"):
        pass


class Card(TorchDispatchMode):
    """Carries out each operation on the host. `transfers` counts copies and waits, by name."""

    def __init__(self, kind):
        super().__init__()
        self.kind, self.transfers = kind, Counter()
        self._orders = np.random.default_rng(0)

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        reads_card = any(isinstance(x, CardTensor) for x in tensors)
        writes_card = kwargs["device"] == META if kwargs.get("device") else reads_card
        if not reads_card and not writes_card:
            return operation(*args, **kwargs)
        if operation.has_kernel_for_dispatch_key(torch._C.DispatchKey.CompositeImplicitAutograd):
            with self:  # inference mode hands these over whole
                return operation.decompose(*args, **kwargs)
        self._check_devices(operation.overloadpacket.__name__, args, tensors, writes_card)

        args, kwargs = tree_map_only(CardTensor, lambda x: x.on_host, (args, kwargs))
        args = self._with_habits(operation.overloadpacket.__name__, list(args))
        result = operation(*args, **kwargs | ({"device": CPU} if kwargs.get("device") else {}))
        if operation._schema.is_mutable:  # it returns some of its arguments
            given = {id(getattr(x, "on_host", x)): x for x in tensors}
            return tree_map(lambda x: given.get(id(x), x), result)
        return tree_map_only(torch.Tensor, CardTensor, result) if writes_card else result

    def _with_habits(self, name, args):
        if name in SCATTERED_SUMS and not torch.are_deterministic_algorithms_enabled():
            _, dim, index, terms = args[:4]
            order = torch.from_numpy(self._orders.permutation(terms.shape[dim]))
            args[2] = index.index_select(0 if name.startswith("index") else dim, order)
            args[3] = terms.index_select(dim, order)
        if self.kind == "cuda" and torch.backends.cuda.matmul.fp32_precision == "tf32":
            for place in FACTORS.get(name, ()):
                args[place] = _in_ten_bits(args[place])
        return args

    def _check_devices(self, name, args, tensors, writes_card):
        on_host = [x for x in tensors if not isinstance(x, CardTensor) and x.dim() > 0]
        if name in COPIES:
            if on_host or not writes_card:
                self.transfers["upload" if writes_card else "download"] += 1
        elif name in INDEXING and isinstance(args[0], CardTensor):
            if on_host or any(x is not None and x.dtype == torch.bool for x in args[1]):
                self.transfers[name] += 1
        elif on_host and len(on_host) < len(tensors) and not name.endswith("_like"):
            raise RuntimeError(f"Expected all tensors to be on the same device, in {name}")
        elif name in READS_VALUES:
            self.transfers[name] += 1


def _in_ten_bits(x):
    if x.dtype != torch.float32 or x.layout != torch.strided:
        return x
    fraction, exponent = torch.frexp(x)  # its leading bit is not one of the ten
    return torch.ldexp((fraction * 2**11).round() / 2**11, exponent)


class _AsMeta(TorchFunctionMode):
    """Hides the card's name from C++, which would look for a driver, and checks random draws."""

    def __init__(self, kind):
        super().__init__()
        self.kind = kind

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if function is torch.device:
            return function(*args, **kwargs)
        args = [self._hidden(x) for x in args]
        kwargs = {name: self._hidden(x) for name, x in kwargs.items()}
        if function in SUBSCRIPTS and isinstance(args[0], CardTensor):
            args[1] = _with_tensors(args[1])
        is_for_card = (kwargs.get("device") or _device.CURRENT_DEVICE) == META
        if is_for_card and function in FROM_VALUES and not isinstance(args[0], CardTensor):
            return function(*args, **kwargs | {"device": CPU}).to(META)  # on meta it has no values
        result = function(*args, **kwargs)
        self._check_draw(function, args, kwargs.get("generator"), isinstance(result, CardTensor))
        return result

    def _check_draw(self, function, args, generator, is_on_card):
        if generator is not None and getattr(generator, "is_on_card", False) != is_on_card:
            raise RuntimeError(f"The generator is for another device, in {function.__name__}")
        is_on_mps = is_on_card and self.kind == "mps"
        if is_on_mps and function is torch.randint and args[0] >= 2**31:
            raise RuntimeError("MPS draws integers in 32 bits")

    def _hidden(self, value):
        is_card = isinstance(value, torch.device | str) and str(value).startswith(self.kind)
        return META if is_card else value


def _with_tensors(index):
    """C++ would make a list or an array in an index into a meta tensor, which has no values."""
    if isinstance(index, tuple):
        return tuple(map(_with_tensors, index))
    return torch.tensor(index, device=CPU) if isinstance(index, list | np.ndarray) else index


@contextmanager
def simulated(kind):
    """`kind` is "cuda" or "mps". Within it, `with torch.device(META)` makes it the default."""
    card = Card(kind)
    properties = type("Properties", (), {"total_memory": 8e9})
    answers = {
        "torch.backends.cuda.is_built": kind == "cuda",
        "torch.cuda.device_count": int(kind == "cuda"),
        "torch.cuda.current_device": 0,
        "torch.cuda.get_device_name": "Simulated",
        "torch.cuda.get_device_properties": properties,
        "torch.cuda.get_rng_state": None,
        "torch.cuda.set_rng_state": None,
        "torch.cuda.empty_cache": None,
        "torch.backends.mps.is_available": kind == "mps",
        "torch.mps.recommended_max_memory": 8e9,
        "torch.mps.empty_cache": None,
    }
    with ExitStack() as stack:
        for name, answer in answers.items():
            stack.enter_context(patch(name, return_value=answer))
        stack.enter_context(patch("torch.Generator", Generator))
        stack.enter_context(patch("torch.cuda.default_generators", [torch.default_generator]))
        stack.enter_context(patch.object(CardTensor, "card", card))
        types = [*optimizer._foreach_supported_types, CardTensor]
        stack.enter_context(patch.object(optimizer, "_foreach_supported_types", types))
        stack.enter_context(_AsMeta(kind))
        stack.enter_context(card)
        yield card
