"""Reads graphs from PyTorch Geometric's `Data`. Torch is imported only when one is read."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from gatviz.data.doubts import some_of, with_notes
from gatviz.data.graph import MAX_CLASSES, UNLABELLED, Graph
from gatviz.data.leaks import leak_doubts
from gatviz.data.masks import (
    as_mask,
    confirmed_masks,
    is_ambiguous,
    is_mask,
    part_named,
    splits_in,
    with_splits,
)
from gatviz.data.weights import edges_by_weight
from gatviz.errors import InputError, quoted, warn_of

if TYPE_CHECKING:
    from torch import Tensor

_LABEL_HINT = "Put one whole class number for each node in y, and -1 where it is unknown."
_USUAL_MASKS = {"train_mask", "val_mask", "test_mask"}
_NOT_EDGE_ATTRIBUTES = {
    "edge_index", "e_id", "input_id", "ptr", "class_names", "feature_names", "gatviz_added",
}  # fmt: skip


def from_pyg(data: Any, *, names: Iterable[object] | None = None) -> Graph:
    """Return a Graph from a PyG `Data` with one class per node in `y`.

    A negative class means unknown. Each of `graph.doubts` is raised as an InputWarning. A Graph
    keeps no edge weights or edge attributes, so there is also a warning if the data has any.

    Args:
        data: Its masks, or lists such as `train_idx`, become the "public" split. Without `x`, each
            node gets a one-hot feature of its own. `node_names` (or `n_id`), `class_names`,
            `feature_names`, `name` and `split_index` are read where it has them.
        names: An id for each node. Without them, those that `Graph.to_pyg` gave, or "0", "1", ...
    """
    graph = with_classes(graph_without_classes(data), data)
    ids = graph.ids if names is None else tuple(map(str, names))
    if len(ids) != graph.num_nodes:
        raise InputError(
            f"There are {graph.num_nodes} labels in y but {len(ids)} names. Give one a node."
        )
    if names is not None and "node_names" not in data:  # the given ids say more than n_id does
        graph = replace(graph, names=None)
    graph, dropped = _without_edge_values(graph, data)
    notes = list(dropped)
    splits = public_splits(data, graph.num_nodes, notes)
    graph = with_notes(replace(graph, ids=ids), notes)
    graph = with_leaks_noted(graph if splits is None else with_splits(graph, splits))
    warn_of([*dropped, *graph.doubts])
    return graph


def _without_edge_values(graph: Graph, data: Any) -> tuple[Graph, list[str]]:
    """Return the graph without the links of weight 0, and notes about what the edges lose."""
    edges, notes = graph.links.shape[1], list[str]()
    given = {"adj_t": edge_list(_adjacency(data))[1]}
    given["edge_weight"] = getattr(data, "edge_weight", None)
    if edges != graph.num_nodes:  # or else `weight` may as well be the nodes'
        given["weight"] = getattr(data, "weight", None)
    others = {key for key, values in data.items() if _is_edge_attribute(key, values, graph)}
    for key, values in given.items():
        weights = _array(values).ravel()
        if weights.shape == (edges,) and weights.dtype.kind in "biuf":
            note = f"{key} is not used: gatviz's own networks take every link alike."
            is_edge = edges_by_weight(weights, note, f"Edge {{}} of {key}".format, notes)
            graph, others = replace(graph, links=graph.links[:, is_edge]), others - {key}
            break
    if unused := some_of(sorted(others)):
        notes.append(f"Edge attributes are not used by gatviz's own networks: {unused}.")
    return graph, notes


def _is_edge_attribute(key: str, values: Any, graph: Graph) -> bool:
    """Whether an attribute is named like `edge_attr`, or has one value for each edge."""
    if key in _NOT_EDGE_ATTRIBUTES or part_named(key) or not _has_items(values):
        return False
    return key.startswith("edge_") or len(values) == graph.links.shape[1] != graph.num_nodes


def graph_without_classes(data: Any) -> Graph:
    """Return a Graph with the nodes, features, links and names of a `Data`, but no classes."""
    from torch_geometric.data import Data

    if not isinstance(data, Data):
        raise InputError(
            f"The data must be one torch_geometric.data.Data, not a {type(data).__name__}. "
            "From a data set, pass dataset[0]."
        )
    links = edge_list(_adjacency(data))[0].cpu().numpy()
    if data.x is None:
        features = sparse.eye_array(_count_without_x(data, links))
    else:
        features = _features(data.x)
    count, width = features.shape

    notes: list[str] = []
    title = getattr(data, "name", None)
    names = _names(data, "node_names", count, notes) or _names(data, "n_id", count, notes)
    if names is None and len(_texts(title)) == count:  # from_networkx keeps a node's `name`
        names = _texts(title)
    feature_names = _names(data, "feature_names", width, notes)
    ids = _names(data, "gatviz_ids", count, notes)
    if ids is None or len(set(ids)) < count:  # as in a batch of two copies
        ids = tuple(map(str, range(count)))
    positions = _array(getattr(data, "gatviz_positions", ()))
    noun = getattr(data, "gatviz_noun", None)
    return Graph(
        title=title if isinstance(title, str) and title else "The graph",
        ids=ids,
        classes=(),
        features=features,
        labels=np.full(count, UNLABELLED),
        links=links,
        names=names,
        feature_names=feature_names,
        positions=positions.astype(np.float32) if positions.shape == (count, 2) else None,
        noun=noun if isinstance(noun, str) else "node",
        notes=tuple(notes),
    )


def added_links(data: Any, graph: Graph) -> np.ndarray:
    """Return [2, L], the false links that `Graph.to_pyg` put into the data."""
    pairs = np.asarray(getattr(data, "gatviz_added", ()))
    if pairs.ndim != 2 or len(pairs) != 2:
        return np.empty((2, 0), np.int64)
    pairs = pairs[:, np.isin(pairs, graph.ids).all(axis=0)]
    return np.array([list(map(graph.index, end)) for end in pairs], np.int64)


def with_classes(graph: Graph, data: Any) -> Graph:
    """Return the graph with the classes in `data.y`, or raise an InputError if y holds none."""
    values, notes = _label_values(data.y, graph.num_nodes), list(graph.notes)
    if np.array_equal(np.unique(values[~np.isnan(values)]), (-1, 1)):
        labels = np.where(np.isnan(values), UNLABELLED, values > 0)
        classes: tuple[str, ...] = ("-1", "1")
        notes.append("y holds only -1 and 1, so -1 is taken as a class, not as unknown.")
    else:
        labels = np.where(values >= 0, values, UNLABELLED)
        classes = tuple(map(str, range(int(labels.max()) + 1)))
    if not classes:
        raise InputError(f"No node has a class. {_LABEL_HINT}")
    if (names := _texts_under(data, "class_names")) is not None:
        if len(set(names)) == len(names) >= len(classes):
            classes = names
        else:
            notes.append(f"class_names is not used: it needs {len(classes)} different names.")
    return replace(graph, classes=classes, labels=labels, notes=tuple(notes))


def with_leaks_noted(graph: Graph) -> Graph:
    """Return the graph, with a doubt added if a feature gives the class away."""
    return with_notes(graph, leak_doubts(graph.features, graph.labels, graph.feature_name))


def public_splits(data: Any, count: int, notes: list[str]) -> np.ndarray | None:
    """Return the data's masks as [S, N] split codes, or None if it has no masks.

    If the masks hold several splits, `data.split_index` picks one.
    """
    masks = _masks(data, count)
    if not masks:
        return None
    if not _USUAL_MASKS.issuperset(masks):
        notes.append(f"The split called 'public' is taken from {', '.join(map(quoted, masks))}.")
    total = max(mask.shape[1] for mask in masks.values())
    if total > 1 and "split_index" in data:
        index = _split_index(data.split_index, total)
        masks = {key: x[:, [index]] if x.shape[1] == total else x for key, x in masks.items()}
        notes.append(f"Of the {total} splits in the masks, split_index picks number {index}.")
    return splits_in(masks, notes)


def num_seeds(data: Any) -> int | None:
    """Return the number of seed nodes, which come first in a sampled batch, or else None."""
    is_sampled = "batch_size" in data and ("n_id" in data or "input_id" in data)
    return int(data["batch_size"]) if is_sampled else None


def _masks(data: Any, count: int) -> dict[str, np.ndarray]:
    masks = {}
    for key in sorted(data.keys()):
        if part_named(key) is None or not _has_items(data[key]):  # is_train=True is only a flag
            continue
        try:
            masks[key] = _mask(data, key, count)
        except InputError:
            if not is_ambiguous(key):
                raise
    return confirmed_masks(masks)


def _has_items(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def _mask(data: Any, key: str, count: int) -> np.ndarray:
    """Return the mask or list of nodes under this key as [N, S], for S splits."""
    given = data[key]
    is_batch = "ptr" in data and len(data.ptr) > 2
    if isinstance(given, list | tuple) and given and all(map(_has_items, given)) and not is_batch:
        masks = [as_mask(key, _array(each), count) for each in given]  # one for each split
        return np.hstack(masks)
    values = _array(given)
    if is_mask(values, count):
        return as_mask(key, values, count)
    # PyG carries a list of nodes into a batch as it is, though it numbers the nodes anew.
    if is_batch and "index" not in key:
        raise InputError(
            f"{quoted(key)} does not say which graph of the batch its nodes are in. Give each "
            "graph a mask, true or false for each node."
        )
    if num_seeds(data) is not None and "n_id" in data:
        original = _array(data.n_id).astype(np.int64)
        highest = max(original.max(), np.nanmax(values, initial=0))
        return as_mask(key, values, int(highest) + 1)[original]
    return as_mask(key, values, count)


def _split_index(given: Any, total: int) -> int:
    index = _array(given).ravel()
    if len(index) != 1 or index[0] not in range(total):
        raise InputError(
            f"The masks hold {total} splits, so split_index must be a number from 0 to "
            f"{total - 1}, not {quoted(given)}."
        )
    return int(index[0])


def edge_list(adj: Any) -> tuple["Tensor", "Tensor | None"]:
    """Return an edge_index or a sparse adj_t as int64 [2, E], with the adj_t's values or None."""
    import torch
    from torch_geometric.utils import is_sparse, to_edge_index

    if is_sparse(adj):
        is_coo = isinstance(adj, torch.Tensor) and adj.layout == torch.sparse_coo
        transposed, values = to_edge_index(adj.coalesce() if is_coo else adj)
        return transposed.flip(0), values
    links = torch.as_tensor(adj)
    if links.dim() != 2 or len(links) != 2:
        raise InputError(f"edge_index must have the shape [2, E], not {list(links.shape)}.")
    return links.long(), None


