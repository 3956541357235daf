"""A State as a path and a query. The addresses of every release open what they did."""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode, urlsplit

from gatviz.errors import InputError, quoted, unknown
from gatviz.screens import query as queries
from gatviz.screens.query import Query
from gatviz.screens.registry import PAGES, SCREENS, screens_on
from gatviz.screens.state import State

# By page and former view: what stands for it now.
FORMER_VIEWS = {
    ("attention", "weights"): "view=explore",
    ("attention", "what-if"): "view=explore&at=what-if",
    ("attention", "replay"): "view=explore&epoch=0",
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
WITHOUT_A_VIEW = {"depth": "diffusion"}  # elsewhere, the page's first


def write(state: State) -> Query:
    """With the path as the parameter `page`, which is how the browser holds it too."""
    return {"page": [SCREENS[state.view].page], "view": [state.view]} | queries.write(state)


def read(query: Query) -> tuple[State, list[str]]:
    """The State, and what was wrong with the query."""
    query, problems = dict(query), list[str]()
    page = query.pop("page", ["home"])[-1]
    if page not in PAGES:
        problems.append(str(unknown("page", page, PAGES)))
        page = "home"
    named = query.pop("view", [""])[-1].strip().lower().replace(" ", "-")
    view = WITHOUT_A_VIEW.get(page, screens_on(page)[0].name)
    if former := FORMER_VIEWS.get((page, named)):
        query = queries.changed({}, former) | query
        view = query.pop("view")[0]
        if view == "layers" and "layer" in query:
            query.setdefault("depth", query["layer"])
    elif named in SCREENS and SCREENS[named].page == page:
        view = named
    elif named and named not in {*SCREENS, *(name for _, name in FORMER_VIEWS)}:
        problems.append(str(unknown("view", named, SCREENS)))
    return replace(queries.read(query, problems), view=view), problems


def link(state: State) -> str:
    query = write(state)
    (page,) = query.pop("page")
    if len(screens_on(page)) == 1:
        del query["view"]
    return f"/{'' if page == 'home' else page}?{urlencode(query, doseq=True, safe='/:,')}"


def query_in(*links: str) -> Query:
    """Each link changes what it names and leaves the rest."""
    query: Query = {}
    for each in links:
        try:
            parts = urlsplit(each.strip())
        except ValueError:
            raise InputError(f"{quoted(each)} is not a link.") from None
        query = queries.changed(query, parts.query)
        if parts.path:
            query["page"] = [parts.path.strip("/") or "home"]
    return query


@lru_cache(maxsize=500)  # every page holds the way to each lesson
def jump(state: State) -> str:
    """The change that leads to this State from any other, in or out of presentation mode."""
    query = {name: [""] for name in queries.KNOWN} | write(state)
    del query["present"]
    return urlencode(query, doseq=True)
