"""A graph as the user gave it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from gatviz.errors import InputError, quoted

UNLABELLED = -1
MAX_CLASSES = 1000
SPARSE_BELOW = 0.25  # share of non-zero features

Features: TypeAlias = sparse.csr_array | np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Nodes with features and classes, and the links between them.

    Get one from `gatviz.load` or `gatviz.from_pyg`. Its public parts: num_nodes, num_links,
    classes, ids and notes.
    """

    title: str
    ids: tuple[str, ...]
    classes: tuple[str, ...]
    features: Features  # [N, F]
    labels: np.ndarray  # [N] index into classes, or UNLABELLED
    links: np.ndarray  # [2, L] source and target; any order, repeats and loops allowed
    names: tuple[str, ...] | None = None
    feature_names: tuple[str, ...] | None = None
    public_splits: np.ndarray | None = None  # [S, N] codes as in `splits`
    positions: np.ndarray | None = None  # [N, 2], where a layout ships with the graph
    noun: str = "node"
    notes: tuple[str, ...] = ()  # what the reader chose, merged and dropped
    upload: str = ""  # its name among the app's uploads, if it is one

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", _compact(self.features))
        object.__setattr__(self, "labels", np.array(self.labels, dtype=np.int64))
        object.__setattr__(self, "links", np.array(self.links, dtype=np.int64))
        self._check()

    def _check(self) -> None:
        count = self.num_nodes
        if len(self._index_of) != count:
            twice = next(id_ for i, id_ in enumerate(self.ids) if self._index_of[id_] != i)
            raise InputError(f"The id {quoted(twice)} names two nodes. Give each its own.")
        if self.features.shape[0] != count or self.labels.shape != (count,):
            raise InputError(
                f"There are {count} nodes, but {self.features.shape[0]} rows of features and "
                f"{len(self.labels)} labels. Give one of each for every node."
            )
        if self.links.ndim != 2 or len(self.links) != 2:
            raise InputError(f"Links must have the shape [2, E], not {list(self.links.shape)}.")
        if (outside := self.links[(self.links < 0) | (self.links >= count)]).size:
            raise InputError(f"A link names node {outside[0]}; nodes run from 0 to {count - 1}.")
        if ((self.labels < UNLABELLED) | (self.labels >= len(self.classes))).any():
            raise InputError(f"A label is not one of the {len(self.classes)} classes.")
        values = self.features if isinstance(self.features, np.ndarray) else self.features.data
        if not np.isfinite(values).all():
            raise InputError("Some features are NaN or infinite. Fill them in or drop them.")

    def __repr__(self) -> str:
        return (
            f"Graph({self.title!r}, {self.num_nodes} nodes, {self.num_links} links, "
            f"{self.features.shape[1]} features, {len(self.classes)} classes)"
        )

    @property
    def num_nodes(self) -> int:
        return len(self.ids)

    @cached_property
    def num_links(self) -> int:
        """Distinct unordered pairs of linked nodes, without loops."""
        return len(pair_keys(self.links, self.num_nodes))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the content, whatever order the links came in."""
        digest = hashlib.sha256(json.dumps([self.ids, self.classes, self.names]).encode())
        source, target = self.links
        parts = [self.labels, np.unique(source * self.num_nodes + target)]
        parts += _feature_arrays(self.features).values()
        parts += [] if self.public_splits is None else [self.public_splits]
        for part in parts:
            digest.update(f"{part.dtype}{part.shape}".encode())
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()

    @cached_property
    def _index_of(self) -> dict[str, int]:
        return {id_: index for index, id_ in enumerate(self.ids)}

    def index(self, node: object) -> int:
        """The row of the node with this id."""
        if str(node) not in self._index_of:
            raise InputError(
                f"{self.title} has no {self.noun} {quoted(str(node))}. "
                f"Its ids look like {', '.join(map(quoted, self.ids[:3]))}."
            )
        return self._index_of[str(node)]

    def find(self, text: str) -> int:
        """The row of the one node that a typed id or name, or a part of either, points to."""
        if text.strip() in self._index_of:
            return self._index_of[text.strip()]
        wanted = text.strip().casefold()
        names = [name.casefold() for name in self.names or self.ids]
        found = [i for i, name in enumerate(names) if name == wanted]
        if not found and not wanted.isdigit():  # part of a number is a typo, not a search
            found = [i for i, name in enumerate(names) if wanted in name]
        if len(found) > 1:
            some = ", ".join(quoted(self.name(i)) for i in found[:3])
            raise InputError(f"{quoted(text)} fits {len(found)} names, such as {some}. Type more.")
        return found[0] if found else self.index(text.strip())

    def name(self, index: int) -> str:
        return (self.names and self.names[index]) or self.ids[index]

    def class_name(self, label: int) -> str:
        return "unlabelled" if label == UNLABELLED else self.classes[label]

    def to_record(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """The graph as JSON-ready facts and plain arrays, for an `archive`."""
        texts = "title", "noun", "ids", "classes", "names", "feature_names", "notes"
        facts = {key: getattr(self, key) for key in texts}
        arrays = {
            "labels": self.labels,
            "links": self.links,
            "public_splits": self.public_splits,
            "positions": self.positions,
        }
        present = {key: array for key, array in arrays.items() if array is not None}
        return facts, present | _feature_arrays(self.features)

    @classmethod
    def from_record(cls, facts: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Graph":
        if "features" in arrays:
            features = arrays["features"]
        else:
            parts = tuple(arrays[f"feature_{part}"] for part in ("values", "columns", "offsets"))
            features = sparse.csr_array(parts, shape=tuple(arrays["feature_shape"]))
            features.check_format(full_check=True)
        return cls(
            title=facts["title"],
            noun=facts["noun"],
            ids=tuple(facts["ids"]),
            classes=tuple(facts["classes"]),
            names=facts["names"] and tuple(facts["names"]),
            feature_names=tuple(facts.get("feature_names") or ()) or None,
            notes=tuple(facts.get("notes", ())),
            features=features,
            labels=arrays["labels"],
            links=arrays["links"],
            public_splits=arrays.get("public_splits"),
            positions=arrays.get("positions"),
        )


def pair_keys(links: np.ndarray, num_nodes: int) -> np.ndarray:
    """One sorted number, low * N + high, for each distinct pair of different linked nodes."""
    low, high = np.sort(links, axis=0)
    return np.unique((low * num_nodes + high)[low != high])


def _compact(features: Any) -> Features:
    """Float32, and sparse exactly when most values are zero, so equal content has one form."""
    is_sparse = sparse.issparse(features)
    nonzero = features.count_nonzero() if is_sparse else np.count_nonzero(features)
    if nonzero >= SPARSE_BELOW * features.shape[0] * features.shape[1]:
        return np.array(features.toarray() if is_sparse else features, np.float32, order="C")
    matrix = sparse.csr_array(features, dtype=np.float32, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix


def _feature_arrays(features: Features) -> dict[str, np.ndarray]:
    if isinstance(features, np.ndarray):
        return {"features": features}
    return {
        "feature_values": features.data,
        "feature_columns": features.indices.astype(np.int32),
        "feature_offsets": features.indptr.astype(np.int64),
        "feature_shape": np.array(features.shape, dtype=np.int64),
    }
