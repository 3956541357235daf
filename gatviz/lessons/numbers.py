"""The numbers and names that a lesson can quote or make claims about, formatted as on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from gatviz.analysis import margins
from gatviz.analysis.collapse import collapse_of_layer, hidden_layers
from gatviz.analysis.depth import CONTROL, NO_LINKS, POINTS, RIVALS
from gatviz.analysis.diffusion import STEPS, trajectory_of
from gatviz.analysis.explanation import explain_edge
from gatviz.analysis.faithfulness import SAMPLE_NODES, sample_faithfulness
from gatviz.analysis.history import cross_shares
from gatviz.analysis.layer_profile import layer_profile
from gatviz.analysis.measures import CrossClassShare, cross_class_share, mean_entropy, ratio
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.root import root_share
from gatviz.analysis.similarity import ALIKE
from gatviz.analysis.top_k import k_effect
from gatviz.analysis.weights import MEAN, head_view
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.words import class_name, fixed, percent, shorten
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens import cost_of_depth, oversmoothing
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.faithfulness.dependence import influence_by_node, sensitivity_by_node
from gatviz.screens.oversmoothing import lanes, likeness
from gatviz.screens.playground.measures import Measures, measures_of
from gatviz.screens.two_runs.choosing import other_run, versus_of
from gatviz.state.state import State
from gatviz.store.work import Request

WORDS_SHOWN = 6  # The page lists this many of an edge's words.
DIFFUSION_STEPS = 128


class Number(NamedTuple):
    of: Callable[[Context], float]
    as_text: Callable[[float], str]
    runs: Callable[[State], list[Request]] = lambda state: [state.run]  # that it is read from
    nodes: Callable[[Context], int] | None = None  # for an accuracy, how many it is measured on


def _nodes_in(part: int) -> Callable[[Context], int]:
    return lambda context: context.trained.num_nodes_in(part)


def _other_nodes(context: Context) -> int:
    return other.num_nodes_in(VAL) if (other := other_run(context)) else 0


def _whole(value: float) -> str:
    return f"{value:,.0f}"


def _weights(context: Context) -> np.ndarray:
    run, _, layer, head = context.subject()
    return head_view(run, layer, head).weights


def _share(context: Context) -> CrossClassShare:
    return cross_class_share(context.run, _weights(context))


def _entropy(context: Context) -> float:
    run, _, layer, head = context.subject()
    by_head = mean_entropy(run, layer)
    return by_head.mean() if head == MEAN else by_head[head - 1]


def _added_share(context: Context) -> float:
    edges, weights = context.run.trace.edges, _weights(context)
    return ratio(weights[edges.added].sum(), weights[~edges.is_loop].sum())


def _root_share(context: Context) -> float:
    return root_share(*context.subject()) or 0.0


def _chosen(context: Context) -> int:
    """Return the position of the chosen edge among the node's incoming edges."""
    if len(context.subject().incoming.source) == 0:
        raise InputError(f"No edge leads into this {context.graph.noun}.")
    return _place_of(context.subject(), context.state.source)


def _place_of(subject: Subject, source: str | None) -> int:
    """Return the position of the edge from `source` among the node's edges, sorted best first.

    If there is no such edge, return the position of the best edge that is not the self-loop.
    """
    sources = subject.incoming.source
    ids = [subject.run.graph.ids[each] for each in sources]
    if source in ids:
        return ids.index(source)
    return next((n for n, each in enumerate(sources) if each != subject.node), 0)


def _word(context: Context, sign: int) -> str:
    """Return the source's word that most raises (sign 1) or lowers (sign -1) the edge's score."""
    subject = context.subject()
    graph = subject.run.graph
    source, target = graph.ids[subject.incoming.source[_chosen(context)]], graph.ids[subject.node]
    table = explain_edge(subject.run, source, target, subject.head)
    words = table[table["node"] == source]
    if graph.feature_names:
        words = words[words["feature"].isin(graph.feature_names)]
    if words.empty:
        raise InputError("That edge's source has no named feature.")
    shown = words.head(WORDS_SHOWN)
    return str(shown["feature"][(sign * shown["contribution"]).idxmax()])


