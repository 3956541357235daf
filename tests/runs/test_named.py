import pytest
from torch_geometric.nn import GAT

import gatviz
from gatviz.runs.file import header_in
from gatviz.runs.names import full_name
from tests.graphs import messy_graph, quick_run
from tests.recording.models import small_data


@pytest.mark.parametrize(
    "make",
    [lambda: quick_run(messy_graph(1)), lambda: gatviz.from_model(GAT(5, 4, 2, 3), small_data())],
)
def test_a_name_reaches_the_file_the_figure_and_a_what_if(make, tmp_path):
    run = make()
    before, title = full_name(run), run.graph.title
    named = run.named(" epoch\n50 ")
    assert (full_name(named), full_name(run)) == (f"epoch 50 on {title}", before)
    assert named.trace is run.trace and "'epoch 50'" in repr(named)
    named.save(path := tmp_path / "run.gatviz")
    assert header_in(path) == gatviz.load_run(path).header == named.header != run.header
    assert gatviz.show(named, "7").caption.startswith("epoch 50 on")
    edited = gatviz.what_if(named, drop_heads=[(1, 1)])
    assert full_name(edited) == f"epoch 50 on {title}, 1 head off"


@pytest.mark.parametrize("name", [50, None, " ", "x" * 81])
def test_a_name_is_a_short_text(gat_run, name):
    with pytest.raises(gatviz.InputError, match="1 to 80 characters"):
        gat_run.named(name)
