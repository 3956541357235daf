"""`gatviz.load`, which reads a graph from the catalogue, files, DataFrames or networkx."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gatviz.data import catalogue
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted, warn_of

if TYPE_CHECKING:
    from gatviz.reading.formats.contents import Contents


def load(
    *sources: Any,
    label: str | None = None,
    id: str | None = None,
    name: str | None = None,
    split: str | None = None,
    features: Sequence[str] | None = None,
    source: str | None = None,
    target: str | None = None,
    text: Sequence[str] | None = None,
    unlabelled: Sequence[object] | None = None,
    outside: str | None = None,
    pool: int | None = None,
    header: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Graph:
    """Read a graph from a catalogue name, files, a folder, DataFrames or a networkx graph.

    Files may come in any order, and a names file (id, title) may be added to any source. The reader
    guesses each keyword that you leave out, or raises an InputError that says what to pass.
    `graph.notes` says what was chosen, merged and dropped. Each of `graph.doubts` is raised as an
    InputWarning.

    Args:
        label, id, name, split: The columns that hold these. If two files have a column of the
            same name, write "file: column".
        features: The feature columns.
        source, target: The columns of an edge's ends.
        text: The columns to turn into words.
        unlabelled: The values that mean no class, besides an empty cell.
        outside: "drop" edges to unknown ids, or "keep" them with those ids as unlabelled nodes.
        pool: Classes with fewer nodes than this are joined into one.
        header: The files whose first row is a header. The others then have none.
        encoding: The encoding of every text file, such as "cp1251". Without it, a file that is
            not Unicode is read as Western European, Chinese or Japanese, with a doubt.
    """
    texts = id, name, label, split, source, target
    if not sources or not all(isinstance(each, str | None) for each in (*texts, encoding)):
        raise InputError("load takes a catalogue name or files, and columns by their names.")
    if outside not in (None, "drop", "keep"):
        raise InputError(f"outside is 'drop' or 'keep', not {quoted(outside)}.")
    if pool is not None and not (isinstance(pool, Integral) and pool >= 0):
        raise InputError(f"pool is a number of nodes, not {quoted(pool)}.")
    named = [each for each in sources if _is_name(each)]
    graphs = [*map(catalogue.load, named), *(each for each in sources if isinstance(each, Graph))]
    features, text, header = _as_list(features), _as_list(text), _as_list(header)
    blanks = _as_list(unlabelled)
    changes_graph = any([label, split, source, target, outside, pool, features, text, blanks])
    if len(graphs) > 1 or (graphs and changes_graph):
        raise InputError("A ready graph takes only a names file. Load each graph by itself.")
    if len(sources) == len(graphs):
        warn_of(graphs[0].doubts)
        return graphs[0]

    from gatviz.reading.build import build
    from gatviz.reading.infer import infer
    from gatviz.reading.schema import DataChoice

    choice = DataChoice(*texts, features, text, blanks, header, outside, pool, encoding)
    others = [each for each in sources if not (isinstance(each, Graph) or _is_name(each))]
    schema = infer(_contents(others, encoding), choice, *graphs)
    if graphs and schema.edges:
        raise InputError(
            "A new graph needs its node table and its edge table together, and no other graph. "
            f"Only a names file can be added to {quoted(graphs[0].title)}: columns id and title."
        )
    graph = build(schema)
    warn_of(graph.doubts)
    return graph


def _contents(sources: Sequence[Any], encoding: str | None) -> "Contents":
    """Read the files, DataFrames and networkx graphs among the sources into tables."""
    import networkx as nx
    import pandas as pd

    from gatviz.reading.formats.contents import read_contents
    from gatviz.reading.formats.files import files_at
    from gatviz.reading.formats.frames import from_frame
    from gatviz.reading.formats.networks import from_networkx

    paths = [Path(each) for each in sources if isinstance(each, str | PathLike)]
    contents = read_contents(files_at(paths), encoding)
    for number, each in enumerate(sources, start=1):
        if isinstance(each, pd.DataFrame):
            contents.tables.append(from_frame(each, f"DataFrame {number}"))
        elif isinstance(each, nx.Graph):
            contents.add(from_networkx(each, "the networkx graph"))
            contents.title = str(each.name)
        elif not isinstance(each, str | PathLike):
            raise InputError(
                "load takes names, paths, DataFrames or a networkx graph, not a "
                f"{type(each).__name__}. For PyG's Data there is gatviz.from_pyg."
            )
    return contents


def _as_list(given: object) -> list[str] | None:
    """Return the values as a list of strings. A single value becomes a list of one."""
    if given is None:
        return None
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [str(each) for each in given]
    return [str(given)]


def _is_name(source: object) -> bool:
    """Whether the source is meant as a name in the catalogue.

    A bare word that is not a file counts too, so that a typo gets the catalogue's message.
    """
    if not isinstance(source, str):
        return False
    is_bare = source.strip().replace("-", "").isalnum() and not Path(source[:200]).exists()
    return is_bare or catalogue.offers(source)