def _accuracy(context: Context, part: str) -> float:
    if context.is_cut_recording:
        raise InputError("A recorded model cannot predict with another K.")
    return context.run.accuracy[part]


def _other_accuracy(context: Context) -> float:
    if (other := other_run(context)) is None:
        raise NoRunError
    return other.accuracy["val"]


def _frame(context: Context, run: Run | None) -> tuple[Run, int, int]:
    """Return the run, and the place and the epoch of its frame that Training shows."""
    if run is None:
        raise NoRunError
    if run.frames is None:
        raise InputError("This number needs the frames of a training, and the run has none.")
    place = run.frames.nearest(context.state.epoch)
    return run, place, int(run.frames.epochs[place])


def _epoch_accuracy(context: Context) -> float:
    run, _, epoch = _frame(context, context.trained)
    if epoch == 0:
        raise InputError("No accuracy is measured before training. Choose a later epoch.")
    return float(run.history["val_accuracy"][epoch - 1])


def _epoch_share(context: Context, part: int, of_other: bool = False) -> float:
    run, place, _ = _frame(context, other_run(context) if of_other else context.trained)
    return float(cross_shares(run, part).by_frame[place])


def _diffused(context: Context) -> float:
    return context.ask(trajectory_of).accuracy[STEPS.index(DIFFUSION_STEPS)]


def _limit_accuracy(context: Context) -> float:
    accuracy = context.ask(trajectory_of).accuracy
    if len(accuracy) == len(STEPS):
        raise InputError("This graph is too large to solve for the limit.")
    return accuracy[-1]


def _lane(context: Context, place: int) -> lanes.Lane:
    """Return the network on the left (0) or the right (1) of Oversmoothing."""
    if context.state.view != "layers" or (place > 0 and not _shows_pair(context.state)):
        raise InputError(
            "This number needs the Oversmoothing view, with GAT beside its control or a remedy."
        )
    if not all(map(context.runs.path, _ranked_runs(context.state))):
        raise NoRunError
    return lanes.lanes_of(context)[place]


def _collapse(measure: str, context: Context, place: int = 0, layer: int | None = None) -> float:
    """Return a collapse measure of one of Oversmoothing's two networks, or else of the run."""
    if place == 0 and not _shows_pair(context.state):
        run = context.run
        return float(getattr(collapse_of_layer(run, layer or max(hidden_layers(run), 1)), measure))
    measures = lanes.ask(context, _lane(context, place), layer_profile).measures
    layer = layer or lanes.depth_on_show(context, len(measures))
    return float(getattr(measures[layer - 1], measure))


def _alike(context: Context, place: int = 0) -> float:
    """Return the share of nodes whose features point almost the same way as the chosen node's."""
    cosines = likeness.cosines_of(context, _lane(context, place))
    return float((cosines[lanes.depth_on_show(context, len(cosines)) - 1] > ALIKE).mean())


def _of_control(number: Callable[..., float], context: Context) -> float:
    """Return a number of the right-hand lane, which must be the network without links."""
    if context.state.cure != NO_LINKS:
        raise InputError("This number needs the control beside GAT, so leave out cure=.")
    return number(context, place=1)


def _probability(context: Context) -> float:
    run, node, _, _ = context.subject()
    run.require_classes()
    return float(run.trace.probabilities[node].max())


def _changed_prediction(context: Context) -> float:
    """Return 1 if the links that are cut or added change the node's predicted class, or else 0."""
    run, node, _, _ = context.subject()
    run.require_classes()
    others = tuple(edit for edit in context.state.edits if edit.verb not in ("cut", "add"))
    unlinked = Context.of(replace(context.state, edits=others), context.runs).run
    return float(run.trace.predicted[node] != unlinked.trace.predicted[node])


