"""Reads the split that a user gives as masks or lists of nodes, in PyG's `Data` or in files."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from gatviz.data.doubts import Doubt, with_notes
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.splits import NONE, TEST, TRAIN, VAL
from gatviz.errors import InputError, quoted

PART_WORDS = {
    "train": TRAIN, "training": TRAIN,
    "val": VAL, "valid": VAL, "validation": VAL, "dev": VAL,
    "test": TEST, "testing": TEST,
}  # fmt: skip
_FORMS = (
    "{}mask", "{}masks", "mask{}", "is{}", "{}idx", "idx{}", "{}index", "{}indices", "{}ids",
    "{}nodes", "{}",
)  # fmt: skip
# The names have no case or punctuation. If two masks are for one part, the earlier name is used.
MASK_NAMES = {form.format(word): part for form in _FORMS for word, part in PART_WORDS.items()}
_AMBIGUOUS = {*PART_WORDS, "isvalid", "isdev", "istraining", "istesting"}
BY_CHANCE = 0.01  # a class that the masks would miss less often than this was left out on purpose


def part_named(name: str) -> int | None:
    """Return TRAIN, VAL or TEST if this is the name of such a mask, and else None."""
    return MASK_NAMES.get(_key(name))


def is_ambiguous(name: str) -> bool:
    """Whether a mask's name could also be a feature's, as `test` and `is_valid` could."""
    return _key(name) in _AMBIGUOUS


def confirmed_masks(masks: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Return the masks, without those that have an ambiguous name and do not act as a split.

    Two masks act as a split if just one is for training, and they share no node.
    """

    def are_apart(one: str, other: str) -> bool:
        if (part_named(one) == TRAIN) == (part_named(other) == TRAIN):
            return False
        first, second = masks[one][:, 0], masks[other][:, 0]
        return bool(first.any() and second.any() and not (first & second).any())

    return {
        name: mask
        for name, mask in masks.items()
        if not is_ambiguous(name) or any(are_apart(name, other) for other in masks)
    }


def as_mask(name: str, values: np.ndarray, count: int) -> np.ndarray:
    """Return [N, S] for S splits, from masks either way round or from a list of node numbers."""
    if is_mask(values, count):
        by_node = values if len(values) == count else values.T
        return by_node.reshape(count, -1).astype(bool)
    nodes = values.ravel()
    is_list = values.dtype.kind in "iuf" and np.squeeze(values).ndim <= 1
    # A mask of the wrong length, or a code for each node, repeats a few small numbers.
    if is_list and len(np.unique(nodes)) < len(nodes):
        is_list = nodes.max() > 1 and len(nodes) != count
    if not is_list:
        raise InputError(
            f"{quoted(name)}, of shape {list(values.shape)}, should be a mask, true or false for "
            f"each of the {count:,} nodes, or a list of some of them."
        )
    if (is_outside := ~np.isin(nodes, np.arange(count))).any():
        raise InputError(
            f"{quoted(name)} holds {nodes[is_outside][0]:.15g}, where whole numbers from 0 to "
            f"{count - 1} belong."
        )
    return np.isin(np.arange(count), nodes)[:, None]


def is_mask(values: np.ndarray, count: int) -> bool:
    """Whether the array holds only 0 and 1, and has an axis with one value for each node."""
    has_shape = values.ndim in (1, 2) and count in values.shape and values.size > 0
    return has_shape and values.dtype.kind in "biuf" and bool(np.isin(values, (0, 1)).all())


