"""The Graph: nodes, features, classes and links, as the user gave them."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from scipy import sparse

from gatviz.data import cora_names
from gatviz.data.edges import distinct
from gatviz.data.search import matching_nodes
from gatviz.errors import InputError, quoted

if TYPE_CHECKING:
    from torch_geometric.data import Data

    from gatviz.config import Config

UNLABELLED = -1
MAX_CLASSES = 1000
SPARSE_BELOW = 0.25  # features are stored sparse if a smaller share of them is non-zero
WORDS_IN_A_LABEL = 3

Features: TypeAlias = sparse.csr_array | np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Nodes with features and classes, and the links between them.

    Get one from `gatviz.load` or `gatviz.from_pyg`. Its public attributes are num_nodes, num_links,
    classes, ids, names, feature_names, notes, doubts and to_pyg.
    """

    title: str
    ids: tuple[str, ...]
    classes: tuple[str, ...]
    features: Features  # [N, F]
    labels: np.ndarray  # [N] index into classes, or UNLABELLED
    links: np.ndarray  # [2, L] source and target; any order, repeats and loops allowed
    names: tuple[str, ...] | None = None  # [N] "" where unknown
    feature_names: tuple[str, ...] | None = None  # [F] "" where unknown
    public_splits: np.ndarray | None = None  # [S, N] codes as in `splits`
    positions: np.ndarray | None = None  # [N, 2], where a layout ships with the graph
    noun: str = "node"
    notes: tuple[str, ...] = ()  # what the reader chose, merged and dropped
    doubts: tuple[str, ...] = ()  # what may make a result mislead; every run repeats them
    catalogue: str = ""  # its name in the catalogue, if it came from there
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
        if self.feature_names is not None and len(self.feature_names) != self.features.shape[1]:
            raise InputError(
                f"There are {self.features.shape[1]} features, but {len(self.feature_names)} "
                "feature names. Give one for every feature."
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
        """The number of distinct pairs of linked nodes, in either direction and without loops."""
        return len(self.pair_keys)

    @property
    def pair_keys(self) -> np.ndarray:
        """[num_links] the number low * N + high for each pair of linked nodes, ascending."""
        low, high = np.sort(self.links, axis=0)
        return distinct((low * self.num_nodes + high)[low != high])

    @property
    def is_labelled(self) -> np.ndarray:
        """[N] true for each node that has a class."""
        return self.labels != UNLABELLED

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the content. The order of the links and Cora's bundled titles do not count."""
        return self._hash(None if self._has_cora_titles else self.names)

    def _hash(self, names: tuple[str, ...] | None) -> str:
        digest = hashlib.sha256(json.dumps([self.ids, self.classes, names]).encode())
        source, target = self.links
        parts = [self.labels, distinct(source * self.num_nodes + target)]
        parts += _feature_arrays(self.features).values()
        parts += [] if self.public_splits is None else [self.public_splits]
        for part in parts:
            digest.update(f"{part.dtype}{part.shape}".encode())
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()

    @property
    def _has_cora_titles(self) -> bool:
        return len(self.ids) == cora_names.SHAPE[0] and self.names == cora_names.read().titles

    @cached_property
    def _is_cora(self) -> bool:
        """Whether this has the bundled Cora's content, whatever its papers are called."""
        is_alike = self.features.shape == cora_names.SHAPE
        return is_alike and self._hash(names=None) == cora_names.FINGERPRINT

    @cached_property
    def _index_of(self) -> dict[str, int]:
        return {id_: index for index, id_ in enumerate(self.ids)}

    def index(self, node: object) -> int:
        """Return the row of the node with this id."""
        if str(node) not in self._index_of:
            raise InputError(
                f"{self.title} has no {self.noun} {quoted(str(node))}. "
                f"Its ids look like {', '.join(map(quoted, self.ids[:3]))}."
            )
        return self._index_of[str(node)]

    def search(self, text: str) -> list[int]:
        """Return the rows of the nodes that a typed text fits: by id, then name, then words."""
        names = self.names or self.ids
        found = matching_nodes(text, names, self.feature_names or (), self.features)
        if (by_id := self._index_of.get(text.strip())) is None:
            return found
        return [by_id, *(node for node in found if node != by_id)]

    def find(self, text: str) -> int:
        """Return the row of the node that a typed text fits best."""
        if found := self.search(text):
            return found[0]
        raise InputError(
            f"{self.title} has no {self.noun} {quoted(text.strip())}, by id, name or word. "
            f"Its ids look like {', '.join(map(quoted, self.ids[:3]))}."
        )

    def name(self, index: int) -> str:
        """Return a node's name, or its id if it has none."""
        return (self.names and self.names[index]) or self.ids[index]

    def label(self, index: int) -> str:
        """Return what to call a node on screen: its name, or else its id and its rarest words."""
        if self.names and self.names[index]:
            return self.names[index]
        if sparse.issparse(self.features) and (words := self.words(index)):
            rarest = ", ".join(words[:WORDS_IN_A_LABEL])
            return f"{self.noun.capitalize()} {self.ids[index]}: {rarest}"
        return self.ids[index]

    def words(self, index: int) -> list[str]:
        """Return the names of a node's features that are not zero.

        Sparse features come rarest first, and dense features come largest first.
        """
        if not self.feature_names:
            return []
        if isinstance(self.features, np.ndarray):
            columns = np.flatnonzero(self.features[index])
            order = -abs(self.features[index, columns])
        else:
            offsets = self.features.indptr
            columns = self.features.indices[offsets[index] : offsets[index + 1]]
            order = self._nodes_per_feature[columns]
        names = (self.feature_names[column] for column in columns[order.argsort(kind="stable")])
        return [name for name in names if name]

    @cached_property
    def _nodes_per_feature(self) -> np.ndarray:
        return (self.features != 0).sum(axis=0)

    def feature_name(self, column: int) -> str:
        return (self.feature_names and self.feature_names[column]) or f"feature {column}"

    def class_name(self, label: int) -> str:
        return "unlabelled" if label == UNLABELLED else self.classes[label]

    def to_pyg(self, config: "Config | str | None" = None) -> "Data":
        """Return the graph as gatviz's own network gets it, for a model of your own.

        Args:
            config: A Config, such as `run.config`, or a preset's name; "gat" if None.

        Returns:
            A PyG Data with `x` [N, F] scaled as in training, `edge_index` [2, E] with the config's
            direction, self-loops and false links, `y` [N] (-1 where unknown), and `train_mask`,
            `val_mask` and `test_mask`. It carries ids and names through `from_model`.
        """
        from gatviz.data.to_pyg import to_pyg  # imported late, because it loads torch

        return to_pyg(self, config)

    def to_record(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """Return the graph as facts for JSON and plain arrays, which `archive` can write."""
        texts = "title", "noun", "ids", "classes", "names", "feature_names", "notes", "doubts"
        bare = _without_cora_names(self)
        facts = {key: getattr(bare, key) for key in texts} | {"catalogue": self.catalogue}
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
        """Return the graph that `to_record` stored."""
        if "features" in arrays:
            features = arrays["features"]
        else:
            parts = tuple(arrays[f"feature_{part}"] for part in ("values", "columns", "offsets"))
            features = sparse.csr_array(parts, shape=tuple(arrays["feature_shape"]))
            features.check_format(full_check=True)
        graph = cls(
            title=facts["title"],
            noun=facts["noun"],
            ids=tuple(facts["ids"]),
            classes=tuple(facts["classes"]),
            names=facts["names"] and tuple(facts["names"]),
            feature_names=tuple(facts.get("feature_names") or ()) or None,
            notes=tuple(facts.get("notes", ())),
            doubts=tuple(facts["doubts"]) if "doubts" in facts else _warnings_in(facts),
            catalogue=str(facts.get("catalogue", "")),
            features=features,
            labels=arrays["labels"],
            links=arrays["links"],
            public_splits=arrays.get("public_splits"),
            positions=arrays.get("positions"),
        )
        return _with_cora_names(graph)


def _warnings_in(facts: dict[str, Any]) -> tuple[str, ...]:
    """Return the doubts in a file from before version 0.3, which stored them only as notes."""
    return tuple(note for note in facts.get("notes", ()) if note.startswith("Warning: "))


def _with_cora_names(graph: Graph) -> Graph:
    """If the graph is Cora, give it the bundled titles and words, unless it has others."""
    if not graph._is_cora:
        return graph
    titles, words = cora_names.read()
    graph = replace(graph, feature_names=graph.feature_names or words)
    if graph.names is None:
        return replace(graph, names=titles, notes=(*graph.notes, cora_names.NOTE))
    return graph


def _without_cora_names(graph: Graph) -> Graph:
    """If the graph is Cora, remove the bundled titles and words, which are never stored.

    A title can then be corrected without changing any fingerprint.
    """
    if not graph._is_cora:
        return graph
    if graph.feature_names == cora_names.read().words:
        graph = replace(graph, feature_names=None)
    if graph._has_cora_titles:
        notes = tuple(note for note in graph.notes if note != cora_names.NOTE)
        return replace(graph, names=None, notes=notes)
    return graph


def _compact(features: Any) -> Features:
    """Return the features as float32, sparse if most are zero, so equal content has one form."""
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
