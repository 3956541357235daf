"""The five models, with the other settings of the run on show."""

from dataclasses import replace

from gatviz.analysis.studies import five_models
from gatviz.jobs import datasets
from gatviz.jobs.work import Request
from gatviz.screens.state import State


def lineup(state: State) -> dict[str, Request]:
    data, config, _ = state.run
    for_graph = {name: getattr(config, name) for name in datasets.app_settings(data)}
    models = five_models(config)
    return {name: state.variant(replace(each, **for_graph)) for name, each in models.items()}
