"""The Run: a trained network, with its graph, its history and its Trace."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Protocol

import numpy as np
from scipy import sparse

from gatviz.config import Config, has_self_loops, top_k_in_force
from gatviz.data import archive, disk
from gatviz.data.edges import Edges, build_edges
from gatviz.data.graph import UNLABELLED, Features, Graph
from gatviz.data.scaling import Scaling, fit_scaling
from gatviz.data.splits import NONE, SPLIT_NAMES, TEST, TRAIN, VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.abilities import Ability, why_not, why_not_when_uniform
from gatviz.runs.frames import Frames
from gatviz.runs.trace import HeadNumbers, Trace, WeightEdits

FORMAT, VERSION = "gatviz-run", 1  # of the run file
MAX_NAME = 80  # characters, so that a name fits in a heading


class Header(NamedTuple):
    """The facts that tell runs on one graph apart.

    They can be read without a file's large arrays.
    """

    config: Config | None
    top_k: int | None  # the K in force
    epochs: int
    stopped: bool
    cut_links: int  # this and the next four count the changes made after training
    added_links: int
    changed_nodes: int = 0  # whose features a what-if changed
    added_nodes: int = 0
    dropped_heads: HeadNumbers = ()
    score_name: str = ""
    name: str = ""  # the one that the user gave it, if any
    is_uniform: bool = False

    def can(self, ability: Ability) -> bool:
        """Return whether the run has this ability when loaded from a file, without its code."""
        if self.is_uniform and why_not_when_uniform(ability):
            return False
        return not why_not(ability, self.config, self.score_name, has_code=False)

    @property
    def own_k(self) -> int | None:
        """The K that the run was trained with."""
        return top_k_in_force(self.config) if self.config else None

    @property
    def is_edited(self) -> bool:
        counts = self.cut_links, self.added_links, self.changed_nodes, self.added_nodes
        return self.top_k != self.own_k or any((*counts, self.dropped_heads, self.is_uniform))


class Replay(Protocol):
    """A copy of a recorded model and its inputs. `recording/replay.py` implements this."""

    work: int  # the cost of one pass, counted as in `ReceptiveField`

    def why_not(self, ability: Ability) -> str: ...

    def edited(self, run: "Run", graph: Graph, edges: Edges, edits: WeightEdits) -> "Run": ...

    def edge_remover(self, run: "Run") -> Callable[[int], np.ndarray]: ...

    def gradient_lengths(self, run: "Run", node: int) -> np.ndarray: ...


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A trained network. Its public parts are graph, config, accuracy, notes, named and save."""

    graph: Graph
    config: Config | None  # None for a run recorded from a user's own model
    split: np.ndarray  # [N] codes as in `splits`
    parameters: dict[str, np.ndarray]  # the network's, at the best epoch
    history: dict[str, np.ndarray]  # one value an epoch, by the name of the measure
    trace: Trace
    best_epoch: int
    device: str
    frames: Frames | None = None
    stopped: bool = False  # whether the user ended training early
    notes: tuple[str, ...] = ()  # what a reader must know: a changed split, a layer not recorded
    original_graph: Graph | None = None  # before a what-if changed features or added nodes
    original_edges: Edges | None = None  # of a recorded model, before a what-if changed them
    score_name: str = ""  # of a user's own score, which stood in for the config's scoring
    name: str = ""  # from `named`; it stands in place of the model and its settings
    # These two hold the user's code, so they exist only in the process that made the run.
    score: Callable[..., Any] | None = None
    replay: Replay | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"score": None, "replay": None}

    def __repr__(self) -> str:
        parts = [repr(self.graph.title), f"{len(self.trace.layers)} layers"]
        if self.name:
            parts.insert(0, repr(self.name))
        if self.has_classes:
            parts += [f"{name} {value:.3f}" for name, value in self.accuracy.items()]
        else:
            parts.append("no classes")
        if self.notes:
            parts.append("see .notes")
        return f"Run({', '.join(parts)})"

    def named(self, name: str) -> "Run":
        """Return the same run under this name, which every heading, legend and saved file uses.

        The name takes the place of the model and its settings. A what-if's edits still follow
        it, as in "epoch 50, 1 link cut".
        """
        if not isinstance(name, str) or not 0 < len(text := " ".join(name.split())) <= MAX_NAME:
            raise InputError(
                f"A run's name is a text of 1 to {MAX_NAME} characters, such as 'epoch 50', not "
                f"{quoted(name)}."
            )
        return replace(self, name=text)

    @property
    def has_classes(self) -> bool:
        """Whether the run predicts classes. If a user's model does not, its logits are [N, 0]."""
        return bool(self.graph.classes)

    def require_classes(self) -> None:
        if not self.has_classes:
            raise InputError(
                "This needs a predicted class for each node, and the run has none. Its notes say "
                "why. Its attention and influence can still be read."
            )

    def why_not(self, ability: Ability) -> str:
        """Return why the run lacks this ability and what to do instead, or "" if it has it."""
        has_code = self.score is not None or self.replay is not None
        reason = why_not(ability, self.config, self.score_name, has_code)
        if self.trace.is_uniform:
            reason = reason or why_not_when_uniform(ability)
        return reason or (self.replay.why_not(ability) if self.replay else "")

    def can(self, ability: Ability) -> bool:
        return not self.why_not(ability)

    def require(self, ability: Ability) -> None:
        """Raise InputError, with the reason, unless the run has this ability."""
        if reason := self.why_not(ability):
            raise InputError(reason)

    def with_trace(self, trace: Trace, graph: Graph | None = None) -> "Run":
        """Return this run with the trace, and perhaps the graph, that a what-if gave.

        A frame has one weight for each edge, so the frames are dropped if the edges changed.
        """
        has_same_edges = np.array_equal(trace.edges.keys, self.trace.edges.keys)
        run = replace(self, trace=trace, frames=self.frames if has_same_edges else None)
        if self.config is None and not has_same_edges:
            run = replace(run, original_edges=self.trained_edges)
        if graph is None or graph is self.graph:
            return run
        split = np.pad(self.split, (0, graph.num_nodes - len(self.split)), constant_values=NONE)
        return replace(run, graph=graph, split=split, original_graph=self.trained_graph)

    @property
    def trained_graph(self) -> Graph:
        return self.original_graph or self.graph

    @property
    def trained_edges(self) -> Edges:
        """The edges that the run was trained on, before any what-if."""
        if self.config:
            return build_edges(self.trained_graph, self.config)
        return self.trace.edges if self.original_edges is None else self.original_edges

    @cached_property
    def direction(self) -> str:
        """How links become edges. For a recording, it is "both" if every edge has its reverse."""
        if self.config:
            return self.config.direction
        return "both" if self.trained_edges.is_mutual else "forward"

    @property
    def has_self_loops(self) -> bool:
        if self.config:
            return has_self_loops(self.config)
        return bool(self.trained_edges.is_loop.sum() == self.trained_edges.num_nodes)

    @cached_property
    def scaling(self) -> Scaling:
        """The scaling, fitted to the trained graph so that editing a node changes no other."""
        return fit_scaling(self.trained_graph.features, self.network_config.normalize_features)

    @property
    def network_input(self) -> Features:
        """[N, F] The features as the first layer receives them."""
        return self.scaling.apply(self.graph.features)

    @property
    def network_config(self) -> Config:
        """The config of gatviz's own network. For a recorded run, this raises InputError."""
        if self.config is None:
            raise InputError(
                "This needs gatviz's own network, and the run was recorded from another model. "
                "Train one with gatviz on the same graph."
            )
        return self.config

    @property
    def epochs(self) -> int:
        return len(self.history.get("loss", ()))

    @cached_property
    def header(self) -> Header:
        edits = *self._edited_links, *self._edited_nodes, self.trace.dropped_heads
        return Header(
            self.config,
            self.trace.top_k,
            self.epochs,
            self.stopped,
            *edits,
            self.score_name,
            self.name,
            self.trace.is_uniform,
        )

    @property
    def _edited_nodes(self) -> tuple[int, int]:
        """The number of nodes whose features a what-if changed, and the number that it added."""
        if self.original_graph is None:
            return 0, 0
        count = self.original_graph.num_nodes
        before = sparse.csr_array(self.original_graph.features)
        now = sparse.csr_array(self.graph.features)[:count]
        return int(np.count_nonzero((before != now).sum(axis=1))), self.graph.num_nodes - count

    @property
    def _edited_links(self) -> tuple[int, int]:
        """The numbers of links that a what-if cut and added."""
        if self.frames:  # any edit of a link would have dropped them
            return 0, 0
        now = self.trace.edges
        trained = self.trained_edges.with_nodes(now.num_nodes, self.has_self_loops)
        is_mutual = self.direction == "both"
        cut, added = trained.count_outside(now, is_mutual), now.count_outside(trained, is_mutual)
        return cut, added

    @property
    def accuracy(self) -> dict[str, float]:
        """Train, val and test accuracy from 0 to 1; NaN for a part with no nodes."""
        parts = (TRAIN, VAL, TEST)
        return {SPLIT_NAMES[part]: self.accuracy_of(self.trace.predicted, part) for part in parts}

    def accuracy_of(self, predicted: np.ndarray, part: int) -> float:
        """Return the predictions' accuracy on one part of the split, or NaN if it is empty."""
        right = (predicted == self.graph.labels)[self.split == part]
        return float(right.mean()) if len(right) else float("nan")

    def num_nodes_in(self, part: int) -> int:
        return int(np.count_nonzero(self.split == part))

    def labels_in(self, *parts: int) -> np.ndarray:
        """Return [N] labels: a node's own if it is in these parts of the split, else UNLABELLED."""
        return np.where(np.isin(self.split, parts), self.graph.labels, UNLABELLED)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole run, graph included, to a file that `gatviz.load_run` opens."""
        with disk.saving(path) as file:
            archive.dump(file, self.to_record())

    def to_record(self) -> archive.Record:
        """Return the JSON facts and the named arrays that make up the run file."""
        graph_facts, graph_arrays = self.graph.to_record()
        trace = self.trace
        facts = {
            "format": FORMAT,
            "version": VERSION,
            "graph": graph_facts,
            "config": self.config and asdict(self.config),
            "layers": len(trace.layers),
            "top_k": trace.top_k,
            "best_epoch": self.best_epoch,
            "device": self.device,
            "stopped": self.stopped,
            "notes": self.notes,
            "edited_links": [self.header.cut_links, self.header.added_links],
            "edited_nodes": [self.header.changed_nodes, self.header.added_nodes],
            "dropped_heads": trace.dropped_heads,
            "stale": trace.is_stale,
            "score": self.score_name,
            "bypasses_measured": trace.bypasses is not None,
        }
        if self.name:  # An upload is known by a hash of these facts, so others must keep theirs.
            facts["name"] = self.name
        if trace.is_uniform:
            facts["uniform"] = True
        groups: dict[str, Mapping[str, np.ndarray | None]] = {
            "graph": graph_arrays,
            "nodes": {"split": self.split, "logits": trace.logits, "entry": trace.entry},
            "edges": trace.edges.arrays,
            "weights": self.parameters,
            "history": self.history,
            "frames": {x.name: getattr(self.frames, x.name) for x in fields(Frames)}
            if self.frames
            else {},
            "bypasses": {str(reader): x for reader, x in (trace.bypasses or {}).items()},
        }
        if self.original_graph:
            facts["original_graph"], groups["original_graph"] = self.original_graph.to_record()
        if self.original_edges is not None:
            groups["original_edges"] = self.original_edges.arrays
        for number, layer in enumerate(trace.layers, start=1):
            groups[f"layer{number}"] = {x.name: getattr(layer, x.name) for x in fields(layer)}
        return facts, {
            f"{group}/{key}": array
            for group, part in groups.items()
            for key, array in part.items()
            if array is not None
        }


def require_run(value: object, function: str) -> None:
    """Refuse anything but a Run as an argument of this public function."""
    if not isinstance(value, Run):
        raise InputError(
            f"{function} takes a Run, and this is of type {type(value).__name__}. Get a Run from "
            "gatviz.train, gatviz.from_model or gatviz.load_run."
        )
