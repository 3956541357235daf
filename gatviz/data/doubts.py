"""Notes on an input, of which some are doubts."""

from collections.abc import Iterable
from dataclasses import replace

from gatviz.data.graph import Graph


class Doubt(str):
    """A note that is warned of, since a result may not mean what it seems to."""


def doubts_in(notes: Iterable[str]) -> list[str]:
    return [str(note) for note in notes if isinstance(note, Doubt)]


def with_notes(graph: Graph, notes: Iterable[str]) -> Graph:
    """A doubt is listed among the notes too, so that they alone tell all that was found."""
    notes = list(dict.fromkeys(notes))
    if not notes:
        return graph
    worded = [f"Warning: {x[0].lower()}{x[1:]}" if isinstance(x, Doubt) else x for x in notes]
    return replace(graph, notes=(*graph.notes, *worded), doubts=(*graph.doubts, *doubts_in(notes)))
