"""Find the class scores in a model's output, and turn them into logits."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from torch import Tensor

from gatviz.data.doubts import Doubt
from gatviz.data.graph import MAX_CLASSES, UNLABELLED, Graph
from gatviz.data.pyg import num_seeds, with_classes, with_leaks_noted
from gatviz.data.splits import NONE, TEST
from gatviz.errors import InputError
from gatviz.recording.inputs import Inputs
from gatviz.recording.masks import with_masks
from gatviz.recording.operations import tensors_in
from gatviz.recording.rows import in_data_order
from gatviz.recording.tape import Tape
from gatviz.training.tracing import to_numpy

_SQUASHES = {"sigmoid", "sigmoid_", "special_expit", "hardsigmoid", "softmax", "exp"}
_LOGS = {"log", "log_sigmoid", "log_softmax"}
_TINY = 1e-30  # in place of a probability of 0


class Readout(NamedTuple):
    """Where the class scores are in a model's output, and in what form."""

    number: int
    form: Literal["logits", "probabilities", "log-probability"]

    def tensor(self, output: Any) -> Tensor:
        return list(tensors_in(output))[self.number]

    def logits(self, output: Any, tape: Tape | None) -> np.ndarray:
        """Return logits [N, width], or [N, 2] if the model gives one number for each node.

        Without a tape, the rows are taken to be in the data's order.
        """
        values = _values(self.tensor(output), tape)
        is_one = values.shape[1] == 1
        if self.form == "logits":
            if is_one:
                return np.hstack([np.zeros_like(values), values])
            return np.where(np.isneginf(values), np.log(_TINY, dtype=np.float32), values)
        if self.form == "log-probability":
            values = np.exp(values)
        return np.log((np.hstack([1 - values, values]) if is_one else values).clip(min=_TINY))


class Classified(NamedTuple):
    graph: Graph  # with its classes and masks, if it has any
    split: np.ndarray  # [N] the nodes that are scored, as codes
    logits: np.ndarray  # [N, classes]
    tensors: list[Tensor]  # the part of the output that gave the logits, or else all of it
    notes: list[str]
    readout: Readout | None = None


def without_classes(graph: Graph, output: Any, cause: str) -> Classified:
    """Return the result for a model that is no node classifier, with the cause as a note."""
    split, logits = np.full(graph.num_nodes, NONE, np.int8), np.zeros((graph.num_nodes, 0), "f4")
    note = f"The run has no classes. {cause}"
    return Classified(graph, split, logits, list(tensors_in(output)), [note])


def read_classes(graph: Graph, inputs: Inputs, output: Any, tape: Tape) -> Classified:
    """Read the labels from the data and the logits from the output.

    If either has no classes, the graph stays as it is and a note says why.
    """
    data, other_task = inputs.data, _other_task(inputs, output)
    try:
        as_given = with_classes(graph, data)
    except InputError as error:
        return without_classes(graph, output, other_task or str(error))
    labelled, split = with_masks(as_given, data)

    tensors = list(tensors_in(output))
    readouts = {
        number: _readout(number, tensor, tape)
        for number, tensor in enumerate(tensors)
        if _is_by_node(tensor, graph.num_nodes)
    }
    found = {number: readout.logits(output, tape) for number, readout in readouts.items()}
    if not any(_fits(x, len(labelled.classes)) for x in found.values()):
        labelled = _with_all_classes(labelled, as_given)
    count = len(labelled.classes)
    fitting = {number: x for number, x in found.items() if _fits(x, count)}
    if not fitting:
        known = _labels_outside_test(labelled)
        fitting = {number: x for number, x in found.items() if _has_unseen_classes(x, count, known)}
    if not fitting:
        shapes = " and ".join(str(list(x.shape)) for x in tensors[:4]) or type(output).__name__
        advice = "If it knows more classes than y shows, name them all in data.class_names."
        if any(x.shape[:1] == (num_seeds(data),) for x in tensors):
            advice = "Return them for every node of the batch: only its seeds will be scored."
        cause = (
            f"The model returns {shapes}, not finite class scores of shape "
            f"[{graph.num_nodes}, {count}]. {advice}"
        )
        return without_classes(graph, output, other_task or cause)

    # Class scores are computed from an embedding, so they lie behind more linear maps than it.
    chosen = max(fitting, key=lambda number: tape.step_of(tensors[number]).depth)
    logits = fitting[chosen]
    notes: list[str] = []
    if any((x.argmax(axis=1) != logits.argmax(axis=1)).any() for x in fitting.values()):
        doubt = (
            f"Several of the model's outputs could be class scores. Number {chosen + 1} is used, "
            "as none went through more layers."
        )
        notes.append(Doubt(doubt))
    is_one_logit = tensors[chosen].numel() == len(logits) and not logits[:, 0].any()
    if is_one_logit and ((logits >= 0) & (logits <= 1)).all():
        doubt = (
            "The model's one output lies between 0 and 1, but no sigmoid gave it, so it is read as "
            "a logit. If it is a probability p, return torch.logit(p)."
        )
        notes.append(Doubt(doubt))
    if tensors[chosen].numel() == len(logits) and _has_a_pair_for_each_node(inputs):
        doubt = (
            f"The model returns {len(logits):,} numbers, and there are as many pairs as nodes. "
            "gatviz reads one number for each node. If the model scores the pairs, the accuracy "
            "and the predictions mean nothing: record it with another number of pairs."
        )
        notes.append(Doubt(doubt))
    unseen = tuple(map(str, range(count, logits.shape[1])))
    if unseen and count > 1:
        notes.append(f"The model scores {logits.shape[1]} classes, of which y shows {count}.")
    labelled = with_leaks_noted(replace(labelled, classes=labelled.classes + unseen))
    return Classified(labelled, split, logits, [tensors[chosen]], notes, readouts[chosen])


