"""A public call that cannot give a result says why, and never ends in a traceback or in NaN."""

import inspect

import numpy as np
import pytest
from torch_geometric.nn import GAT

import gatviz
from tests.graphs import messy_graph, quick_run
from tests.recording.models import small_data

FUNCTIONS = [name for name in gatviz.__all__ if name.islower()]
TAKES = {
    "train": "graph",
    "sweep": "graph",
    "compare": "graph",
    "load": "graph",
    "from_pyg": "data",
}
TAKES |= {"from_model": "model", "check_layer": "model", "preset": "", "load_run": ""}


@pytest.fixture(scope="module")
def things():
    run = quick_run(messy_graph(1))
    others = {"config": run.config, "none": None, "table": gatviz.attention(run)}
    return {"run": run, "graph": run.graph, "data": small_data(), "model": GAT(5, 4, 1), **others}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_wrong_kind_of_first_argument_is_refused(things, name):
    function = getattr(gatviz, name)
    _, *others = inspect.signature(function).parameters.values()
    required = [
        x.name for x in others if x.default is x.empty and x.kind is x.POSITIONAL_OR_KEYWORD
    ]
    usual = {"data": things["data"], "in_channels": 5, "configs": [things["config"]]}
    for kind in things.keys() - {TAKES.get(name, "run")}:
        with pytest.raises(gatviz.InputError):
            function(things[kind], *(usual.get(each, "7") for each in required))


def test_the_refusal_names_what_was_given_and_where_to_get_a_run(things):
    with pytest.raises(gatviz.InputError, match=r"attention takes a Run.* Graph\. .*gatviz\.train"):
        gatviz.attention(things["graph"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings", [{}, {"scoring": "cosine"}, {"scoring": "gcn"}, {"norm": "pair"}]
)
def test_a_what_if_that_overflows_is_refused(settings):
    run = quick_run(messy_graph(1), "gat", **settings)
    with pytest.raises(gatviz.InputError, match="too large"):
        gatviz.what_if(run, features={"7": np.full(12, 1e38)})
    run.parameters["layers.0.w"] *= 1e16  # so that features of a size that is allowed overflow
    with pytest.raises(gatviz.InputError, match="too large for float32"):
        gatviz.what_if(gatviz.what_if(run), features={"7": np.full(12, 1e5)})


def test_a_recorded_models_what_if_that_overflows_is_refused():
    model, data = GAT(5, 4, 2, 3), small_data()
    model.convs[0].lin.weight.data *= 1e16
    del data.edge_attr
    with pytest.raises(gatviz.InputError, match="too large for float32"):
        gatviz.what_if(gatviz.from_model(model, data), features={"7": np.full(5, 1e5)})
