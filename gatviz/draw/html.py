"""Templates, which escape every value, and the small pieces that many of them use."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gatviz.data.graph import Graph
from gatviz.draw import words
from gatviz.draw.palette import label_colours

MAX_ROWS = 200
DOZEN = 12  # a hub shows this many edges, and one line for the rest


class Templates:
    """The templates that lie beside a module, and the shared ones in draw/templates."""

    def __init__(self, module_file: str) -> None:
        folders = Path(module_file).parent, Path(__file__).parent / "templates"
        self._environment = Environment(
            loader=FileSystemLoader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.globals.update(
            number=words.fixed, signed=words.signed, percent=words.percent, go=change
        )

    def render(self, name: str, /, **values: Any) -> str:
        return self._environment.get_template(f"{name}.html").render(values)


def change(**parameters: object) -> str:
    """Return what a click changes in the address. An empty value removes a parameter."""
    return urlencode(parameters)


def class_tag(graph: Graph, label: int) -> dict[str, Any]:
    colour = label_colours(len(graph.classes))[label]
    return {"label": words.class_name(graph, label), "colour": colour}


def node_tag(graph: Graph, node: int, target: int | None = None) -> dict[str, Any]:
    names = {"id": graph.ids[node], "name": graph.label(node), "is_self": node == target}
    return names | class_tag(graph, graph.labels[node])
