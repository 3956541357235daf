"""Converting between a State and its address, which is a path and a query."""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode, urlsplit

from gatviz.errors import InputError, quoted, unknown
from gatviz.state import query as queries
from gatviz.state.query import Query
from gatviz.state.state import State
from gatviz.state.views import PAGE_OF, PATHS, STORY, VIEWS


def write(state: State) -> Query:
    """Return the State as a query. The path becomes the parameter `page`, as in the browser."""
    page = STORY if state.lesson == STORY else PAGE_OF[state.view]
    return {"page": [page], "view": [state.view]} | queries.write(state)


def read(query: Query) -> tuple[State, list[str]]:
    """Return the State that a query describes, and a message for each problem in the query."""
    query, problems = dict(query), list[str]()
    page = query.pop("page", ["home"])[-1]
    if page not in PATHS:
        problems.append(str(unknown("page", page, PATHS)))
        page = "home"
    named = query.pop("view", [""])[-1].strip().lower().replace(" ", "-")
    if named and named not in PAGE_OF:
        problems.append(str(unknown("view", named, PAGE_OF)))
    if page == STORY:
        page, query["lesson"] = PAGE_OF.get(named, "home"), [STORY]
    view = named if named in VIEWS[page] else VIEWS[page][0]  # a link may change only the page
    if view == "explore" and "epoch" in query:  # Only Training shows an epoch.
        view = "training"
    elif view != "training":
        query.pop("epoch", None)
    return replace(queries.read(query, problems), view=view), problems


def link(state: State) -> str:
    """Return the State's address, such as "/attention?view=explore&layer=1&..."."""
    query = write(state)
    (page,) = query.pop("page")
    if query["view"] == [page]:
        del query["view"]
    return f"/{'' if page == 'home' else page}?{urlencode(query, doseq=True, safe='/:,')}"


def query_in(*links: str) -> Query:
    """Merge links into one query. Each link changes only the parameters that it names."""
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
    """Return the change that leads to this State from any other.

    It keeps presentation mode as is.
    """
    query = {name: [""] for name in queries.KNOWN} | write(state)
    del query["present"]
    return urlencode(query, doseq=True)