def _other_task(inputs: Inputs, output: Any) -> str:
    """Return a note if the model predicts for whole graphs or for links, or else ""."""
    data, count, tensors = inputs.data, inputs.num_nodes, list(tensors_in(output))
    outputs = [_unbatched(x) for x in tensors if x.is_floating_point() and x.dim()]
    rows = {len(x) for x in outputs} - {count, num_seeds(data)}
    pairs = {x.shape[1] for x in _lists_of_pairs(inputs)}
    graphs = len(data.ptr) - 1 if "ptr" in data else 1
    if graphs in rows or (graphs != count and getattr(data.y, "shape", ())[:1] == (graphs,)):
        task = "a graph classifier, or another model with one prediction for each graph"
    elif rows & {*pairs, sum(pairs - {data.num_edges})} or any(
        x.shape == (count, count) for x in outputs
    ):
        task = "a link predictor, since it gives a score for each pair of nodes"
    elif any("edge_label" in key for key, _ in data):
        task = "part of a link predictor, since the data has labels for its edges"
    else:
        return ""
    return (
        f"The model is {task}. gatviz shows predictions only for nodes, but attention, influence, "
        "collapse and show all work."
    )


def _lists_of_pairs(inputs: Inputs) -> list[Tensor]:
    """Return the index tensors [2, pairs] in the data and the arguments, the edges included."""
    in_data = [x for _, x in inputs.data if isinstance(x, Tensor)]
    given = tensors_in((in_data, inputs.args, inputs.kwargs))
    return [x for x in given if x.dim() == 2 and len(x) == 2 and not x.is_floating_point()]


def _has_a_pair_for_each_node(inputs: Inputs) -> bool:
    """Return whether a link predictor's scores would have the shape of a node classifier's."""
    edges = getattr(inputs.data, "edge_index", None)
    return any(x.shape[1] == inputs.num_nodes and x is not edges for x in _lists_of_pairs(inputs))


def _with_all_classes(graph: Graph, as_given: Graph) -> Graph:
    """Put back the class that means unknown, for a model that scores it. Its nodes get no label."""
    labels = np.where(graph.labels == UNLABELLED, UNLABELLED, as_given.labels)
    return replace(graph, classes=as_given.classes, labels=labels)


def _labels_outside_test(graph: Graph) -> np.ndarray:
    if graph.public_splits is None:
        return graph.labels
    return np.where(graph.public_splits[0] == TEST, UNLABELLED, graph.labels)


def _is_by_node(tensor: Tensor, num_nodes: int) -> bool:
    tensor = _unbatched(tensor)
    is_matrix = tensor.dim() in (1, 2) and len(tensor) == num_nodes and tensor.numel() > 0
    return is_matrix and tensor.is_floating_point() and not tensor.is_sparse


def _unbatched(tensor: Tensor) -> Tensor:
    """Drop the batch axis from a batch of one graph, which dense layers return."""
    return tensor[0] if tensor.dim() == 3 and len(tensor) == 1 else tensor


def _values(tensor: Tensor, tape: Tape | None) -> np.ndarray:
    """Return the tensor as an array [N, width], with its rows in the data's order."""
    rows = in_data_order(_unbatched(tensor), tape.step_of(tensor).order if tape else None)
    return to_numpy(rows.float()).reshape(len(rows), -1)


def _readout(number: int, tensor: Tensor, tape: Tape) -> Readout:
    """Tell probabilities from logits, by the values and by the last operations that made them."""
    values, last = _values(tensor, tape), tape.step_of(tensor).since_map
    in_unit_range = ((values >= 0) & (values <= 1)).all()
    is_one = values.shape[1] == 1
    if is_one and last & _LOGS and (values <= 0).all():
        return Readout(number, "log-probability")
    sum_to_one = not is_one and np.allclose(values.sum(axis=1), 1, atol=0.01)
    if in_unit_range and (last & _SQUASHES or sum_to_one):
        return Readout(number, "probabilities")
    return Readout(number, "logits")


def _fits(logits: np.ndarray, count: int) -> bool:
    return logits.shape[1] == max(count, 2) and bool(np.isfinite(logits).all())


def _has_unseen_classes(logits: np.ndarray, count: int, labels: np.ndarray) -> bool:
    """Return whether an output that is wider than the classes still holds class scores.

    It does if it is a distribution or predicts the labels. Otherwise it is an embedding.

    A sampled batch, or a graph with few labels, may lack the model's last classes.
    """
    if not count < logits.shape[1] <= MAX_CLASSES or not np.isfinite(logits).all():
        return False
    if np.allclose(np.logaddexp.reduce(logits, axis=1), 0, atol=0.02):
        return True
    known = labels != UNLABELLED
    labels, predicted = labels[known], logits[known].argmax(axis=1)
    recalls = [(predicted[labels == label] == label).mean() for label in np.unique(labels)]
    return bool(recalls and np.mean(recalls) > 0.5)
