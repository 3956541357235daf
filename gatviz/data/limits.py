"""The limits on what is read. Each reader checks them before it takes the memory."""

from gatviz.errors import InputError, quoted

MAX_NODES, MAX_EDGES, MAX_CELLS, MAX_FEATURES = 500_000, 5_000_000, 80_000_000, 1_000_000
MAX_COLUMNS = 100_000  # each column is examined alone, so more features must come as an array
MAX_BYTES = 1_000_000_000  # of all files together, unpacked
MAX_FILES = 50


def check_bytes(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"With {quoted(name)} the files pass the limit of {limit / 1e6:,.0f} MB unpacked. "
            "Use a part of the graph."
        )


def check_count(name: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(
            f"{quoted(name)} has {count:,} {what}, and the limit is {limit:,}. "
            "Use a part of the graph."
        )


def check_columns(name: str, count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"{quoted(name)} has {count:,} columns, and the limit is {MAX_COLUMNS:,}. Give so many "
            f"features, up to {MAX_FEATURES:,}, as an npz array or as a vector in one cell."
        )
