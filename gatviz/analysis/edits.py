"""What a trained network would do on an edited graph, or with another K."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gatviz.config import SETTINGS, has_scores
from gatviz.data.edges import Edges, edge_keys
from gatviz.errors import InputError, quoted
from gatviz.runs.run import LayerTrace, Run, Trace

Link = tuple[str, str]


def what_if(
    run: Run,
    top_k: int | Literal["same"] | None = "same",
    drop_links: Iterable[Link] = (),
    add_links: Iterable[Link] = (),
) -> Run:
    """The same weights with a new trace: another K in every layer, or links cut or added.

    A link is (source, target) and follows the run's `direction`. `run` itself is not changed.
    A GCN's weights follow the edited degrees. It has no scores to rank, so it ignores K.
    """
    config = replace(run.recipe, top_k=run.trace.top_k if top_k == "same" else top_k)
    if config.top_k is not None and not has_scores(config):
        warnings.warn("A GCN has no scores to rank, so top_k is ignored.", stacklevel=2)
    edges = _edited(run, list(drop_links), list(add_links))
    from gatviz.training.tracing import retrace  # late, so that the app can import this module

    return run.with_trace(retrace(run.graph, config, run.parameters, edges))


@dataclass(frozen=True)
class Edits:
    """A what-if built up a click at a time. Adding back a cut link undoes the cut, and so on."""

    top_k: int | Literal["same"] | None = "same"
    dropped: tuple[Link, ...] = ()
    added: tuple[Link, ...] = ()

    def change(self, run: Run) -> bool:
        has_scores = any(layer.has_scores for layer in run.trace.layers)
        is_other_k = has_scores and self.top_k not in ("same", run.trace.top_k)
        return is_other_k or bool(self.dropped or self.added)

    def cut(self, link: Link) -> "Edits":
        if link in self.added:
            return replace(self, added=tuple(each for each in self.added if each != link))
        return replace(self, dropped=tuple(dict.fromkeys((*self.dropped, link))))

    def add(self, link: Link) -> "Edits":
        if link in self.dropped:
            return replace(self, dropped=tuple(each for each in self.dropped if each != link))
        return replace(self, added=tuple(dict.fromkeys((*self.added, link))))


def edited_trace(run: Run, edits: Edits) -> Trace:
    """A recorded model cannot run again, so K cuts each of its layers by itself.

    Its hidden features and logits stay as recorded, and its links cannot be edited.
    """
    if run.config or edits.dropped or edits.added:
        return what_if(run, edits.top_k, edits.dropped, edits.added).trace
    if edits.top_k in ("same", None):
        return run.trace
    k = SETTINGS["top_k"].check("top_k", edits.top_k)
    layers = (_cut_to(k, layer, run.trace.edges) for layer in run.trace.layers)
    return replace(run.trace, layers=tuple(layers), top_k=k)


def _cut_to(k: int, layer: LayerTrace, edges: Edges) -> LayerTrace:
    if not layer.has_scores:
        return layer
    place = np.arange(len(edges)) - edges.offsets[edges.target]
    kept = np.empty_like(layer.kept)
    for head, scores in enumerate(layer.scores.T):
        kept[np.lexsort((-scores, edges.target)), head] = place < k
    kept &= layer.kept
    weights = layer.weights * kept
    # Each node keeps its total, which is below 1 where the model cuts without renormalising.
    before, after = (
        np.apply_along_axis(edges.sum_by_target, 0, x) for x in (layer.weights, weights)
    )
    scale = before / np.where(after > 0, after, 1)
    return replace(layer, kept=kept, weights=(weights * scale[edges.target]).astype("f4"))


def link_of(run: Run, source: int, target: int) -> Link:
    """The link that gives this edge under the run's direction, always spelt one way."""
    ends = {"forward": (source, target), "reverse": (target, source)}
    first, second = ends.get(run.recipe.direction, sorted((source, target)))
    return run.graph.ids[first], run.graph.ids[second]


def _edited(run: Run, drop_links: list[Link], add_links: list[Link]) -> Edges:
    edges = run.trace.edges
    if not drop_links and not add_links:
        return edges
    keys = edges.keys
    stays = np.ones(len(edges), dtype=bool)
    for link in drop_links:
        cut = np.isin(keys, _keys_of(run, link))
        if not cut.any():
            raise InputError(
                f"There is no link from {quoted(link[0])} to {quoted(link[1])} to drop "
                f"(the run's direction is {run.recipe.direction!r})."
            )
        stays &= ~cut
    added = np.concatenate([keys[stays & edges.added], *(_keys_of(run, x) for x in add_links)])
    return Edges.from_keys(edges.num_nodes, keys[stays & ~edges.added], added)


def _keys_of(run: Run, link: Link) -> np.ndarray:
    if not isinstance(link, tuple | list | np.ndarray) or len(link) != 2:
        raise InputError(f"A link is a pair (source, target), not {quoted(link)}. Pass a list.")
    ends = np.array([[run.graph.index(node)] for node in link])
    return edge_keys(ends, run.graph.num_nodes, run.recipe.direction)