def _adjacency(data: Any) -> Any:
    """Return the data's `edge_index`, or else its sparse `adj_t`."""
    for key in ("edge_index", "adj_t"):
        if key in data:
            return data[key]
    raise InputError("The data has no edge_index or adj_t. Give its links as a [2, E] tensor.")


def _count_without_x(data: Any, links: np.ndarray) -> int:
    if "num_nodes" in data or "edge_index" not in data:
        return int(data.num_nodes)
    labels = _array(data.y)
    return max(links.max(initial=0) + 1, len(labels) if labels.ndim else 0)


def _features(x: Any) -> Any:
    import torch

    x = torch.as_tensor(x).detach().cpu().float()
    if x.dim() not in (1, 2) or x.numel() == 0:
        raise InputError(f"x must have the shape [nodes, features], not {list(x.shape)}.")
    if x.layout == torch.strided:
        return x.reshape(len(x), -1).numpy()
    x = x.to_sparse_coo().coalesce()
    return sparse.coo_array((x.values().numpy(), tuple(x.indices().numpy())), shape=x.shape)


def _label_values(y: Any, count: int) -> np.ndarray:
    """Return y as [N] whole numbers or NaN, and refuse anything else."""
    if y is None:
        raise InputError(f"The data has no y. {_LABEL_HINT}")
    values = _array(y)
    if values.shape not in ((count,), (count, 1)):
        raise InputError(
            f"y has the shape {list(values.shape)}, for {count} rows of features. {_LABEL_HINT}"
        )
    if values.dtype.kind not in "biuf" or ((values >= MAX_CLASSES) | (values % 1 > 0)).any():
        raise InputError(
            f"y holds values that are not classes 0 to {MAX_CLASSES - 1}. {_LABEL_HINT}"
        )
    return values.astype(np.float64).ravel()


