"""Floats in SIMD registers, as two numba types: 8 lanes, and a tile of 8 x 8.

A layer has about eight heads and a head about eight features. LLVM does not vectorise loops that
short unless it knows their length, so the kernels say it themselves. It lowers these vectors to
AVX, SSE or NEON as the machine allows.

    load(scores, (e, h))   lanes: scores[e, h : h + 8]
    load(z, (i, h, c))     a tile: z[i, h : h + 8, c : c + 8]

What lies past the end of an axis loads as zero, and is not stored. A bool is 0 or 1.
"""

import operator
import platform
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8
_LANES_A_LINE = 16  # of the processor's cache
_INT, _FLOAT = ir.IntType(32), ir.FloatType()
_ITEMS = {types.float32: _FLOAT, types.boolean: ir.IntType(8)}
_IS_ARM = platform.machine().lower() in ("arm64", "aarch64")


class _Vector(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"float32x{count}")
        self.count = count

    @property
    def llvm(self) -> Any:
        return ir.VectorType(_FLOAT, self.count)


_LANES, _TILE = _Vector(WIDTH), _Vector(WIDTH * WIDTH)
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


class _Code:
    """Writes the instructions for one call of a primitive."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.builder = context, builder
        self.kinds, self.returns = signature.args, signature.return_type

    def call(self, name: str, returns: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, arguments)

    def pick(self, positions: Any, vector: Any) -> Any:
        order = ir.VectorType(_INT, len(positions))(list(positions))
        return self.builder.shuffle_vector(vector, vector, order)

    def repeat(self, scalar: Any, count: int) -> Any:
        vector = self.builder.insert_element(ir.VectorType(scalar.type, 1)(None), scalar, _INT(0))
        return self.pick([0] * count, vector)

    def vectors(self, values: Any) -> list[Any]:
        """Return the arguments as vectors of the result's length. A number fills every lane."""
        return [
            value
            if isinstance(kind, _Vector)
            else self.repeat(
                self.context.cast(self.builder, value, kind, types.float32), self.returns.count
            )
            for value, kind in zip(values, self.kinds, strict=True)
        ]


class _Place:
    """Where array[index] lies in memory, and how much of the array follows it."""

    def __init__(self, code: _Code, array: Any, index: Any) -> None:
        self.code, self.builder = code, code.builder
        context, builder, (kind, index_kinds, *_) = code.context, code.builder, code.kinds
        array = context.make_array(kind)(context, builder, array)
        parts = zip(cgutils.unpack_tuple(builder, index), index_kinds, strict=True)
        index = [context.cast(builder, *part, types.intp) for part in parts]
        self.shape = cgutils.unpack_tuple(builder, array.shape)
        self.left = [builder.sub(*pair) for pair in zip(self.shape, index, strict=True)]
        self.item = _ITEMS[kind.dtype]
        self.first = cgutils.get_item_pointer(context, builder, kind, array, index)

    def head(self, k: int) -> Any:
        """Return a pointer to a tile's k-th row."""
        step = self.shape[-1]
        return self.builder.gep(self.first, [self.builder.mul(step, step.type(k))])

    def transfer(self, move: Callable[[Any, range, Any], None]) -> None:
        """Call move(pointer, lanes, mask) for as few pieces as cover what is inside the array."""
        if len(self.shape) == 2:
            self._by_row(move, rows=1)
            return
        is_packed = self.builder.and_(
            self._is(self.shape[-1], "==", WIDTH), self._is(self.left[1], ">=", WIDTH)
        )
        with self.builder.if_else(is_packed) as (then, otherwise):
            with then:
                move(self.first, range(_TILE.count), None)
            with otherwise:
                self._by_row(move, rows=WIDTH)

    def _by_row(self, move: Callable[[Any, range, Any], None], rows: int) -> None:
        builder = self.builder
        room = self.code.repeat(builder.trunc(self.left[-1], _INT), WIDTH)
        inside = builder.icmp_signed("<", room.type(list(range(WIDTH))), room)
        with builder.if_else(self._is(self.left[-1], ">=", WIDTH)) as branches:
            for branch, mask in zip(branches, (None, inside), strict=True):
                with branch:
                    done = builder.append_basic_block()
                    for k in range(rows):
                        if k > 0:
                            more = builder.append_basic_block()
                            builder.cbranch(self._is(self.left[1], ">", k), more, done)
                            builder.position_at_end(more)
                        move(self.head(k), range(k * WIDTH, (k + 1) * WIDTH), mask)
                    builder.branch(done)
                    builder.position_at_end(done)

    def _is(self, value: Any, comparison: str, number: int) -> Any:
        return self.builder.icmp_signed(comparison, value, value.type(number))


def _primitive(result: Callable[..., Any], symbol: Any = None) -> Callable[[Any], Any]:
    """Make a function that writes LLVM instructions callable from a kernel.

    `result` maps the arguments' types to the result's. numba's `overload` would do too, but it
    compiles a function for each use, which doubles the wait on a cold cache.
    """

    def register(write: Any) -> Any:
        type_callable(symbol or write)(lambda context: result)
        accepted = [(_Vector, types.Any), (types.Number, _Vector)]
        for kinds in accepted if symbol else [(types.VarArg(types.Any),)]:
            lower_builtin(symbol or write, *kinds)(
                lambda context, builder, signature, values: write(
                    _Code(context, builder, signature), *values
                )
            )
        return write

    return register


def _vector_at(array: Any, index: Any) -> Any:
    if array.dtype in _ITEMS and array.layout == "C" and len(index) == array.ndim:
        return {2: _LANES, 3: _TILE}[array.ndim]
    return None


