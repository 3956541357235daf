"""Eight floats in one SIMD register, as a numba type.

A head has about eight features and a layer about eight heads. LLVM does not vectorise loops that
short unless it knows their length, so the kernels say it themselves. It lowers these vectors to
AVX, SSE or NEON as the machine allows. numba's cache does not watch this file: after changing it,
touch kernels.py.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 8
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INT = ir.IntType(32)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _broadcast(builder: Any, scalar: Any) -> Any:
    vector = ir.VectorType(scalar.type, WIDTH)(None)
    first = builder.insert_element(vector, scalar, _INT(0))
    return builder.shuffle_vector(first, vector, ir.VectorType(_INT, WIDTH)(None))


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _lanes:
        return value
    return _broadcast(builder, context.cast(builder, value, kind, types.float32))


def _call(builder: Any, name: str, returns: Any, *arguments: Any, **options: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, **options)


def _locate(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> tuple[Any, ...]:
    """A pointer to array[index], whether a whole vector fits in that row, and which lanes do."""
    array = context.make_array(kind)(context, builder, array)
    index = cgutils.unpack_tuple(builder, index)
    item = cgutils.get_item_pointer(context, builder, kind, array, index)
    pointer = builder.bitcast(item, _FLOATS.as_pointer())
    left = builder.trunc(
        builder.sub(cgutils.unpack_tuple(builder, array.shape)[-1], index[-1]), _INT
    )
    lane = ir.VectorType(_INT, WIDTH)(list(range(WIDTH)))
    inside = builder.icmp_signed("<", lane, _broadcast(builder, left))
    return pointer, builder.icmp_signed(">=", left, _INT(WIDTH)), inside


def _is_row_index(array: Any, index: Any) -> bool:
    is_plain = array.dtype == types.float32 and array.layout == "C"
    return is_plain and index == types.UniTuple(types.intp, array.ndim)


@intrinsic
def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer, whole, inside = _locate(context, builder, array, *values)
        result = cgutils.alloca_once(builder, _FLOATS)
        with builder.if_else(whole, likely=True) as (then, otherwise):
            with then:
                builder.store(builder.load(pointer, align=4), result)
            with otherwise:
                arguments = pointer, _INT(4), inside, _FLOATS(None)
                builder.store(
                    _call(builder, "llvm.masked.load.v8f32.p0", _FLOATS, *arguments), result
                )
        return builder.load(result)

    return (_lanes(array, index), emit) if _is_row_index(array, index) else None


@intrinsic
def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, whole, inside = _locate(context, builder, array, *values[:2])
        vector = _as_lanes(context, builder, values[2], value)
        with builder.if_else(whole, likely=True) as (then, otherwise):
            with then:
                builder.store(vector, pointer, align=4)
            with otherwise:
                arguments = vector, pointer, _INT(4), inside
                _call(builder, "llvm.masked.store.v8f32.p0", ir.VoidType(), *arguments)

    return (types.void(array, index, value), emit) if _is_row_index(array, index) else None


def _lanewise(build: Callable[..., Any]) -> Any:
    """A function of two vectors, either of which may be a number."""

    @intrinsic
    def function(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(values, signature.args, strict=True)
            return build(builder, *(_as_lanes(context, builder, *pair) for pair in pairs))

        return _lanes(left, right), emit

    return function


def _operator(symbol: Any, function: Any) -> None:
    @overload(symbol)
    def choose(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
        return (lambda left, right: function(left, right)) if _lanes in (left, right) else None


@intrinsic
def _repeat(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_lanes(context, builder, values[0], number)

    return _lanes(number), emit


@intrinsic
def _total(typing: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name, zero = "llvm.vector.reduce.fadd.v8f32", ir.FloatType()(-0.0)
        return _call(builder, name, ir.FloatType(), zero, *values, fastmath=("reassoc",))

    return types.float32(_lanes), emit


load: Any = _load  # load(array, index): the next eight values of a row; zeros past its end
store: Any = _store  # store(array, index, lanes): as many as the row has room for
repeat: Any = _repeat  # one number in every lane
total: Any = _total  # the sum of the lanes
larger = _lanewise(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
smaller = _lanewise(lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
above = _lanewise(lambda b, x, y: b.uitofp(b.fcmp_ordered(">", x, y), _FLOATS))  # 1 or 0

_operator(operator.add, _lanewise(ir.IRBuilder.fadd))
_operator(operator.sub, _lanewise(ir.IRBuilder.fsub))
_operator(operator.mul, _lanewise(ir.IRBuilder.fmul))
_operator(operator.truediv, _lanewise(ir.IRBuilder.fdiv))
