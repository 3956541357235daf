"""Where a view of many runs gets its numbers: those that ship, or this machine's own."""

from collections.abc import Sequence

from gatviz.config import Config
from gatviz.draw.blocks import Block, Button, Choice, Sentence
from gatviz.jobs.shipped import shipped_method, shipped_summary
from gatviz.jobs.summaries import Summary
from gatviz.screens.context import Context


def shipped_for(context: Context, configs: Sequence[Config]) -> dict[Config, Summary]:
    """All of them, or none."""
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


def shipped_note() -> Sentence:
    return Sentence(f"These results ship with gatviz. {shipped_method().replace('`', '')}", "faint")
