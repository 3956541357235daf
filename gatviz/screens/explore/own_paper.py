"""What "Write your own" needs: papers to start from, and a second model to compare with."""

from dataclasses import replace
from typing import NamedTuple

from gatviz.draw import graphs, networks
from gatviz.screens import node_view
from gatviz.screens.context import Context


class Example(NamedTuple):
    label: str
    title: str
    text: str


# For Cora. They are invented, and no such papers exist.
EXAMPLES = (
    Example(
        "Evolution",
        "Evolving timetables with a genetic algorithm",
        "We apply crossover and mutation to a population of timetables, in search of fitness.",
    ),
    Example(
        "Rewards",
        "A robot that learns from delayed reward",
        "An agent learns a control policy by reinforcement, from the reward that follows actions.",
    ),
    Example(
        "Beliefs",
        "Diagnosis with Bayesian belief networks",
        "We infer the probability of each fault from uncertain evidence, in a causal model.",
    ),
)


def add_own_paper(context: Context, shown: node_view.Shown) -> None:
    if not shown.facts["canWrite"]:
        return
    shown.facts["examples"] = EXAMPLES if context.graph.catalogue == "cora" else ()
    state = context.state
    request = state.variant(state.presets.counterpart(state.run.config))
    rival = None if context.is_live else context.runs.run(request)
    if rival is None or not networks.runs_in_page(rival):
        return
    excerpt = graphs.excerpt_of(rival.graph, rival.trace.edges, [])
    parts = node_view.parts_of(rival, excerpt, layer=1)
    shown.parts["rival"] = {name: replace(part, is_lazy=True) for name, part in parts.items()}
    shown.facts["rival"] = node_view.facts_of(rival) | {"change": context.settings_of(request)}
