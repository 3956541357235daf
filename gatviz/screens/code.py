"""Pieces of the Python lines that reproduce a screen's numbers."""

from collections.abc import Mapping

from gatviz.analysis.edits import Edits, row_with
from gatviz.analysis.neighbours import Subject
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.presets import Choices, Presets


def config_code(config: Config, presets: Presets) -> str:
    """Return a call of `gatviz.preset`.

    It knows no graph, so the graph's own settings are passed.
    """
    without_needs = Presets(presets.has_split, presets.prefers_split)
    return f"gatviz.preset({_arguments(without_needs.choices(config))})"


def configs_code(configs: Mapping[str, Config], presets: Presets) -> str:
    lines = (f"    {name!r}: {config_code(config, presets)},\n" for name, config in configs.items())
    return f"configs = {{\n{''.join(lines)}}}\n"


def training_code(name: str, config: Config, presets: Presets) -> str:
    return f"{name} = gatviz.train(graph, {_arguments(presets.choices(config))})\n"


def what_if_code(graph: Graph, edits: Edits) -> str:
    arguments = [f"top_k={edits.top_k!r}"]
    lists = {
        "drop_links": edits.dropped,
        "add_links": edits.added,
        "drop_heads": edits.dropped_heads,
    }
    arguments += [f"{name}={list(each)}" for name, each in lists.items() if each]
    lines = []
    for node, columns in edits.words:
        row = row_with(graph, node, columns)
        values = {column: float(row[column]) for column in columns}
        lines.append(f"features[{node!r}] = [{values}.get(n, 0) for n in range({len(row)})]")
    if lines:
        lines.insert(0, "features = {}")
        arguments.append("features=features")
    return "\n".join([*lines, f"run = gatviz.what_if(run, {', '.join(arguments)})"])


def attention_code(subject: Subject, run: str = "run", node: str | None = None) -> str:
    """Return the line that prints a node's attention. `node` is an id to use instead of its own."""
    node, layer, head = node or subject.run.graph.ids[subject.node], subject.layer, subject.head
    return table_code(f"gatviz.attention({run}, {node!r}, layer={layer}, head={head!r})")


def table_code(table: str) -> str:
    return f"print({table}.to_string())\n"


def _arguments(choices: Choices) -> str:
    settings = (f"{key}={value!r}" for key, value in choices.settings.items())
    return ", ".join([repr(choices.preset), *settings])
