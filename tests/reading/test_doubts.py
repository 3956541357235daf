"""What may make a result mislead is kept with the graph, and raised as a warning."""

import shutil

import numpy as np
import pytest
import torch
from torch_geometric import datasets
from torch_geometric.data import Data
from torch_geometric.nn import GATConv

import gatviz
from gatviz.data.graph import Graph
from gatviz.reading.build import build
from gatviz.reading.formats.contents import read_contents
from gatviz.reading.formats.files import File
from gatviz.reading.infer import infer
from gatviz.reading.schema import DataChoice

pytestmark = pytest.mark.filterwarnings("error::gatviz.InputWarning")

Y = np.arange(60) % 3
X = np.random.default_rng(0).normal(size=(60, 2))
X[:, 1] = Y + X[:, 1] / 100
FILES = {
    "nodes.csv": "id,class,age,grade\n"
    + "".join(f"{n},{Y[n]},{a},{b}\n" for n, (a, b) in enumerate(X)),
    "edges.csv": "source,target\n0,1\n1,2\n",
}
LEAK = "class can be read almost straight from 'grade'."


def leaky_data():
    x, links = torch.tensor(X).float(), torch.tensor([[0, 1], [1, 2]])
    return Data(x, links, y=torch.tensor(Y), feature_names=["age", "grade"])


@pytest.mark.parametrize("way", ["load", "from_pyg", "from_model"])
def test_a_feature_that_gives_the_class_away_is_a_doubt(load, way):
    with pytest.warns(gatviz.InputWarning, match=LEAK) as raised:
        if way == "load":
            graph = load(FILES)
        elif way == "from_pyg":
            graph = gatviz.from_pyg(leaky_data())
        else:
            graph = gatviz.from_model(GATConv(2, 3), leaky_data()).graph
    (warning,) = raised
    assert graph.doubts == (str(warning.message),)
    assert warning.filename.endswith(("test_doubts.py", "conftest.py"))  # the caller's line
    assert any(note.startswith(f"Warning: the {LEAK}") for note in graph.notes)
    assert Graph.from_record(*graph.to_record()).doubts == graph.doubts


def test_the_app_reads_doubts_without_a_warning():
    contents = read_contents([File(name, text.encode()) for name, text in FILES.items()])
    (doubt,) = build(infer(contents, DataChoice())).doubts
    assert LEAK in doubt
    assert build(infer(contents, DataChoice(features=["age"]))).doubts == ()


def test_a_leak_shows_in_a_sample_of_a_large_graph():
    y = torch.arange(50_000) // 10_000
    x = torch.cat([torch.randn(50_000, 2), (y == 4)[:, None]], dim=1)
    with pytest.warns(gatviz.InputWarning, match="straight from 'feature 2'. "):
        gatviz.from_pyg(Data(x, torch.tensor([[0], [1]]), y=y))


@pytest.mark.parametrize(
    ("nodes", "doubt"),
    [
        ("id,class\n0,a\n1,a\n2,a\n", "only one class"),
        ("id,class\n0,a\n1,NA\n2,a\n", "'NA' counts as a class"),
        ("id,new_id,class\n0,1,a\n1,2,b\n2,0,a\n", "edges fit 'new_id' as well as 'id'"),
    ],
)
def test_the_readers_other_doubts(load, nodes, doubt):
    with pytest.warns(gatviz.InputWarning, match=doubt):
        graph = load(FILES | {"nodes.csv": nodes})
    assert len(graph.doubts) == 1 and doubt in graph.doubts[0]


@pytest.mark.parametrize(
    "name", ["cora", "citeseer", "blackboard", "lookup", "synthetic-0.8-1-400"]
)
def test_bundled_graphs_have_no_doubts(name):
    assert gatviz.load(name).doubts == ()


@pytest.mark.parametrize("name", ["Planetoid/Cora", "Planetoid/PubMed", "WebKB/wisconsin"])
def test_downloaded_graphs_have_no_doubts(real_data, tmp_path, name):
    family, member = name.split("/")
    shutil.copytree(real_data / "pyg" / name / "raw", tmp_path / member / "raw")
    data = getattr(datasets, family)(str(tmp_path), member)[0]
    assert gatviz.from_pyg(data).doubts == ()