def splits_in(
    masks: Mapping[str, np.ndarray],
    notes: list[str],
    place: Callable[[str, int], str] = lambda name, node: f"node {node}",
) -> np.ndarray:
    """Return [S, N] split codes from masks by name, each [N, S] or [N, 1].

    `place` says where a mask lists a node, for a message. Doubts are added to `notes`.
    """
    if len({mask.shape[1] for mask in masks.values()} - {1}) > 1:
        raise InputError("The masks hold different numbers of splits. Give each the same.")
    masks = dict(zip(masks, np.broadcast_arrays(*masks.values()), strict=True))
    name_of = _name_of_each_part(masks, notes)
    codes = np.full(next(iter(masks.values())).shape, NONE, np.int8)
    for part, name in sorted(name_of.items()):  # so test comes last, and overwrites validation
        is_also_training = (masks[name] & (codes == TRAIN)).any(axis=1)
        if is_also_training.any():
            raise InputError(
                f"Some nodes are in two masks. At {place(name, int(is_also_training.argmax()))}, "
                f"{quoted(name)} puts a node of {quoted(name_of[TRAIN])} in a second part of the "
                "split. Take such nodes out of one."
            )
        if count := np.count_nonzero((masks[name] & (codes == VAL)).any(axis=1)):
            doubt = (
                f"Nodes in both {quoted(name_of[VAL])} and {quoted(name)} count as test only: "
                f"{count:,}. A model that was chosen by them scores too well on test."
            )
            notes.append(Doubt(doubt))
        codes[masks[name]] = part
    return np.ascontiguousarray(codes.T)


def _name_of_each_part(masks: Mapping[str, np.ndarray], notes: list[str]) -> dict[int, str]:
    """Return the name of the mask to use for each part, and note a doubt if two differ."""
    name_of: dict[int, str] = {}
    for name in sorted(masks, key=lambda name: list(MASK_NAMES).index(_key(name))):
        used = name_of.setdefault(MASK_NAMES[_key(name)], name)
        if not np.array_equal(masks[used], masks[name]):
            doubt = f"The masks {quoted(used)} and {quoted(name)} differ, and the first is used."
            notes.append(Doubt(f"{doubt} Remove the wrong one."))
    return name_of


def with_splits(graph: Graph, splits: np.ndarray) -> Graph:
    """Return the graph with these splits [S, N] as its own.

    If the masks leave a whole class out on purpose, that class means unknown, and its nodes become
    unlabelled.
    """
    if not (splits == TRAIN).any() and (splits != NONE).any():
        graph = with_notes(graph, ["No mask names training nodes, so all others are those."])
        splits = np.where(splits == NONE, TRAIN, splits).astype(np.int8)
    graph = replace(graph, public_splits=splits)

    labelled = graph.is_labelled
    is_inside = (splits != NONE).any(axis=0)[labelled]
    sizes = np.bincount(graph.labels[labelled], minlength=len(graph.classes))
    inside = np.bincount(graph.labels[labelled][is_inside], minlength=len(graph.classes))
    is_left_out = (sizes > 0) & (inside == 0)
    if not is_left_out.any() or not is_inside.any():
        return graph

    masks_cover_the_rest = (inside == sizes)[~is_left_out].all()
    chance = (1 - is_inside.mean()) ** sizes  # [classes] that the masks miss the whole class
    is_unknown = is_left_out & (masks_cover_the_rest | (chance < BY_CHANCE))
    if not is_unknown.any() or np.count_nonzero(inside) < 2:
        doubt = (
            f"No mask has a node of {_named(graph, is_left_out)}, which is thus neither learnt "
            "nor scored. If it means unknown, label its nodes -1."
        )
        return with_notes(graph, [Doubt(doubt)])
    doubt = (
        f"No mask has a node of {_named(graph, is_unknown)}, which is taken to mean unknown. "
        f"Nodes left unlabelled: {sizes[is_unknown].sum():,}. Label them -1 to confirm that, or "
        "put some in a mask."
    )
    return with_notes(_without_classes(graph, is_unknown), [Doubt(doubt)])


def _named(graph: Graph, is_meant: np.ndarray) -> str:
    return "class " + " or ".join(quoted(graph.classes[n]) for n in np.flatnonzero(is_meant)[:5])


def _without_classes(graph: Graph, is_dropped: np.ndarray) -> Graph:
    """Return the graph without these classes. Their nodes become unlabelled."""
    classes = tuple(graph.classes[n] for n in np.flatnonzero(~is_dropped))
    renumbered = np.where(is_dropped, UNLABELLED, np.cumsum(~is_dropped) - 1)
    return replace(graph, classes=classes, labels=np.append(renumbered, UNLABELLED)[graph.labels])


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.partition(":")[0]).casefold()  # Neo4j adds :boolean
