"""Run a copy of a recorded model again, on edited inputs."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import nn

from gatviz.data.edges import Edges, distinct, edge_keys
from gatviz.data.graph import Graph
from gatviz.data.scaling import dense
from gatviz.errors import InputError, quoted
from gatviz.recording.calling import Plan, call, plan_call
from gatviz.recording.classes import Readout
from gatviz.recording.gradients import lengths_of_gradient
from gatviz.recording.inputs import NO_LINKS, Change, Inputs, cloned
from gatviz.recording.intervention import Intervention
from gatviz.recording.model_state import left_as_it_was
from gatviz.recording.numbering import Numbering
from gatviz.recording.operations import tensors_in
from gatviz.recording.origins import Origins
from gatviz.recording.passes import Pass, edges_of, floats_in, trace_of, watch
from gatviz.recording.projections import ProjectionCache
from gatviz.recording.randomness import are_close
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.runs.trace import WeightEdits
from gatviz.training.tracing import to_numpy

_NO_KEYS = np.empty(0, np.int64)


class NoReplay:
    """Takes the place of a ModelReplay when the model could not be copied, and says why."""

    work = 0

    def __init__(self, cause: str) -> None:
        self.cause = cause

    def why_not(self, ability: Ability) -> str:
        return f"This run was recorded from another model, and cannot {ability.value}: {self.cause}"

    def edited(self, *edits: Any, **more: Any) -> Any:
        raise InputError(self.why_not(Ability.RUN_AGAIN))

    edge_remover = gradient_lengths = edited


class ModelReplay:
    """A model with its inputs. The runs that what-ifs make share the model, but not the inputs."""

    def __init__(
        self, model: nn.Module, inputs: Inputs, run: Run, seen: Pass, readout: Readout | None
    ) -> None:
        self._model, self._inputs, self._readout = model, inputs, readout
        self._first_graph, self._first_edges = run.graph, run.trace.edges
        self._precision = max((torch.finfo(x.dtype).eps for x in floats_in(seen.output)), default=0)
        self._layer_of = {hop.place: layer for layer, hop in enumerate(seen.hops, start=1)}
        self._is_renumbered = any(step.order is not None for step in seen.tape.steps)
        self._has_scores = [hop.aggregation.scores is not None for hop in seen.hops]
        self._is_checked = [hop.aggregation.is_checked for hop in seen.hops]
        self._has_gaps = seen.has_gaps
        self.work = seen.tape.work // 2  # Many of its values are copies, which cost about half.

        # Questions about the model itself are asked on a probe, which has fewer edges if it can.
        self._probe, self._probe_outputs = inputs, _arrays(seen.output)
        if (thinned := inputs.thinned(self._probed_edge[1])) is not inputs:
            with suppress(InputError):
                probed = self._watch(self._plan(thinned), _numbering(self._first_edges))
                self._probe, self._probe_outputs = thinned, _arrays(probed.output)

    def clearly_repeats(self, seen: Pass) -> bool:
        """Return whether a plain pass is enough to show that the copy does what the model did.

        That holds if the probe has shown the copy's layers at work, the model drew no random
        numbers, and the outputs are equal to the last bit. It saves recording a large graph twice.
        """
        if self._probe is self._inputs or seen.is_random:
            return False
        again, first = self._outputs(self._inputs), _arrays(seen.output)
        return len(again) == len(first) and all(map(np.array_equal, again, first))

    def why_not(self, ability: Ability) -> str:
        cause = self._cause(ability)
        return cause and f"The recorded model cannot {ability.value}: {cause}"

    def edited(self, run: Run, graph: Graph, edges: Edges, edits: WeightEdits) -> Run:
        self._check_unchanged()
        before = run.trace.edges.with_nodes(graph.num_nodes, run.has_self_loops)
        cut, added = _outside(before.keys, edges.keys), _outside(edges.keys, before.keys)
        count = graph.num_nodes
        links = self._as_input(cut, count), self._as_input(added, count)
        inputs, unknown = self._inputs.changed(Change(count, *links, _rows(run, graph)))
        self._check_unused(unknown)

        # An edit makes no new path around the messages, so a model without any needs no measuring.
        origins = None if run.trace.bypasses == {} else Origins(count, self._has_gaps)
        intervention = Intervention(self._layer_of, edits)
        seen = self._watch(self._plan(inputs), _numbering(edges), intervention, origins)
        found = edges_of(seen, edges.keys[edges.added])
        ignored = np.append(
            cut[np.isin(cut, found.keys, assume_unique=True)], _outside(added, found.keys)
        )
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
        trace = replace(trace_of(seen, found, logits, outputs), **edits._asdict())
        if origins is None:
            trace = replace(trace, bypasses={})
        replay = copy(self)
        replay._inputs = inputs
        return replace(run.with_trace(trace, graph), replay=replay)

    def edge_remover(self, run: Run) -> Callable[[int], np.ndarray]:
        """Return a function from an edge's row to the logits [N, classes] without that edge.

        They are NaN if the edge cannot be taken out.
        """
        self._check_unchanged()
        edges, readout, numbering = run.trace.edges, self._readout, _numbering(run.trace.edges)
        assert readout is not None
        shares_x = self._leaves_x_alone
        projections = ProjectionCache(self._inputs.data.x if shares_x else None)

        def logits_without(row: int) -> np.ndarray:
            cut = self._as_input(edges.keys[[row]], edges.num_nodes)
            inputs, _ = self._inputs.changed(Change(edges.num_nodes, cut, NO_LINKS, {}))
            plan = self._plan(inputs, copies_x=not shares_x)
            intervention = Intervention(self._layer_of, run.trace.weight_edits)
            if edges.is_loop[row]:  # most layers put it back
                intervention.without_loop = int(edges.target[row])
            with projections:
                if intervention.is_idle and not self._is_renumbered and self._takes_edges_as_given:
                    return readout.logits(self._call(plan), None)
                seen = self._watch(plan, numbering, intervention)
            is_back = not edges.is_loop[row] and edges.keys[row] in edges_of(seen, _NO_KEYS).keys
            if intervention.has_failed or is_back:
                return np.full_like(run.trace.logits, np.nan)
            return readout.logits(seen.output, seen.tape)

        return logits_without

    @torch.inference_mode(False)  # which also switches gradients on
    def gradient_lengths(self, run: Run, node: int) -> np.ndarray:
        """Return [N], the length of the predicted logit's gradient for each node's features."""
        assert self._readout is not None
        self._check_unchanged()
        x = self._inputs.data.x.to_dense().detach().clone().requires_grad_()
        plan = self._plan(self._inputs.with_x(x))._replace(needs_gradient=True)
        intervention = Intervention(self._layer_of, run.trace.weight_edits)
        seen = self._watch(plan, _numbering(run.trace.edges), intervention)
        scores = self._readout.tensor(seen.output)
        order = seen.tape.step_of(scores).order
        row = node if order is None else int(order.argsort()[node])
        return lengths_of_gradient(scores, row, int(run.trace.predicted[node]), x)

    def _cause(self, ability: Ability) -> str:
        if ability in (Ability.EDIT_FEATURES, Ability.TAKE_GRADIENT):
            x = self._inputs.data.x
            is_real = isinstance(x, torch.Tensor) and x.is_floating_point()
            return "" if is_real else "its data has no x of floating-point numbers."
        if ability is Ability.EDIT_LINKS and self._is_reversed is None:
            advice = self._inputs.advice_on_form() or (
                "It keeps or builds a graph of its own, or takes a weighted matrix. Pass it the "
                "graph as edge_index, or as a matrix of zeros and ones."
            )
            return f"an edge that is taken out of its input stays in its layers. {advice}"
        if ability is Ability.MOVE_K and not any(self._has_scores):
            return "none of its layers has scores to rank."
        if ability in (Ability.MOVE_K, Ability.DROP_HEADS, Ability.MAKE_UNIFORM) and not all(
            self._is_checked
        ):
            return (
                f"the output of layer {self._is_checked.index(False) + 1} is not just a weighted "
                "sum of its nodes' messages, so other weights cannot be put in."
            )
        return ""

    @cached_property
    def _is_reversed(self) -> bool | None:
        """Return whether messages flow against the input's links, or None if they ignore them."""
        edges, (source, target) = self._first_edges, self._probed_edge
        if source == target:
            return False
        for is_reversed in (False, True):
            cut = np.array([[target], [source]] if is_reversed else [[source], [target]])
            inputs, _ = self._probe.changed(Change(edges.num_nodes, cut, NO_LINKS, {}))
            try:
                seen = watch(self._model, _numbering(edges), self._plan(inputs))
            except InputError:
                return None
            if seen.hops and target * edges.num_nodes + source not in edges_of(seen, _NO_KEYS).keys:
                return is_reversed
        return None

    @cached_property
    def _probed_edge(self) -> tuple[int, int]:
        """The source and target of an edge to cut as a test, or (0, 0) if all are self-loops.

        It leads into the busiest node, since a dense layer may attend to all if a node has none.
        """
        edges = self._first_edges
        if edges.is_loop.all():
            return 0, 0
        row = np.where(edges.is_loop, 0, edges.in_degree[edges.target]).argmax()
        return int(edges.source[row]), int(edges.target[row])

    @cached_property
    def _leaves_x_alone(self) -> bool:
        """Whether the model never writes to x, so that many passes may share one tensor."""
        x, plan = self._probe.data.x, self._plan(self._probe)
        if plan.x is None or plan.x.layout != torch.strided:
            return False
        self._call(plan)
        return torch.equal(plan.x, x)

    @cached_property
    def _takes_edges_as_given(self) -> bool:
        """Return whether the layers use only the data's edges and self-loops."""
        edges = self._first_edges
        source, target = self._as_input(edges.keys[~edges.is_loop], edges.num_nodes)
        given = distinct(edge_keys(self._first_graph.links, edges.num_nodes, "forward"))
        return len(_outside(target * edges.num_nodes + source, given)) == 0

    def _as_input(self, keys: np.ndarray, count: int) -> np.ndarray:
        """Return the links [2, L] of the model's input that give these edges."""
        target, source = np.divmod(keys, count)
        return np.stack([target, source] if len(keys) and self._is_reversed else [source, target])

    def _plan(self, inputs: Inputs, copies_x: bool = True) -> Plan:
        """Plan a call on copies of the inputs, since a model may write to its arguments."""
        args, kwargs = cloned(inputs.args), cloned(inputs.kwargs)
        return plan_call(self._model, inputs.data, args, kwargs, copies_x)

    def _call(self, plan: Plan) -> Any:
        with left_as_it_was(self._model, seed=0) as running:
            return call(running, plan)

    def _outputs(self, inputs: Inputs) -> list[np.ndarray]:
        return _arrays(self._call(self._plan(inputs)))

    def _watch(
        self,
        plan: Plan,
        numbering: Numbering,
        intervention: Intervention | None = None,
        origins: Origins | None = None,
    ) -> Pass:
        seen = watch(self._model, numbering, plan, 0, intervention, origins)
        if [hop.place for hop in seen.hops] != list(self._layer_of):
            start = "After this edit, the model's layers are not those that were recorded."
            raise InputError(" ".join([start, *seen.notes]))
        return seen

    def _check_unchanged(self) -> None:
        """Refuse if the copy's output has changed, as when it reads a global variable."""
        if not are_close(self._outputs(self._probe), self._probe_outputs, self._precision):
            raise InputError(
                "The copy of the model no longer gives the output that was recorded. It reads "
                "something from outside itself that has changed since. Record the model again."
            )

    def _check_unused(self, names: list[str]) -> None:
        """Refuse if the output depends on any of these attributes of the data."""
        if not names:
            return
        expected = self._outputs(self._inputs)

        def can_spare(some: list[str]) -> bool:
            try:
                found = self._outputs(self._inputs.without(some))
            except InputError:
                return False
            return are_close(found, expected, self._precision)

        if not can_spare(names):
            used = [name for name in names if not can_spare([name])] or names
            raise InputError(
                f"The model reads data.{used[0]}, and a new edge or node has no such value. Add "
                "it to the data, and record the model again."
            )


def _numbering(edges: Edges) -> Numbering:
    return Numbering(np.stack([edges.source, edges.target]), edges.num_nodes)


def _outside(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.setdiff1d(keys, others, assume_unique=True)


def _arrays(output: Any) -> list[np.ndarray]:
    return [to_numpy(x.float()) for x in floats_in(output)]


def _rows(run: Run, graph: Graph) -> dict[int, np.ndarray]:
    """Return the features of each node that the graph has changed or added, by the node's row."""
    if graph is run.graph:
        return {}
    count = run.graph.num_nodes
    before, now = run.graph.features, graph.features
    changed = np.flatnonzero((before != now[:count]).sum(axis=1)).tolist()
    return {node: dense(now[[node]])[0] for node in (*changed, *range(count, graph.num_nodes))}
