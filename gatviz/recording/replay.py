"""Run a copy of a recorded model again, on edited inputs."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import nn

from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.recording.calling import Plan, call, plan_call
from gatviz.recording.classes import Readout
from gatviz.recording.gradients import lengths_of_gradient
from gatviz.recording.inputs import Change, Inputs, cloned
from gatviz.recording.intervention import Intervention
from gatviz.recording.model_state import left_as_it_was
from gatviz.recording.operations import tensors_in
from gatviz.recording.passes import Pass, edges_of, floats_in, trace_of, watch
from gatviz.recording.randomness import are_close
from gatviz.runs.abilities import Ability
from gatviz.runs.run import HeadNumbers, Run
from gatviz.training.tracing import to_numpy

_NO_KEYS = np.empty(0, np.int64)
_NO_LINKS = np.empty((2, 0), np.int64)


class NoReplay:
    """Takes the place of a ModelReplay when the model could not be copied, and says why."""

    work = 0

    def __init__(self, cause: str) -> None:
        self.cause = cause

    def why_not(self, ability: Ability) -> str:
        return f"This run was recorded from another model, and cannot {ability.value}: {self.cause}"

    def edited(self, *edits: Any, **more: Any) -> Any:
        raise InputError(self.why_not(Ability.RUN_AGAIN))

    logits_without = gradient_lengths = edited


class ModelReplay:
    """A model with its inputs. The runs that what-ifs make share the model, but not the inputs."""

    def __init__(
        self, model: nn.Module, inputs: Inputs, graph: Graph, seen: Pass, readout: Readout | None
    ) -> None:
        self._model, self._inputs, self._readout = model, inputs, readout
        self._first_inputs, self._first_graph = inputs, graph
        self._first_edges = edges_of(seen, _NO_KEYS)
        self._first_outputs = _arrays(seen.output)
        self._precision = max((torch.finfo(x.dtype).eps for x in floats_in(seen.output)), default=0)
        self._layer_of = {hop.place: layer for layer, hop in enumerate(seen.hops, start=1)}
        self._is_renumbered = any(step.order is not None for step in seen.tape.steps)
        self._has_scores = [hop.aggregation.scores is not None for hop in seen.hops]
        self.work = seen.tape.values
        self._is_checked = [hop.aggregation.is_checked for hop in seen.hops]

    def why_not(self, ability: Ability) -> str:
        cause = self._cause(ability)
        return cause and f"The recorded model cannot {ability.value}: {cause}"

    def edited(
        self, run: Run, graph: Graph, edges: Edges, top_k: int | None, heads: HeadNumbers
    ) -> Run:
        self._check_unchanged()
        before = run.trace.edges.with_nodes(graph.num_nodes, run.has_self_loops)
        cut, added = np.setdiff1d(before.keys, edges.keys), np.setdiff1d(edges.keys, before.keys)
        count = graph.num_nodes
        links = self._as_input(cut, count), self._as_input(added, count)
        inputs, unknown = self._inputs.changed(Change(count, *links, _rows(run, graph)))
        self._check_unused(unknown)

        intervention = Intervention(self._layer_of, top_k, heads)
        seen = self._watch(self._plan(inputs), graph, edges, intervention, follows_origins=True)
        found = edges_of(seen, edges.keys[edges.added])
        ignored = np.append(np.intersect1d(cut, found.keys), np.setdiff1d(added, found.keys))
        if len(ignored):
            target, source = (quoted(graph.ids[x]) for x in divmod(ignored[0], graph.num_nodes))
            raise InputError(
                f"The model does not follow an edit of the edge from {source} to {target}. Its "
                "layers add or remove that edge themselves, as most do with self-loops."
            )
        if self._readout:
            logits = self._readout.logits(seen.output, seen.tape)
            outputs = [self._readout.tensor(seen.output)]
        else:
            logits, outputs = np.zeros((graph.num_nodes, 0), "f4"), list(tensors_in(seen.output))
        trace = replace(trace_of(seen, found, logits, outputs), top_k=top_k, dropped_heads=heads)
        replay = copy(self)
        replay._inputs = inputs
        return replace(run.with_trace(trace, graph), replay=replay)

    def logits_without(self, run: Run, rows: np.ndarray, node: int) -> np.ndarray:
        """Return the node's logits [R, classes] without each edge in turn, or NaN where unknown."""
        self._check_unchanged()
        return np.array([self._logits_without(run, row)[node] for row in rows.tolist()])

    @torch.inference_mode(False)  # which also switches gradients on
    def gradient_lengths(self, run: Run, node: int) -> np.ndarray:
        """Return [N], the length of the predicted logit's gradient for each node's features."""
        assert self._readout is not None
        self._check_unchanged()
        x = self._inputs.data.x.to_dense().detach().clone().requires_grad_()
        plan = self._plan(self._inputs.with_x(x))._replace(needs_gradient=True)
        intervention = Intervention(self._layer_of, run.trace.top_k, run.trace.dropped_heads)
        seen = self._watch(plan, run.graph, run.trace.edges, intervention)
        scores = self._readout.tensor(seen.output)
        order = seen.tape.step_of(scores).order
        row = node if order is None else int(order.argsort()[node])
        return lengths_of_gradient(scores, row, int(run.trace.predicted[node]), x)

    def _logits_without(self, run: Run, row: int) -> np.ndarray:
        """Return all nodes' logits [N, classes] without one edge."""
        assert self._readout is not None
        trace, count = run.trace, run.graph.num_nodes
        cut = self._as_input(trace.edges.keys[[row]], count)
        inputs, _ = self._inputs.changed(Change(count, cut, _NO_LINKS, {}))
        intervention = Intervention(self._layer_of, trace.top_k, trace.dropped_heads)
        if trace.edges.is_loop[row]:  # most layers put it back
            intervention.without_loop = int(trace.edges.target[row])
        if intervention.is_idle and not self._is_renumbered and self._takes_edges_as_given:
            return self._readout.logits(self._call(inputs), None)
        seen = self._watch(self._plan(inputs), run.graph, trace.edges, intervention)
        is_back = (
            intervention.without_loop is None
            and trace.edges.keys[row] in edges_of(seen, _NO_KEYS).keys
        )
        if intervention.has_failed or is_back:
            return np.full_like(trace.logits, np.nan)
        return self._readout.logits(seen.output, seen.tape)

    def _cause(self, ability: Ability) -> str:
        if ability in (Ability.EDIT_FEATURES, Ability.TAKE_GRADIENT):
            x = self._inputs.data.x
            is_real = isinstance(x, torch.Tensor) and x.is_floating_point()
            return "" if is_real else "its data has no x of floating-point numbers."
        if ability is Ability.EDIT_LINKS and self._is_reversed is None:
            return (
                "an edge that is taken out of its input stays in its layers. It keeps or builds a "
                "graph of its own, or takes a weighted matrix. Pass it the graph as edge_index, "
                "or as a matrix of zeros and ones."
            )
        if ability is Ability.MOVE_K and not any(self._has_scores):
            return "none of its layers has scores to rank."
        if ability in (Ability.MOVE_K, Ability.DROP_HEADS) and not all(self._is_checked):
            return (
                f"the output of layer {self._is_checked.index(False) + 1} is not just a weighted "
                "sum of its nodes' messages, so other weights cannot be put in."
            )
        return ""

    @cached_property
    def _is_reversed(self) -> bool | None:
        """Return whether messages flow against the input's links, or None if they ignore them."""
        edges, graph = self._first_edges, self._first_graph
        keys = edges.keys[~edges.is_loop]
        if len(keys) == 0:
            return False
        # Cut an edge of the busiest node, since a dense layer may attend to all if a node has none.
        key = keys[edges.in_degree[keys // edges.num_nodes].argmax()]
        link = np.array(divmod(key, edges.num_nodes))[::-1, None]
        for is_reversed in (False, True):
            cut = (link[::-1] if is_reversed else link).copy()
            inputs, _ = self._first_inputs.changed(Change(edges.num_nodes, cut, _NO_LINKS, {}))
            try:
                seen = watch(self._model, graph, self._plan(inputs))
            except InputError:
                return None
            if seen.hops and key not in edges_of(seen, _NO_KEYS).keys:
                return is_reversed
        return None

    @cached_property
    def _takes_edges_as_given(self) -> bool:
        """Return whether the layers use only the data's edges and self-loops."""
        edges = self._first_edges
        source, target = self._as_input(edges.keys[~edges.is_loop], edges.num_nodes)
        given = self._first_graph.links
        return bool(
            np.isin(target * edges.num_nodes + source, given[1] * edges.num_nodes + given[0]).all()
        )

    def _as_input(self, keys: np.ndarray, count: int) -> np.ndarray:
        """Return the links [2, L] of the model's input that give these edges."""
        target, source = np.divmod(keys, count)
        return np.stack([target, source] if len(keys) and self._is_reversed else [source, target])

    def _plan(self, inputs: Inputs) -> Plan:
        """Plan a call on copies of the inputs, since a model may write to its arguments."""
        return plan_call(self._model, inputs.data, cloned(inputs.args), cloned(inputs.kwargs))

    def _call(self, inputs: Inputs) -> Any:
        with left_as_it_was(self._model, seed=0) as running:
            return call(running, self._plan(inputs))

    def _watch(
        self,
        plan: Plan,
        graph: Graph,
        edges: Edges,
        intervention: Intervention,
        follows_origins: bool = False,
    ) -> Pass:
        linked = replace(graph, links=np.stack([edges.source, edges.target]))
        seen = watch(self._model, linked, plan, 0, intervention, follows_origins)
        if [hop.place for hop in seen.hops] != list(self._layer_of):
            start = "After this edit, the model's layers are not those that were recorded."
            raise InputError(" ".join([start, *seen.notes]))
        return seen

    def _check_unchanged(self) -> None:
        """Refuse if the copy's output has changed, as when it reads a global variable."""
        if not are_close(
            _arrays(self._call(self._first_inputs)), self._first_outputs, self._precision
        ):
            raise InputError(
                "The copy of the model no longer gives the output that was recorded. It reads "
                "something from outside itself that has changed since. Record the model again."
            )

    def _check_unused(self, names: list[str]) -> None:
        """Refuse if the output depends on any of these attributes of the data."""
        if not names:
            return
        expected = _arrays(self._call(self._inputs))

        def can_spare(some: list[str]) -> bool:
            try:
                found = _arrays(self._call(self._inputs.without(some)))
            except InputError:
                return False
            return are_close(found, expected, self._precision)

        if not can_spare(names):
            used = [name for name in names if not can_spare([name])] or names
            raise InputError(
                f"The model reads data.{used[0]}, and a new edge or node has no such value. Add "
                "it to the data, and record the model again."
            )


def _arrays(output: Any) -> list[np.ndarray]:
    return [to_numpy(x.float()) for x in floats_in(output)]


def _rows(run: Run, graph: Graph) -> dict[int, np.ndarray]:
    """Return the features of each node that the graph has changed or added, by the node's row."""
    if graph is run.graph:
        return {}
    count = run.graph.num_nodes
    before, now = sparse.csr_array(run.graph.features), sparse.csr_array(graph.features)
    changed = np.flatnonzero((before != now[:count]).sum(axis=1)).tolist()
    return {node: now[[node]].toarray()[0] for node in (*changed, *range(count, graph.num_nodes))}
