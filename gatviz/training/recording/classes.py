"""Whether a model's output is class scores for the data's nodes, and as logits if so."""

from dataclasses import replace
from typing import Any

import numpy as np
from torch import Tensor

from gatviz.data.graph import MAX_CLASSES, UNLABELLED, Graph
from gatviz.data.pyg import public_splits, with_classes
from gatviz.data.splits import TEST
from gatviz.errors import InputError
from gatviz.training.recording.tape import Tape, tensors_in
from gatviz.training.tracing import to_numpy

_SQUASHES = {"sigmoid", "sigmoid_", "special_expit", "hardsigmoid", "softmax", "exp"}
_LOGS = {"log", "log_sigmoid", "log_softmax"}
_TINY = 1e-30  # in place of a probability of 0


def read_classes(
    graph: Graph, data: Any, output: Any, tape: Tape
) -> tuple[Graph, np.ndarray, list[str]]:
    """The graph with its classes and masks, the logits [N, classes], and notes.

    If the data or the output has no classes, the graph stays as it is and a note says why.
    """
    no_logits = np.zeros((graph.num_nodes, 0), np.float32)
    try:
        labelled = with_classes(graph, data)
    except InputError as error:
        return graph, no_logits, [f"The run has no classes. {error}"]
    labelled = replace(labelled, public_splits=public_splits(data, graph.num_nodes))

    count, tensors = len(labelled.classes), list(tensors_in(output))
    found = {
        number: _logits(tensor, tape)
        for number, tensor in enumerate(tensors)
        if _is_by_node(tensor, graph.num_nodes)
    }
    fitting = {number: x for number, x in found.items() if _fits(x, count)}
    if not fitting:
        fitting = {number: x for number, x in found.items() if _has_unseen_classes(x, labelled)}
    if not fitting:
        shapes = " and ".join(str(list(x.shape)) for x in tensors[:4]) or type(output).__name__
        note = (
            f"The run has no classes. The model returns {shapes}, not finite class scores of shape "
            f"[{graph.num_nodes}, {count}]. If it knows more classes than y shows, name them all "
            "in data.class_names."
        )
        return graph, no_logits, [note]

    # Class scores are computed from an embedding, so they lie behind more linear maps than it.
    chosen = max(fitting, key=lambda number: tape.step_of(tensors[number]).depth)
    logits, notes = fitting[chosen], []
    if any((x.argmax(axis=1) != logits.argmax(axis=1)).any() for x in fitting.values()):
        notes.append(
            f"Several of the model's outputs could be class scores. Number {chosen + 1} is used, "
            "as none went through more layers."
        )
    is_one_logit = tensors[chosen].numel() == len(logits) and not logits[:, 0].any()
    if is_one_logit and ((logits >= 0) & (logits <= 1)).all():
        notes.append(
            "The model's one output lies between 0 and 1, but no sigmoid gave it, so it is read as "
            "a logit. If it is a probability p, return torch.logit(p)."
        )
    unseen = tuple(map(str, range(count, logits.shape[1])))
    if unseen and count > 1:
        notes.append(f"The model scores {logits.shape[1]} classes, of which y shows {count}.")
    return replace(labelled, classes=labelled.classes + unseen), logits, notes


def _is_by_node(tensor: Tensor, num_nodes: int) -> bool:
    is_matrix = tensor.dim() in (1, 2) and len(tensor) == num_nodes and tensor.numel() > 0
    return is_matrix and tensor.is_floating_point() and not tensor.is_sparse


def _logits(tensor: Tensor, tape: Tape) -> np.ndarray:
    """[N, width], or [N, 2] from one output. The last operations tell probabilities from logits."""
    values = to_numpy(tensor.float()).reshape(len(tensor), -1)
    last = tape.step_of(tensor).since_map
    in_unit_range = ((values >= 0) & (values <= 1)).all()
    are_probabilities = in_unit_range and bool(last & _SQUASHES)
    if values.shape[1] > 1:
        sum_to_one = in_unit_range and np.allclose(values.sum(axis=1), 1, atol=0.01)
        if are_probabilities or sum_to_one:
            return np.log(values.clip(min=_TINY))
        return np.where(np.isneginf(values), np.log(_TINY, dtype=np.float32), values)
    if last & _LOGS and (values <= 0).all():
        values, are_probabilities = np.exp(values), True
    if are_probabilities:
        return np.log(np.hstack([1 - values, values]).clip(min=_TINY))
    return np.hstack([np.zeros_like(values), values])


def _fits(logits: np.ndarray, count: int) -> bool:
    return logits.shape[1] == max(count, 2) and bool(np.isfinite(logits).all())


def _has_unseen_classes(logits: np.ndarray, graph: Graph) -> bool:
    """A wide output is an embedding, unless it is a distribution or predicts the labels.

    A sampled batch, or a graph with few labels, may lack the model's last classes.
    """
    if not len(graph.classes) < logits.shape[1] <= MAX_CLASSES or not np.isfinite(logits).all():
        return False
    if np.allclose(np.logaddexp.reduce(logits, axis=1), 0, atol=0.02):
        return True
    known = graph.labels != UNLABELLED
    if graph.public_splits is not None:
        known &= graph.public_splits[0] != TEST
    labels, predicted = graph.labels[known], logits[known].argmax(axis=1)
    recalls = [(predicted[labels == label] == label).mean() for label in np.unique(labels)]
    return bool(recalls and np.mean(recalls) > 0.5)
