"""What the views of one node share: Home, Explore, Arithmetic, Heads, Kept and Margins.

The page runs the network itself where it can, and then no K, edit or click needs Python. For a run
that is too large, or a user's own model, Python applies K and the edits and sends the trace.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.neighbours import Subject
from gatviz.analysis.top_k import USUAL_KS
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.data.entries import presets_on
from gatviz.data.splits import VAL
from gatviz.data.vocabulary import has_words
from gatviz.draw import graphs, networks
from gatviz.draw.blocks import Block, Controls, NodeView, Slider, Toggle
from gatviz.draw.facts import Facts
from gatviz.draw.html import MAX_ROWS
from gatviz.draw.vectors import vectors_part
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_from, name_of
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.screens.equations import equations
from gatviz.screens.screen import SCORES, Sheet
from gatviz.state.edits import NEW_ID

IN_BROWSER = ("node", "source", "layer", "head", "hops", "all", "map", "list", "colour", "hide")
_EDITED = ("cut_links", "added_links", "changed_nodes", "added_nodes", "dropped_heads")


class Shown(NamedTuple):
    """The parts and facts of a view of one node. A screen adds its own to them."""

    subject: Subject  # of the run that is sent
    parts: dict[str, Any]
    facts: Facts
    in_browser: tuple[str, ...]

    @property
    def is_in_page(self) -> bool:
        return "parameters" in self.parts

    def sheet(self, context: Context, body: NodeView, controls: Sequence[Block] = ()) -> Sheet:
        run, node, layer, head = self.subject
        ids = context.state.nodes or [run.graph.ids[node]]
        python = "".join(attention_code(self.subject, node=each) for each in ids)
        sheet = Sheet("", body, controls, drawn=self.facts["name"], python=python)
        sheet.subject, sheet.in_browser = Subject(run, node, layer, head), self.in_browser
        return sheet


def shown(
    context: Context, usual_head: Head = MEAN, takes_mean: bool = True, with_vectors: bool = False
) -> Shown:
    """Gather what the page needs. A view that shows arithmetic asks for the node's vectors."""
    trained = context.trained
    is_in_page = networks.runs_in_page(trained)
    cuts_to_k = _cuts_to_k(context)
    run = trained if is_in_page or cuts_to_k else context.run
    known = [node for node in context.state.nodes if node != NEW_ID or run is not trained]
    nodes = [*map(run.graph.index, known)] or context.nodes
    head = context.head(usual_head)
    subject = Subject(run, nodes[0], context.layer, head if takes_mean or head != MEAN else 1)

    excerpt = graphs.excerpt_of(run.graph, run.trace.edges, nodes)
    parts = parts_of(run, excerpt, context.layer)
    if with_vectors and not is_in_page and run.can(Ability.SHOW_ARITHMETIC):
        parts["vectors"] = vectors_part(excerpt, run, subject.node, subject.layer)
    can_edit = is_in_page or (context.has_python and not context.is_live)
    facts: Facts = facts_of(run) | {
        "nodes": [run.graph.ids[node] for node in nodes],
        "usualHead": usual_head,
        "takesMean": takes_mean,
        "cutsToK": cuts_to_k,
        "isLive": context.is_live,
        "canEditLinks": can_edit and run.can(Ability.EDIT_LINKS),
        "canDropHeads": can_edit and run.can(Ability.DROP_HEADS),
    }
    if run is not trained and subject.node < trained.graph.num_nodes:
        facts["before"] = _before(subject._replace(run=trained))
    moved = ("k", "edit") if is_in_page else ("k",) if cuts_to_k else ()
    return Shown(subject, parts, facts, (*IN_BROWSER, *moved))


def _cuts_to_k(context: Context) -> bool:
    """Return whether the page cuts each layer to K, because nothing can run the network again."""
    run = context.trained
    if not context.has_python and not context.state.lesson:  # A lesson has a page for each step.
        return not networks.runs_in_page(run)
    return run.config is None and not run.can(Ability.MOVE_K)


def parts_of(run: Run, excerpt: graphs.Excerpt, layer: int) -> dict[str, Any]:
    parts = graphs.run_parts(excerpt, run)
    if networks.runs_in_page(run):
        return parts | _network_parts(run)
    numbers = range(1, len(run.trace.layers) + 1)
    return parts | {"layers": [graphs.layer_part(excerpt, run, n, n != layer) for n in numbers]}


@derived
def facts_of(run: Run) -> Facts:
    """Return the facts about a run that no State changes."""
    graph, header, config = run.graph, run.header, run.config
    # The browser adds K and the edits, which it may have changed.
    none: dict[str, Any] = dict.fromkeys(_EDITED, ())
    unedited = header._replace(top_k=header.own_k, **none)
    facts: Facts = {
        "name": name_from(presets_on(graph), unedited).on(graph.title),
        "model": name_of(run).model,
        "accuracy": run.accuracy["val"],
        "valNodes": run.num_nodes_in(VAL),
        "edited": {name: getattr(header, name) for name in _EDITED},
        "heads": [layer.heads for layer in run.trace.layers],
        "features": graph.features.shape[1],
        "k": run.trace.top_k,
        "trainedK": header.own_k,
        "wasTrainedHere": config is not None,
        "hasScores": SCORES.is_met(run),
        "renormalize": config is None or config.renormalize,
        "direction": config.direction if config else "forward",
        "hasWords": has_words(graph),
        "canWrite": has_words(graph) and NEW_ID not in graph.ids,
        "whyNoSplit": run.why_not(Ability.SPLIT_SCORE),
    }
    if run.can(Ability.SHOW_ARITHMETIC):
        facts["equations"] = equations(run.network_config)
        facts["network"] = networks.network_settings(run)
    return facts


def k_slider(context: Context) -> Slider:
    own, k = context.trained.trace.top_k, context.state.k
    stops = sorted({*USUAL_KS, own or 1, k if isinstance(k, int) else 1})
    options = {str(stop): str(stop) for stop in stops} | {"none": "all"}
    text = (
        "Keep each node's K best edges in every layer, with the trained weights unchanged. "
        "The K in the sidebar is the one to train with."
    )
    if own and context.trained.config is None:  # What a recording has dropped cannot come back.
        options = {str(stop): str(stop) for stop in stops if stop <= own}
    return Slider("Top-K", "k", options, str(own or "none"), text)


def modes(with_map: bool = True, list_label: str = "List") -> Controls:
    changes = {"Neighbourhood": "map=&list=", "Whole graph": "map=true&list="}
    changes[list_label] = "list=true&map="
    if not with_map:
        changes = {"Neighbourhood": "list=", list_label: "list=true"}
    return Controls([Toggle(label, change, change) for label, change in changes.items()])


@derived
def _network_parts(run: Run) -> dict[str, Any]:
    parameters = networks.parameters_part(run.parameters)
    return {"parameters": parameters, "features": networks.features_part(run.graph)}


def _before(subject: Subject) -> dict[str, Any]:
    """Return the chosen node's weights and its prediction without the State's K and edits."""
    run, incoming = subject.run, subject.incoming
    ids = [run.graph.ids[source] for source in incoming.source[:MAX_ROWS]]
    probabilities = run.trace.probabilities[subject.node]
    likeliest = [(label, probabilities[label]) for label in np.argsort(-probabilities)[:1]]
    weights = list(zip(ids, incoming.weights, strict=False))
    accuracy = None if run.header.is_edited else run.accuracy["val"]
    about = {"node": run.graph.ids[subject.node], "layer": subject.layer, "head": subject.head}
    return about | {"weights": weights, "likeliest": likeliest, "accuracy": accuracy}
