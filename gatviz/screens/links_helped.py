"""Did the links of a user's graph help? Compares its run with uniform weights and with an MLP."""

import math
from dataclasses import replace
from typing import NamedTuple

from gatviz.analysis.studies import control_of
from gatviz.data.splits import VAL
from gatviz.data.weights import has_ignored_weights
from gatviz.draw.blocks import Block, Offer, Sentence
from gatviz.draw.words import accuracy_text, count
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.store.summaries import stored_summary
from gatviz.store.work import Request
from gatviz.training.cost import cost_of

LABEL = "Did the links help? Train uniform weights and an MLP"
WEIGHTS = (
    "The edge weights in your data were ignored, so a weak link counted as much as a strong one. "
    "To keep only the strong links, remove the others and upload the graph again."
)
QUICK_SECONDS = 20  # more than this is trained only when asked for


class AgainstBaselines(NamedTuple):
    run: Run
    accuracies: dict[Request, float | None]  # on validation: the uniform run's, then the MLP's

    @property
    def missing(self) -> list[Request]:
        return [work for work, accuracy in self.accuracies.items() if accuracy is None]


def notice(context: Context) -> list[Block]:
    comparison = _comparison(context)
    if comparison is None:
        return []
    if missing := comparison.missing:
        return [Offer(LABEL, missing, len(comparison.accuracies) - len(missing))]
    known = [accuracy for accuracy in comparison.accuracies.values() if accuracy is not None]
    nodes = int((comparison.run.split == VAL).sum())
    said = verdict(nodes, comparison.run.accuracy["val"], *known)
    return [Sentence(f"{said} {WEIGHTS}" if has_ignored_weights(context.graph) else said)]


def quick_work(context: Context) -> list[Request]:
    """Return the baselines that are quick enough to train in the background, without asking."""
    comparison = _comparison(context)
    missing = comparison.missing if comparison else []
    seconds = sum(cost_of(context.graph, work.config).seconds for work in missing)
    return missing if seconds <= QUICK_SECONDS else []


def verdict(nodes: int, own: float, uniform: float, mlp: float) -> str:
    """Say whether the links and the attention helped, given three validation accuracies.

    A lead counts only if it is more than two standard errors, for this number of `nodes`.
    """

    def lead(one: float, other: float) -> int:
        mean = (one + other) / 2
        error = math.sqrt(2 * mean * (1 - mean) / nodes)
        return 0 if abs(one - other) <= 2 * error else 1 if one > other else -1

    attention = {1: "beats", 0: "is level with", -1: "trails"}[lead(own, uniform)]
    said = f"this run {attention} uniform weights"
    links = {1: "The links help", 0: "The links make no clear difference", -1: "The links hurt"}
    numbers = (
        f"Validation accuracy on {count(nodes, 'node')}: {accuracy_text(own, nodes)}, against "
        f"{accuracy_text(uniform, nodes)} with uniform weights and "
        f"{accuracy_text(mlp, nodes)} for an MLP, which sees no links."
    )
    return f"{links[lead(max(own, uniform), mlp)]}, and {said}. {numbers}"


def _comparison(context: Context) -> AgainstBaselines | None:
    """Return the run with its baselines, or None except on Home for an upload's finished run."""
    state, graph, run = context.state, context.graph, context.found
    if state.view != "home" or not graph.upload or not context.has_python or context.is_live:
        return None
    if run is None or run.config is None or run.stopped or run.header.is_edited:
        return None
    if math.isnan(run.accuracy["val"]) or not run.config.links:
        return None
    uniform = replace(run.config, scoring="uniform", top_k=None, graph_weight=0, class_weight=0)
    mlp = control_of(state.presets.as_model(run.config, "gat"))
    accuracies = {
        request: (stored_summary(graph, request.config) or {}).get("val_accuracy")
        for request in map(state.variant, (uniform, mlp))
    }
    return AgainstBaselines(run, accuracies)