def _vector_among(x: Any, y: Any) -> Any:
    return next((kind for kind in (x, y) if isinstance(kind, _Vector)), None)


@_primitive(_vector_at)
def load(code: _Code, array: Any, index: Any) -> Any:
    builder, place = code.builder, _Place(code, array, index)
    item = place.item
    result = cgutils.alloca_once_value(builder, ir.VectorType(item, code.returns.count)(None))

    def move(pointer: Any, lanes: range, mask: Any) -> None:
        piece = ir.VectorType(item, len(lanes))
        pointer = builder.bitcast(pointer, piece.as_pointer())
        if mask is None:
            value = builder.load(pointer, align=1)
        else:
            name = f"llvm.masked.load.v8{item.intrinsic_name}.p0"
            value = code.call(name, piece, pointer, _INT(1), mask, piece(None))
        slot = builder.gep(builder.bitcast(result, item.as_pointer()), [_INT(lanes.start)])
        builder.store(value, builder.bitcast(slot, piece.as_pointer()))

    place.transfer(move)
    value = builder.load(result)
    return value if item == _FLOAT else builder.uitofp(value, code.returns.llvm)


@_primitive(lambda array, index, value: types.void if _vector_at(array, index) == value else None)
def store(code: _Code, array: Any, index: Any, value: Any) -> None:
    builder, place = code.builder, _Place(code, array, index)
    if place.item != _FLOAT:
        value = builder.fptoui(value, ir.VectorType(place.item, value.type.count))

    def move(pointer: Any, lanes: range, mask: Any) -> None:
        piece = code.pick(lanes, value)
        pointer = builder.bitcast(pointer, piece.type.as_pointer())
        if mask is None:
            builder.store(piece, pointer, align=1)
        else:
            name = f"llvm.masked.store.v8{place.item.intrinsic_name}.p0"
            code.call(name, ir.VoidType(), piece, pointer, _INT(1), mask)

    place.transfer(move)


@_primitive(lambda array, index: types.void)
def prefetch(code: _Code, array: Any, index: Any) -> None:
    """Start to bring what `load` would read into the cache."""

    def fetch(pointer: Any, lanes: range, mask: Any) -> None:
        for lane in range(0, len(lanes), _LANES_A_LINE):
            line = code.builder.gep(pointer, [_INT(lane)])
            code.call("llvm.prefetch.p0", ir.VoidType(), line, _INT(0), _INT(3), _INT(1))

    _Place(code, array, index).transfer(fetch)


@_primitive(lambda number: _LANES)
def repeat(code: _Code, number: Any) -> Any:
    """Return lanes that all hold one number."""
    return code.vectors([number])[0]


@_primitive(lambda lanes: _TILE)
def spread(code: _Code, lanes: Any) -> Any:
    """Return a tile whose every row repeats one lane, as lanes[:, None] broadcasts."""
    return code.pick([k // WIDTH for k in range(_TILE.count)], lanes)


@_primitive(lambda vector: {_TILE: _LANES, _LANES: types.float32}[vector])
def total(code: _Code, vector: Any) -> Any:
    """Return the sums of a tile's rows, or the sum of lanes.

    They are added in the order that LLVM's own sum uses on each kind of processor. Stored runs
    depend on that order.
    """
    for distance in (4, 1, 1) if _IS_ARM else (4, 2, 1):
        left = [k for k in range(vector.type.count) if not k & distance]
        right = [k + distance for k in left]
        vector = code.builder.fadd(code.pick(left, vector), code.pick(right, vector))
    return vector if code.returns == _LANES else code.builder.extract_element(vector, _INT(0))


@_primitive(lambda x, y, then, otherwise: x)
def if_above(code: _Code, x: Any, y: Any, then: Any, otherwise: Any) -> Any:
    """Return, for each lane, `then if x > y else otherwise`."""
    x, y, then, otherwise = code.vectors([x, y, then, otherwise])
    return code.builder.select(code.builder.fcmp_ordered(">", x, y), then, otherwise)


@_primitive(lambda x, y, z: z)
def multiply_add(code: _Code, x: Any, y: Any, z: Any) -> Any:
    """Return x * y + z, rounded once."""
    name = f"llvm.fma.v{code.returns.count}f32"
    return code.call(name, code.returns.llvm, *code.vectors([x, y, z]))


@_primitive(lambda lanes: lanes)
def nearest_whole(code: _Code, lanes: Any) -> Any:
    return code.call(f"llvm.rint.v{code.returns.count}f32", code.returns.llvm, lanes)


@_primitive(lambda lanes: lanes)
def power_of_two(code: _Code, exponent: Any) -> Any:
    """Return 2 ** n for a whole n from -126 to 127, or 0 for -127, by setting the exponent bits."""
    integers = ir.VectorType(_INT, code.returns.count)
    # In a float from 2 ** 23 on, the lowest bits count in ones. Its exponent has a bias of 127.
    biased = code.builder.fadd(exponent, code.returns.llvm(2.0**23 + 127))
    shifted = code.builder.shl(code.builder.bitcast(biased, integers), integers(23))
    return code.builder.bitcast(shifted, code.returns.llvm)


def _operator(symbol: Any, instruction: Any) -> None:
    _primitive(_vector_among, symbol)(
        lambda code, *values: instruction(code.builder, *code.vectors(values))
    )


_operator(operator.add, ir.IRBuilder.fadd)
_operator(operator.sub, ir.IRBuilder.fsub)
_operator(operator.mul, ir.IRBuilder.fmul)
_operator(operator.truediv, ir.IRBuilder.fdiv)