def _prediction(context: Context) -> str:
    run, node, _, _ = context.subject()
    run.require_classes()
    return class_name(run.graph, run.trace.predicted[node])


def _name(context: Context, node: int) -> str:
    return shorten(context.run.graph.label(node), 100)


def _shows_pair(state: State) -> bool:
    return state.view == "layers" and lanes.network_of(state) != "own"


def _ranked_runs(state: State) -> list[Request]:
    return oversmoothing.SCREEN.runs(state) if _shows_pair(state) else [state.run]


def _deep_accuracy(context: Context, model: str = "") -> float:
    """Return a model's test accuracy at the chosen depth, or else at the greatest depth.

    Without `model`, it is the model that stands beside GAT.
    """
    state = context.state
    points = cost_of_depth.sweep_of(context, [model or RIVALS[state.cure]]).points
    if state.point:
        points = [point for point in points if point.config.layers == POINTS[state.point][1]]
    if not points:
        raise InputError("The depth sweep has not been run.")
    return points[-1].mean("test_accuracy")


def _faithfulness(context: Context) -> tuple[float, float]:
    return context.ask(sample_faithfulness, SAMPLE_NODES).medians


def _pairs(context: Context, loss: str) -> margins.Pairs:
    """Return a loss's pairs at the chosen node, as Margins shows them."""
    state, (run, node, layer, _) = context.state, context.subject()
    found = context.ask(margins.node_scores, node, layer, state.draw, state.is_untrained)
    head = context.subject().one_head
    return margins.pairs_at(run, node, head, found, loss, (state.source, state.against))


def _share_met(context: Context, loss: str) -> float:
    arguments = context.layer, context.state.is_untrained
    return context.ask(margins.satisfied, *arguments, as_trained=True)[loss, VAL].by_margin


def _shared_sensitivity(context: Context) -> float:
    """Return the share of Faithfulness's discs, over all nodes, that lies inside the rings."""
    run, node, _, _ = context.subject()
    shares = influence_by_node(run, node), sensitivity_by_node(context, node)
    return float(np.minimum(*shares).sum())


def _no_runs(state: State) -> list[Request]:
    return []


def _of_board(name: str, context: Context) -> float:
    return getattr(measures_of(context), name)


_ONE = partial(fixed, digits=1)
_TWO = partial(fixed, digits=2)
_WHOLE_PERCENT = partial(percent, digits=0)
_rank, _spread = partial(_collapse, "effective_rank"), partial(_collapse, "spread")

