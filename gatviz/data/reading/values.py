"""From a column of text to classes, a split or numbers."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from gatviz.data.doubts import Doubt
from gatviz.data.graph import MAX_CLASSES, UNLABELLED
from gatviz.data.masks import PART_WORDS
from gatviz.data.reading import words
from gatviz.data.reading.tables import Column, Table, some_of
from gatviz.data.splits import NONE
from gatviz.errors import InputError, quoted

MOSTLY_DISTINCT = 0.7  # a column with more distinct values a row names nodes, not classes
LARGEST = np.finfo(np.float32).max
UNKNOWN = {
    "", "?", "-", "nan", "n/a", "#n/a", "<na>", "null", "unknown", "(unknown)", "unlabelled",
    "unlabeled",
}  # fmt: skip
PARTS = dict.fromkeys(("", "none", "unused", "na", "nan"), NONE) | PART_WORDS
_SHEET_ERROR = r"#(div/0!|value!|ref!|num!|null!|name\?)"
_TRUTHS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:\{0}\d{{3}})+"  # 1,234 or 1.234: thousands or a fraction?


def repeats(column: Column) -> bool:
    filled = (text := column.text)[text != ""]
    return 0 < filled.nunique() <= max(MOSTLY_DISTINCT * len(filled), 2)


def classes_in(column: Column, notes: list[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The class names, and [rows] labels."""
    text = column.text.str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)
    is_exponent = text.str.fullmatch(r"-?[0-9](\.[0-9]+)?[eE]\+0[0-9]")  # as numpy's savetxt writes
    text = text.mask(is_exponent, text[is_exponent].map(lambda each: f"{float(each):.15g}"))
    folded = text.str.normalize("NFKC").str.replace(r"\s+", " ", regex=True).str.casefold()
    folded = folded.str.replace(r"(?<=[a-z])\.$", "", regex=True)
    is_known = ~(folded.isin(UNKNOWN) | folded.str.fullmatch(_SHEET_ERROR))
    if folded[is_known].str.fullmatch(r"-1|\d+").all() and set(folded[is_known]) != {"-1", "1"}:
        is_known &= folded != "-1"
    if blanks := [each for each in text[~is_known].unique() if each]:
        notes.append(f"Taken to mean no class: {some_of(blanks)}.")
    spellings = Counter(zip(folded[is_known], text[is_known], strict=True)).most_common()
    names = dict(pair for pair, _ in reversed(spellings))  # the commonest spelling comes last
    if not names:
        raise InputError(f"No node has a class under {quoted(column.name)}. Fill some in.")
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"{quoted(column.name)} holds {len(names):,} classes, and the limit is "
            f"{MAX_CLASSES:,}. Choose another class column."
        )
    if len(spellings) > len(names):
        notes.append(
            "Class names that differ only in letter case, spacing or a full stop were merged."
        )
    if len(names) == 1 or (len(names) > 10 and 3 * len(names) > 2 * is_known.sum()):
        fact = "There is only one class" if len(names) == 1 else "Most classes have a single node"
        question = "Is the class column the right one?"
        notes.append(Doubt(f"{fact}, so there is little to learn. {question}"))
    if "na" in names:
        notes.append(Doubt("'NA' counts as a class. Leave a cell empty for an unknown class."))
    order = sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name))
    labels = np.where(is_known, pd.Index(order).get_indexer(pd.Index(folded)), UNLABELLED)
    return tuple(names[name] for name in order), labels


def parts_in(column: Column) -> np.ndarray:
    parts = column.text.map(words.key).map(PARTS)
    if parts.isna().any():
        raise column.fault(int(parts.isna().argmax()), "is not train, val, test or empty.")
    return parts.to_numpy(np.int8)


def flags_in(column: Column) -> pd.Series:
    """[rows] 1 for true, 0 for false or empty, and NaN for anything else."""
    flags = pd.to_numeric(column.text.str.casefold().replace(_TRUTHS | {"": "0"}), "coerce")
    return flags.where(flags.isin([0, 1]))


def numbers_in(column: Column, has_decimal_commas: bool) -> np.ndarray | None:
    """[rows] with NaN for a missing value, or None if the column is text."""
    if not has_decimal_commas:
        with suppress(ValueError):
            return _finite(column, column.table.cells[:, column.number].astype(float))
    text = column.text.str.casefold().str.replace("−", "-").replace(_TRUTHS)
    text = text.str.replace("(?<=\\d)[ '\u00a0\u202f](?=\\d{3})", "", regex=True)
    grouping = "." if has_decimal_commas else ","
    is_grouped = text.str.fullmatch(_GROUPED.format(grouping) + r"(?:[.,]\d+)?")
    is_doubtful = is_grouped & (text.str.count("[.,]") == 1)
    shows_fractions = text.str.contains("," if has_decimal_commas else ".", regex=False).any()
    if is_doubtful.any() and not shows_fractions:
        cure = "Save the numbers with a decimal point and without thousands separators."
        raise column.fault(int(is_doubtful.argmax()), f"could be read in two ways. {cure}")
    text = text.mask(is_grouped, text.str.replace(grouping, "")).str.replace(",", ".")
    numbers, is_missing = pd.to_numeric(text, errors="coerce"), text.isin([*UNKNOWN, "na", "none"])
    is_text = numbers.isna() & ~is_missing
    if is_text.sum() > numbers.notna().sum():
        return None
    if is_text.any():
        raise column.fault(
            int(is_text.argmax()),
            "is not a number, as the others are. Mend it, or choose the features.",
        )
    return _finite(column, numbers.to_numpy(float))


def uses_decimal_commas(table: Table) -> bool:
    """Whether some number can only be read that way, as 0,25 and 1.234,5 can."""
    sample = pd.Series(
        table.cells[:: 1 + table.cells.size // 200_000].ravel(), dtype=str
    ).str.strip()
    has_comma = sample.str.fullmatch(r"[-+−]?\d[\d.]*,\d+(?:[eE][-+]?\d+)?")
    return bool(
        (has_comma & ~sample.str.replace("−", "-").str.fullmatch(_GROUPED.format(","))).any()
    )


def _finite(column: Column, numbers: np.ndarray) -> np.ndarray:
    if (too_large := abs(numbers) > LARGEST).any():
        raise column.fault(int(too_large.argmax()), "is too large for a feature.")
    return numbers
