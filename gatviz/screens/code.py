"""Pieces of the Python lines that reproduce a screen's numbers."""

from collections.abc import Mapping
from functools import lru_cache

from gatviz.analysis.neighbours import Subject
from gatviz.config import Config, differences, nearest_preset, preset


@lru_cache(maxsize=256)
def config_code(config: Config) -> str:
    name = nearest_preset(config)
    changes = (f"{key}={getattr(config, key)!r}" for key in differences(config, preset(name)))
    return f"gatviz.preset({', '.join([repr(name), *changes])})"


def configs_code(configs: Mapping[str, Config]) -> str:
    lines = "".join(f"    {name!r}: {config_code(config)},\n" for name, config in configs.items())
    return f"configs = {{\n{lines}}}\n"


def attention_code(subject: Subject, run: str = "run") -> str:
    node, layer, head = subject.run.graph.ids[subject.node], subject.layer, subject.head
    return table_code(f"gatviz.attention({run}, {node!r}, layer={layer}, head={head!r})")


def table_code(table: str) -> str:
    return f"print({table}.to_string())\n"


def training_code(name: str, config: Config) -> str:
    return f"{name} = gatviz.train(graph, {config_code(config)})\n"