def _array(values: Any) -> np.ndarray:
    """Return a tensor, an array or a list as an array."""
    import torch

    if isinstance(values, torch.Tensor):
        values = values.detach().cpu()  # floats become doubles, since NumPy has no bfloat16
        return (values.double() if values.is_floating_point() else values).numpy()
    if isinstance(values, list) and values and all(np.ndim(each) == 1 for each in values):
        return np.concatenate(values)  # a Batch keeps each graph's array apart
    return np.asarray(values)


def _names(data: Any, key: str, count: int, notes: list[str]) -> tuple[str, ...] | None:
    """Return the names under a key if there are `count` of them. Otherwise add a note."""
    names = _texts_under(data, key)
    if names is None or len(names) == count:
        return names
    notes.append(f"{key} is not used: it has {len(names)} names, not {count}.")
    return None


def _texts_under(data: Any, key: str) -> tuple[str, ...] | None:
    """Return the strings under a key, or None if the data lacks that key.

    A Batch holds a list for each graph. Their node names are joined. Their class and feature names
    are all the same, so the first list is taken.
    """
    given = getattr(data, key, None)
    if given is None:
        return None
    if not (isinstance(given, list) and given and all(map(_texts, given)) and "ptr" in data):
        return _texts(given)
    if key == "node_names":
        return tuple(name for graph in given for name in _texts(graph))
    return _texts(given[0])


def _texts(given: Any) -> tuple[str, ...]:
    """Return the strings in a list, an array, a tensor, or a dictionary from index to name."""
    if isinstance(given, Mapping):
        given = [given[index] for index in range(len(given)) if index in given]
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return ()
    return tuple("" if name is None else str(name) for name in given)
