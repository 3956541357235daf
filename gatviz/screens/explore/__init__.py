"""One node's attention weights and the words behind them, and edits of the graph."""

from gatviz.analysis.finders import resisted_links, trusted_links
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.draw.blocks import Block, Button, Explorer, Menu, Toggle
from gatviz.draw.html import change
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.explore.own_paper import add_own_paper
from gatviz.screens.screen import SCORES, Screen, Sheet


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context, with_vectors=True)
    if shown.is_in_page:
        add_own_paper(context, shown)
    controls: list[Block] = [context.layer_choice(), context.head_choice(context.head())]
    if SCORES.is_met(context.trained):
        controls.append(node_view.k_slider(context))
    controls += [node_view.modes(), _more(context)]
    sheet = shown.sheet(context, Explorer(shown.parts, shown.facts), controls)
    sheet.in_browser += ("at",)
    return sheet


def _more(context: Context) -> Menu:
    run = context.trained
    about = "Also show whom each neighbour attends to."
    tools: list[Button | Toggle] = [Toggle("The second hop", "hops=2&list=&map=", "hops=", about)]
    if run.trace.edges.added.any() and not context.what_if.change(run):
        tools += _false_link_buttons(run, context.layer, context.head())
    return Menu("More", tools)


@derived
def _false_link_buttons(run: Run, layer: int, head: Head = MEAN) -> list[Button]:
    ids, edges, buttons = run.graph.ids, run.trace.edges, []
    finders = {"A false link it resists": resisted_links, "One that fools it": trusted_links}
    for label, finder in finders.items():
        try:
            ends = [(edges.target[row], edges.source[row]) for row in finder(run, layer, head)]
        except InputError as error:
            buttons.append(Button(label, help=str(error)))
        else:
            changes = [change(node=ids[node], source=ids[source]) for node, source in ends]
            buttons.append(Button(label, changes, "Press again for another."))
    return buttons


SCREEN = Screen(
    view="explore",
    title="Explore",
    question="Which neighbours does this {noun} attend to?",
    draw=draw,
    is_live=True,
)
