"""Numbers and names as they are written everywhere."""

import math

from gatviz.data.graph import Graph


def percent(share: float, digits: int = 1) -> str:
    return "n/a" if math.isnan(share) else f"{share:.{digits}%}"


def count(number: int, noun: str, ending: str = "s") -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else ending)


def node_title(graph: Graph, node: int) -> str:
    id_, name = graph.ids[node], graph.name(node)
    return f"{graph.noun.capitalize()} {id_}" + f": {name}" * (name != id_)


def shorten(text: str, most: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable if len(text) <= most else printable[: most - 1] + "…"
