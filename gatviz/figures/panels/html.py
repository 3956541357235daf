"""Rendering, and the small pieces that every panel uses."""

from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from gatviz.data.graph import Graph
from gatviz.figures.palette import label_colours

MAX_ROWS = 200

_templates = Environment(
    loader=PackageLoader("gatviz.figures"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Panel(NamedTuple):
    html: str
    sentence: str = ""  # plain text


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def class_tag(graph: Graph, label: int) -> dict[str, Any]:
    return {"label": graph.class_name(label), "colour": label_colours(len(graph.classes))[label]}


def node_tag(graph: Graph, node: int, listener: int | None = None) -> dict[str, Any]:
    names = {"id": graph.ids[node], "name": graph.name(node), "is_self": node == listener}
    return names | class_tag(graph, graph.labels[node])
