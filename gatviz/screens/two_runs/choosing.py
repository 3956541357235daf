"""Which two runs are compared, and what to call them."""

from contextlib import suppress
from dataclasses import replace

from gatviz.analysis.comparison import why_nodes_differ
from gatviz.config import is_constrained
from gatviz.data.entries import CATALOGUE, presets_on
from gatviz.draw.blocks import Block, Button, Choice
from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_of, names_apart
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.state.query import spell_versus
from gatviz.state.state import State
from gatviz.store import datasets, runs, uploads
from gatviz.store.work import Request

MAX_LISTED = 200


def versus_of(state: State) -> Request:
    """Return the run to compare with.

    The default is C-GAT for GAT, and GAT for C-GAT or a recording.
    """
    if state.versus:
        return state.versus
    if datasets.is_recording(state.run.data) and datasets.is_uploaded(state.run):
        return state.variant(state.presets.as_model(state.run.config, "gat"))
    return state.variant(state.presets.counterpart(state.run.config))


def other_run(context: Context) -> Run | None:
    """Return the run to compare with, or None if it is not trained yet.

    Raises InputError if that run cannot be trained or compared.
    """
    versus = versus_of(context.state)
    if not datasets.is_downloaded(versus.data):
        title = datasets.title_of(versus.data)
        raise InputError(f"The run to compare with is on {title}, which is not downloaded yet.")
    other = context.runs.run(versus) or context.runs.unplaced_run(versus)
    graph = other.graph if other else context.runs.graph(versus.data)
    if reason := why_nodes_differ(context.graph, graph):
        raise InputError(reason)
    if other is None and versus.stopped:
        raise InputError("The stopped run to compare with has been removed.")
    if other is None and not graph.classes and not datasets.is_uploaded(versus):
        raise InputError("The graph has no classes, so gatviz can train no run to compare with.")
    return other


def names_of(state: State, run: Run, other: Run) -> list[str]:
    """Return a name for each run. Uploads with equal names, such as checkpoints, use file names."""
    name = name_of(run)
    files = [_file_name(each) or name.model for each in (state.run, versus_of(state))]
    if name == name_of(other) and files[0] != files[1]:
        return files
    presets = presets_on(run.graph if run.can(Ability.TRAIN_AGAIN) else other.graph)
    return names_apart(presets, [run.header, other.header])


def run_controls(context: Context, is_comparable: bool) -> list[Block]:
    if not context.has_python:
        return []
    state, versus = context.state, versus_of(context.state)
    controls: list[Block] = [_choice(context, versus)]
    if is_comparable:
        swap = context.change(run=versus, versus=state.run, nodes=state.nodes)
        controls.append(Button("Swap", [swap], "Put the other run on show."))
    if context.trained.can(Ability.TRAIN_AGAIN):
        controls.append(_noise_button(context))
    return controls


def _noise_button(context: Context) -> Button:
    """Offer C-GAT against GAT with false links, where they differ most, or else the way back."""
    state, config = context.state, context.state.run.config
    constrained = config if is_constrained(config) else state.presets.counterpart(config)
    cgat = state.variant(replace(constrained, noise=0 if config.noise else 1))
    label = "C-GAT against GAT, " + ("on the clean graph" if config.noise else "with false links")
    is_opening = not (
        config.noise or state.versus
    )  # on a clean graph the usual pair is often level
    return Button(label, [context.change(run=cgat, versus=None)], is_primary=is_opening)


def _choice(context: Context, versus: Request) -> Choice:
    shown = context.state.run
    titles = {each: _title(each, shown) for each in _comparable_runs(context)}
    # What the visitor brought comes first, so that no sweep crowds it out.
    listed = sorted(titles, key=lambda x: (not datasets.is_uploaded(x), titles[x]))[:MAX_LISTED]
    options = {spell_versus(versus, shown): _title(versus, shown)}
    for each in listed:
        if not any(datasets.is_same_run(each, x) for x in (shown, versus)):
            title = titles[each]
            is_taken = title in options.values()
            options[spell_versus(each, shown)] = f"{title} ({len(options)})" if is_taken else title
    about = "Choose any stored run on these nodes, or one that you upload under Data."
    return Choice("Compare with", "versus", options, next(iter(options)), about, is_menu=True)


def _comparable_runs(context: Context) -> list[Request]:
    names, found = _data_with_same_nodes(context), []
    for name in names:
        with suppress(InputError):  # a damaged upload
            if datasets.uploaded_run(name):
                found.append(datasets.request_to_open(name, context.state.run.config))
            configs = runs.configs_for(context.runs.graph(name))
            found += [datasets.request_to_train(name, config) for config in configs]
    return found + [each for each in context.stopped_runs() if each.data in names]


def _data_with_same_nodes(context: Context) -> list[str]:
    """Return the names of the graphs that have the same nodes as this one.

    Uploads and catalogue graphs can match, because a user may have made one with `to_pyg`.
    """
    own, ids_hash = context.state.run.data, hash(context.graph.ids)
    others = [name for name in context.uploads if uploads.facts_about(name).ids_hash == ids_hash]
    if datasets.is_upload(own):
        others += filter(datasets.is_downloaded, CATALOGUE)
    names = [own]
    for name in others:
        with suppress(InputError):
            if name != own and not why_nodes_differ(context.graph, context.runs.graph(name)):
                names.append(name)
    return names


def _title(request: Request, shown: Request) -> str:
    try:
        name = datasets.name_of(request)
    except InputError:  # the menu must stay, to choose another with
        return "A damaged run"
    if datasets.is_uploaded(request):
        return f"{_file_name(request) or 'Uploaded'}: {name}"
    if request.data == shown.data:
        return str(name)
    graph = datasets.title_of(request.data)
    if datasets.is_upload(request.data):
        graph = uploads.facts_about(request.data).file_name or f"your {graph}"
    return name.on(graph)


def _file_name(request: Request) -> str:
    return uploads.facts_about(request.data).file_name if datasets.is_uploaded(request) else ""