NUMBERS = {
    "edges": Number(lambda x: len(x.subject().incoming.rows), _whole),
    "kept": Number(lambda x: x.subject().incoming.kept.sum(), _whole),
    "uniform_weight": Number(lambda x: ratio(1, len(x.subject().incoming.rows)), fixed),
    "top_weight": Number(lambda x: x.subject().incoming.weights.max(initial=0), fixed),
    "weight_sum": Number(lambda x: x.subject().incoming.weights.sum(), fixed),
    "edge_weight": Number(lambda x: x.subject().incoming.weights[_chosen(x)], fixed),
    "root_share": Number(_root_share, _WHOLE_PERCENT),
    "accuracy": Number(partial(_accuracy, part="val"), percent, nodes=_nodes_in(VAL)),
    "train_accuracy": Number(partial(_accuracy, part="train"), percent, nodes=_nodes_in(TRAIN)),
    "other_accuracy": Number(_other_accuracy, percent, lambda x: [versus_of(x)], _other_nodes),
    "best_epoch": Number(lambda x: x.run.best_epoch, _whole),
    "epoch_accuracy": Number(_epoch_accuracy, percent, nodes=_nodes_in(VAL)),
    "train_cross_share": Number(partial(_epoch_share, part=TRAIN), _WHOLE_PERCENT),
    "val_cross_share": Number(partial(_epoch_share, part=VAL), _WHOLE_PERCENT),
    "other_cross_share": Number(
        partial(_epoch_share, part=VAL, of_other=True), _WHOLE_PERCENT, lambda x: [versus_of(x)]
    ),
    "diffused_accuracy": Number(_diffused, percent, nodes=_nodes_in(VAL)),
    "limit_accuracy": Number(_limit_accuracy, percent, nodes=_nodes_in(VAL)),
    "closed_sets": Number(lambda x: x.ask(trajectory_of).closed_sets, _whole),
    "entropy": Number(_entropy, _TWO),
    "cross_share": Number(lambda x: _share(x).attention, _WHOLE_PERCENT),
    "uniform_share": Number(lambda x: _share(x).uniform, _WHOLE_PERCENT),
    "added_share": Number(_added_share, _WHOLE_PERCENT),
    "silent_nodes": Number(lambda x: (x.run.trace.edges.in_degree == 0).sum(), _whole),
    "edges_kept": Number(lambda x: k_effect(x.run).edges_kept, percent),
    "nodes_affected": Number(lambda x: k_effect(x.run).nodes_affected, percent),
    "within_class": Number(lambda x: k_effect(x.run).within_class, percent),
    "class_pairs": Number(lambda x: _pairs(x, "class").total, _whole),
    "graph_pairs": Number(lambda x: _pairs(x, "graph").total, _whole),
    "class_pairs_met": Number(lambda x: _pairs(x, "class").met, _whole),
    "graph_pairs_met": Number(lambda x: _pairs(x, "graph").met, _whole),
    "class_term": Number(lambda x: _pairs(x, "class").term, fixed),
    "graph_term": Number(lambda x: _pairs(x, "graph").term, fixed),
    "class_share_met": Number(partial(_share_met, loss="class"), _WHOLE_PERCENT),
    "graph_share_met": Number(partial(_share_met, loss="graph"), _WHOLE_PERCENT),
    "first_rank": Number(partial(_rank, layer=1), _ONE, _ranked_runs),
    "rank": Number(_rank, _ONE, _ranked_runs),
    "cured_rank": Number(partial(_rank, place=1), _ONE, _ranked_runs),
    "control_rank": Number(partial(_of_control, _rank), _ONE, _ranked_runs),
    "first_spread": Number(partial(_spread, layer=1), _TWO, _ranked_runs),
    "spread": Number(_spread, _TWO, _ranked_runs),
    "cured_spread": Number(partial(_spread, place=1), _TWO, _ranked_runs),
    "control_spread": Number(partial(_of_control, _spread), _TWO, _ranked_runs),
    "alike": Number(_alike, _WHOLE_PERCENT, _ranked_runs),
    "cured_alike": Number(partial(_alike, place=1), _WHOLE_PERCENT, _ranked_runs),
    "probability": Number(_probability, percent),
    "changed_prediction": Number(_changed_prediction, _whole),
    "deep_accuracy": Number(partial(_deep_accuracy, model="GAT"), percent, _no_runs),
    "cured_deep_accuracy": Number(_deep_accuracy, percent, _no_runs),
    "cgat_deep_accuracy": Number(partial(_deep_accuracy, model="C-GAT"), percent, _no_runs),
    "control_deep_accuracy": Number(partial(_deep_accuracy, model=CONTROL), percent, _no_runs),
    "shared_sensitivity": Number(_shared_sensitivity, _WHOLE_PERCENT),
    "faithfulness": Number(lambda x: _faithfulness(x)[0], _TWO),
    "uniform_faithfulness": Number(lambda x: _faithfulness(x)[1], _TWO),
    **{f"board_{x}": Number(partial(_of_board, x), _TWO, _no_runs) for x in Measures._fields},
}

NAMES: dict[str, Callable[[Context], str]] = {
    "title": lambda x: _name(x, x.subject().node),
    "source": lambda x: _name(x, x.subject().incoming.source[_chosen(x)]),
    "prediction": _prediction,
    "raising_word": lambda x: _word(x, sign=1),
    "lowering_word": lambda x: _word(x, sign=-1),
}
