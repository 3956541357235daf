"""Numbers and names as they are written everywhere. web/format.js has the same rounding."""

import math
import re

from gatviz.data.graph import Graph
from gatviz.data.splits import VAL
from gatviz.data.vocabulary import has_words
from gatviz.runs.run import Run

FLOAT32_NOISE = 2e-7
FEW_NODES = 20  # an accuracy on fewer is a count, since a percentage would look precise


def fixed(value: float, digits: int = 3) -> str:
    """Round to so many digits. A half goes away from zero, even if float32 falls just short."""
    if not math.isfinite(value):
        return "n/a"
    units = math.floor(abs(float(value)) * 10**digits * (1 + FLOAT32_NOISE) + 0.5)
    sign = "−" if value < 0 and units else ""
    return f"{sign}{units / 10**digits:.{digits}f}"


def signed(value: float, digits: int = 3) -> str:
    text = fixed(value, digits)
    return f"+{text}" if value > 0 and text.strip("0.") else text


def percent(share: float, digits: int = 1) -> str:
    return f"{fixed(100 * float(share), digits)}%" if math.isfinite(share) else "n/a"


def accuracy_text(share: float, nodes: int, digits: int = 1) -> str:
    """Word an accuracy on so many nodes: "81.5%", or "3 of 4" where they are few."""
    if 0 < nodes < FEW_NODES and math.isfinite(share):
        return f"{round(share * nodes)} of {nodes}"
    return percent(share, digits)


def run_accuracy(run: Run, part: int = VAL) -> str:
    """Word the run's accuracy on one part of its split."""
    return accuracy_text(run.accuracy_of(run.trace.predicted, part), run.num_nodes_in(part))


def count(number: int, noun: str, ending: str = "s") -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else ending)


def feature_noun(graph: Graph) -> str:
    return "words" if has_words(graph) else "features"


def class_name(graph: Graph, label: int) -> str:
    """Return a class's name for display. A bare 4 becomes "Class 4", to avoid "4 99.5%"."""
    name = graph.class_name(label)
    return f"Class {name}" if re.fullmatch(r"[-+]?\d+(\.\d+)?", name.strip()) else name


def class_names(graph: Graph) -> list[str]:
    return [class_name(graph, label) for label in range(len(graph.classes))]


def node_title(graph: Graph, node: int) -> str:
    id_, name = graph.ids[node], graph.name(node)
    title = f"{graph.noun.capitalize()} {id_}"
    return title if name == id_ else f"{title}: {name}"


def quote(graph: Graph, node: int) -> str:
    """Return a node's name as it stands in a sentence."""
    name = graph.name(node)
    return f"{graph.noun} {name}" if name == graph.ids[node] else f"“{shorten(name, 60)}”"


def shorten(text: str, most: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable if len(text) <= most else printable[: most - 1].rstrip() + "…"
