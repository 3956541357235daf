"""Bringing a lesson file's links from version 1 up to version 2.

Lesson files are stored data, so their links open the views and runs that they opened when written.
"""

from gatviz.config import serialize
from gatviz.presets import DROPOUTS, SHALLOW_LAYERS
from gatviz.screens.oversmoothing.lanes import network_of
from gatviz.state import address
from gatviz.state.query import DEFAULT_PRESET, Query, changed
from gatviz.state.views import PAGE_OF
from gatviz.store import datasets

VERSION = 2
FORMER_DEEP_DROPOUT = 0.2

# By page and the view's name in version 0.1: what stands for it now.
FORMER_VIEWS = {
    ("attention", "weights"): "view=explore",
    ("attention", "what-if"): "view=explore&at=what-if",
    ("attention", "replay"): "view=training&epoch=0",
    ("attention", "overall"): "view=heads&at=overall",
    ("attention", "influence"): "view=trust",
    ("attention", "seeds"): "view=trust&at=seeds",
    ("top-k", "every-k"): "view=kept&at=every-k",
    ("top-k", "ranking"): "view=models&at=ranking",
    ("depth", "repeated-attention"): "view=diffusion",
    ("depth", "inside-the-network"): "view=layers&network=own",
    ("compare", "side-by-side"): "view=two-runs&at=maps",
    ("compare", "difference"): "view=two-runs",
    ("compare", "errors"): "view=two-runs&at=errors",
    ("compare", "training"): "view=two-runs&at=training",
}


def migrated(query: Query) -> Query:
    """Return the query with its former view renamed, and its former defaults spelt out."""
    query = _with_todays_view(query)
    state, problems = address.read(query)
    if problems:  # which the lesson's reader reports
        return query
    former = {}
    if state.view in ("layers", "cost-of-depth"):
        former["cure"] = "pair-norm"
    if state.view == "cost-of-depth":
        former["remedies"] = "true"
    if state.view == "layers":
        former["picture"] = "likeness"
        if network_of(state) == "orthogonal":
            former["network"] = "untrained"
    if state.run.config.layers > SHALLOW_LAYERS:
        name = query.get("preset", [DEFAULT_PRESET])[-1].strip().lower()
        shallow = datasets.request_for(state.run.data, name).config
        former |= {"lr": serialize(shallow.lr), "epochs": serialize(shallow.epochs)}
        for key in DROPOUTS:
            former[key] = serialize(min(getattr(shallow, key), FORMER_DEEP_DROPOUT))
    return {name: [text] for name, text in former.items()} | query


def _with_todays_view(query: Query) -> Query:
    page = query.get("page", ["home"])[-1]
    if page == "home" and query.get("at") == ["training"]:  # Home had the curves.
        return changed(query, "page=training&view=training&at=")
    named = query.get("view", [""])[-1].strip().lower().replace(" ", "-")
    rest = {name: texts for name, texts in query.items() if name != "view"}
    if former := FORMER_VIEWS.get((page, named)):
        query = changed({}, former) | rest
        query["page"] = [PAGE_OF[query["view"][0]]]
        if query["view"] == ["layers"] and "layer" in query:
            query.setdefault("depth", query["layer"])
        return query
    is_known = named in PAGE_OF or any(named == name for _, name in FORMER_VIEWS)
    if PAGE_OF.get(named) == page or (named and not is_known):
        return query
    return rest | {"view": ["diffusion"]} if page == "depth" else rest  # no view of this page
