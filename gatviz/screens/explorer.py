"""The explorer, which Explore, Kept, the site and the notebook all show."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gatviz.analysis.explanation import split_of_edges, strongest_words, why_not
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.top_k import USUAL_KS
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.data.graph import Graph
from gatviz.draw import graphs
from gatviz.draw.blocks import Block, Explorer, Slider, Toggle
from gatviz.draw.html import MAX_ROWS
from gatviz.draw.parts import Part
from gatviz.draw.words import feature_noun
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.store.cache import NotReadyError

IN_BROWSER = ("node", "source", "layer", "head", "k", "hops", "all", "map", "colour")
WORDS_SHOWN = 6

# web/explorer.js picks among these, and fills them in.
SENTENCES = {
    "nothing": "No edge leads into this {noun}, so it hears nothing in this layer.",
    "fixed": "These weights are fixed, not learnt: the largest, {weight}, goes to {best}.",
    "only": "It hears only {best}, so there is no choice to make.",
    "even": "It hears its {edges} almost equally, at about {uniform} each.",
    "most": "Of its {edges} it listens most to {best}: {weight}, or {times} times an equal share.",
    "selfFirst": "Of its {edges} it listens most to itself ({weight}), then to {next} "
    "({nextWeight}).",
    "losesNone": "It has {edges} and loses none.",
    "keeps": "It keeps {kept} of its {edges}.",
    "headsKeep": "Each head keeps {k} of its {edges}; between them they keep {kept}.",
    "dropped": "Of the {dropped} dropped, {foreign} came from another class.",
    "added": "In all, {addedShare} goes to its {added}; equal shares would give {addedUniform}.",
    "shared": "All {nodes} listen to {names}.",
    "noneShared": "These {nodes} have no source in common.",
    "provisional": "These scores are from the pass with K as trained. Running the network again "
    "with this K can change them.",
    "notIncluded": "This page does not hold the edges of that {noun}.",
    "why": "Why {weight} for {name}?",
    "whyDropped": "Why is {name} dropped?",
    "notAmongBest": "It is not among the K best-scored edges.",
    "key": "Higher scores get more weight. Both {noun}s have the {words} in bold.",
    "both": "Its score was raised most by {raised}, and lowered by {lowered}.",
    "raised": "Its score was raised most by {raised}.",
    "lowered": "Its score was lowered most by {lowered}.",
    "neither": "None of its named {words} moved the score much.",
    "sum": "With its other {words} ({rest}) and the listener's own ({own}), the score is {score}.",
    "onlyStrongest": "Its five strongest {words}, for the mean of the heads.",
    "notLayer1": "Layer {layer} scores mixtures of many {noun}s' {words}, so only in layer 1 can a "
    "score be split among them.",
    "notInReplay": "A replay holds only the weights, so no score can be split.",
}


def explorer(
    context: Context, *, leads_with_k: bool = False, aside: Block | None = None
) -> Explorer:
    trained, graph = context.trained, context.graph
    run = shown_run(context)
    excerpt = graphs.excerpt_of(graph, run.trace.edges, context.nodes)
    numbers = range(1, len(run.trace.layers) + 1)
    parts = graphs.run_parts(excerpt, run)
    parts["layers"] = [graphs.layer_part(excerpt, run, n, n != context.layer) for n in numbers]
    if is_replaying(context):
        parts["snapshots"] = [_snapshots_part(excerpt, trained, layer) for layer in numbers]
    reason = why_not(run)
    usual_head: Head = 1 if leads_with_k else MEAN
    facts = {
        "nodes": [graph.ids[node] for node in context.nodes],
        "layer": len(numbers),
        "heads": [layer.heads for layer in run.trace.layers],
        "usualHead": usual_head,
        "trainedK": trained.trace.top_k,
        "k": run.trace.top_k,
        "isRecorded": run.config is None,
        "renormalize": run.config is None or run.config.renormalize,
        "epochs": sorted(trained.snapshots),
        "leadsWithK": leads_with_k,
        "whyNot": reason,
    }
    if not reason and not context.has_python:
        parts["words"] = _words_part(excerpt, run)
    elif not reason and aside is None and context.layer == 1:
        facts["why"] = _why(run, context.nodes[0], context.head(usual_head))
    return Explorer(parts, facts, _sentences(graph), aside)


def _sentences(graph: Graph) -> dict[str, str]:
    return {
        key: text.replace("{noun}", graph.noun).replace("{words}", feature_noun(graph))
        for key, text in SENTENCES.items()
    }


def shown_run(context: Context) -> Run:
    """Until the network has run with the State's K, the browser applies that to the last pass."""
    if context.trained.config is None or is_replaying(context):
        return context.trained
    try:
        return context.run
    except NotReadyError:
        context.is_waiting = True
    except InputError:
        pass  # the page's notice gives the context's `problem`
    return context.trained


def subject(context: Context, usual: Head = MEAN) -> Subject:
    """What the explorer shows. It is only described, so it too need not wait for the network."""
    run = context.run if context.is_cut_recording else shown_run(context)
    return Subject(run, context.nodes[0], context.layer, context.head(usual))


def python(context: Context, subject: Subject) -> str:
    return "".join(attention_code(subject._replace(node=node)) for node in context.nodes)


def is_replaying(context: Context) -> bool:
    run, state = context.found, context.state
    return run is not None and state.view == "explore" and state.epoch in run.snapshots


def k_slider(context: Context) -> Slider:
    own, k = context.trained.trace.top_k, context.state.k
    stops: Sequence[int] = sorted({*USUAL_KS, own or 1, k if isinstance(k, int) else 1})
    options = {str(stop): str(stop) for stop in stops} | {"none": "all"}
    about = (
        "Keep each node's K best edges in every layer, with the trained weights unchanged. "
        "The K in the sidebar is the one to train with."
    )
    return Slider("K", "k", options, str(own or "none"), about)


def map_toggle() -> Toggle:
    return Toggle("Map", "map=true", "map=", "Give the large frame to the whole graph.")


@derived
def _why(run: Run, node: int, head: Head) -> dict[str, Any]:
    graph, edges = run.graph, run.trace.edges
    rows = np.arange(len(edges))[edges.into(node)]
    weights = run.trace.layers[0].weights[rows].max(axis=1)
    rows = rows[np.argsort(-weights, kind="stable")[:MAX_ROWS]]
    splits = split_of_edges(run, rows, head, WORDS_SHOWN)
    by_source = {}
    for row, split in zip(rows, splits, strict=True):
        told = split._asdict() if split else {"reason": why_not(run, row, head)}
        by_source[graph.ids[edges.source[row]]] = told
    return {"node": graph.ids[node], "head": head, "edges": by_source}


def _words_part(excerpt: graphs.Excerpt, run: Run) -> Part:
    def make() -> dict[str, Any]:
        features, contributions = (each[excerpt.rows] for each in strongest_words(run))
        return {
            "width": features.shape[1],
            "features": features,
            "names": run.graph.feature_names or (),
            "thousandths": (1000 * contributions).astype(int),  # cut, so as not to round twice
        }

    return graphs.run_part(excerpt, run, "words", make, is_lazy=True)


def _snapshots_part(excerpt: graphs.Excerpt, run: Run, layer: int) -> Part:
    def make() -> dict[str, Any]:
        each = [run.snapshots[epoch][layer - 1, excerpt.rows] for epoch in sorted(run.snapshots)]
        return {"weights": np.stack(each)}  # [epochs, e]

    return graphs.run_part(excerpt, run, f"snapshots {layer}", make, is_lazy=True)
