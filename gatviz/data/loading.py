"""The one way in for graphs: by name, from files, or from networkx."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from gatviz.data import catalogue
from gatviz.data.graph import Graph
from gatviz.errors import InputError, warn_of


def load(
    *sources: Any,
    label: str | None = None,
    id: str | None = None,
    name: str | None = None,
    split: str | None = None,
    features: Sequence[str] | None = None,
) -> Graph:
    """A graph from a catalogue name, from files in any order or their folder, or from networkx.

    Any of these may come with a names file (id, title). The keywords name the columns that hold
    the class, id, name, split and features; left out, they are guessed. `graph.notes` says what
    was chosen, merged and dropped. Each of `graph.doubts` is raised as an InputWarning.
    """
    features = [features] if isinstance(features, str) else features
    columns = [
        each
        for each in (label, id, name, split, *(() if features is None else features))
        if each is not None
    ]
    if not sources or not all(isinstance(each, str) for each in columns):
        raise InputError("load takes a catalogue name or files, and columns by their names.")
    named = [each for each in sources if _is_name(each)]
    graphs = [*map(catalogue.load, named), *(each for each in sources if isinstance(each, Graph))]
    if len(graphs) > 1 or (graphs and (label or split or features)):
        raise InputError("A ready graph takes only a names file. Load each graph by itself.")
    if len(sources) == len(graphs):
        warn_of(graphs[0].doubts)
        return graphs[0]

    import networkx as nx

    from gatviz.data.reading.assembly import assemble, with_names
    from gatviz.data.reading.columns import Choice
    from gatviz.data.reading.contents import read_contents
    from gatviz.data.reading.files import files_at
    from gatviz.data.reading.formats.networks import from_networkx

    choice = Choice(id, name, label, split, None if features is None else list(features))
    paths = [Path(x) for x in sources if isinstance(x, str | PathLike) and x not in named]
    contents = read_contents(files_at(paths), choice.names)
    for each in sources:
        if isinstance(each, nx.Graph):
            contents.add(from_networkx(each, "the networkx graph"))
            contents.title = str(each.name)
        elif not isinstance(each, str | PathLike | Graph):
            raise InputError(
                f"load takes names, paths or a networkx graph, not a {type(each).__name__}. "
                "For PyG's Data there is gatviz.from_pyg."
            )
    graph = with_names(graphs[0], contents, choice) if graphs else assemble(contents, choice)
    warn_of(graph.doubts)
    return graph


def _is_name(source: object) -> bool:
    """A bare word that is no file counts too, so that a typo gets the catalogue's message."""
    if not isinstance(source, str):
        return False
    is_bare = source.strip().replace("-", "").isalnum() and not Path(source[:200]).exists()
    return is_bare or catalogue.offers(source)
