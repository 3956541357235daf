"""The five models, with the other settings of the run on show."""

from gatviz.analysis.studies import five_models
from gatviz.state.state import State
from gatviz.store.work import Request


def lineup(state: State) -> dict[str, Request]:
    models = five_models(state.presets, state.run.config)
    return {name: state.variant(config) for name, config in models.items()}
