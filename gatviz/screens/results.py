"""The numbers for a view of many runs: either those that ship with gatviz, or this machine's."""

from collections.abc import Sequence

from gatviz.config import Config
from gatviz.data.splits import TEST, VAL, split_nodes
from gatviz.draw.blocks import Block, Button, Choice, Sentence
from gatviz.draw.words import FEW_NODES, count
from gatviz.runs.names import config_name
from gatviz.screens.context import Context
from gatviz.store.shipped import shipped_method, shipped_summary
from gatviz.store.summaries import Summary

MAY_DIFFER = (
    "A run on this machine may differ, because processors round differently. A deep run may "
    "differ by many points."
)


def shipped_for(context: Context, configs: Sequence[Config]) -> dict[Config, Summary]:
    """Return the shipped summary of every config, or an empty dict if any is missing."""
    found = {}
    for config in configs:
        if (summary := shipped_summary(context.graph, config)) is None:
            return {}
        found[config] = summary
    return found


def source_controls(context: Context, has_shipped: bool) -> list[Block]:
    if has_shipped and context.state.shipped:
        return [Button("Run it yourself", ["shipped=false"], "Train these runs on this machine.")]
    options = {str(seeds): str(seeds) for seeds in (3, 5, 10)}
    controls: list[Block] = [Choice("Seeds", "seeds", options, "3", "How often each is trained.")]
    if has_shipped:
        controls.append(Button("Show the shipped results", ["shipped="]))
    return controls


def describe_study(context: Context, gat: Config, seeds: int, wanted: int, is_shipped: bool) -> str:
    """Describe a study: its graph, the settings taken from the run on screen, and its seeds."""
    traits = config_name(context.state.presets, gat).traits.values()
    finished = count(wanted, "seed") if seeds == wanted else f"{seeds} of {count(wanted, 'seed')}"
    text = ", ".join([context.graph.title, *traits, *_few_nodes(context, gat), finished])
    return f"{text} · shipped results" if is_shipped else text


def _few_nodes(context: Context, config: Config) -> list[str]:
    """Return a warning for each part of the split that has only a few nodes."""
    split = split_nodes(context.graph, config)
    sizes = {"validation": int((split == VAL).sum()), "test": int((split == TEST).sum())}
    return [f"only {count(n, f'{part} node')}" for part, n in sizes.items() if n < FEW_NODES]


def shipped_note() -> Sentence:
    method = shipped_method().replace("`", "")
    return Sentence(f"These results ship with gatviz. {method} {MAY_DIFFER}", "faint")
