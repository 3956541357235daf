"""Adds notes about the input to a Graph. A note that the user is warned of is a Doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gatviz.data.graph import Graph
from gatviz.errors import quoted


class Doubt(str):
    """A note that also becomes a warning, because a result may not mean what it seems to."""


def some_of(names: Sequence[str], most: int = 8) -> str:
    """Return the first few names in quotes, and how many more there are."""
    shown = ", ".join(map(quoted, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def doubts_in(notes: Iterable[str]) -> list[str]:
    return [str(note) for note in notes if isinstance(note, Doubt)]


def with_notes(graph: Graph, notes: Iterable[str]) -> Graph:
    """Return the graph with these notes added. A Doubt goes into both `notes` and `doubts`."""
    notes = list(dict.fromkeys(notes))
    if not notes:
        return graph
    worded = [f"Warning: {x[0].lower()}{x[1:]}" if isinstance(x, Doubt) else x for x in notes]
    return replace(graph, notes=(*graph.notes, *worded), doubts=(*graph.doubts, *doubts_in(notes)))
