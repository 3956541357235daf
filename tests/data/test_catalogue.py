import shutil
import socket
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from scipy import sparse
from torch_geometric.datasets import Planetoid, WebKB

import gatviz
from gatviz.data import catalogue


def facts(graph):
    return graph.num_nodes, graph.num_links, graph.features.shape[1], len(graph.classes)


def test_bundled_cora(cora):
    assert facts(cora) == (2708, 5278, 1433, 7)
    assert sparse.issparse(cora.features)
    citations = {(cora.ids[source], cora.ids[target]) for source, target in cora.links.T}
    assert len(citations) == 5429
    assert ("1033", "35") in citations
    assert ("35", "1033") not in citations
    assert cora.class_name(cora.labels[cora.index("35")]) == "Genetic Algorithms"


def test_bundled_citeseer_leaves_its_placeholders_unlabelled():
    graph = gatviz.load(" CiteSeer ")
    assert facts(graph) == (3327, 4552, 3703, 6)
    assert (graph.labels == -1).sum() == 15
    assert np.bincount(graph.public_splits[0])[1:].tolist() == [120, 500, 1000]


def test_the_bundle_is_small():
    assert sum(file.stat().st_size for file in catalogue.BUNDLED.iterdir()) < 1_000_000


def test_bundled_cora_equals_the_original_files(cora, real_data):
    with tarfile.open(real_data / "linqs/cora.tgz") as files:
        content, cites = (
            [line.decode().split() for line in files.extractfile(f"cora/cora.{kind}")]
            for kind in ("content", "cites")
        )
    rows = [cora.index(paper[0]) for paper in content]
    words = np.array([paper[1:-1] for paper in content], dtype=float)
    np.testing.assert_array_equal(cora.features[rows].toarray(), words)
    assert [cora.classes[cora.labels[r]].replace(" ", "_") for r in rows] == [
        p[-1] for p in content
    ]
    assert sorted([cora.ids[t], cora.ids[s]] for s, t in cora.links.T) == sorted(cites)


@pytest.fixture
def silent_host(monkeypatch):
    """PyG's downloads go to a local port that accepts and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        for dataset in (Planetoid, WebKB):
            monkeypatch.setattr(dataset, "url", f"http://127.0.0.1:{server.getsockname()[1]}")
        monkeypatch.setattr(catalogue, "CONNECT_SECONDS", 0.2)
        yield


@pytest.mark.parametrize(
    ("name", "folder", "expected", "splits"),
    [
        ("cora-planetoid", "Planetoid/Cora", (2708, 5278, 1433, 7), 1),
        ("pubmed", "Planetoid/PubMed", (19717, 44324, 500, 3), 1),
        ("wisconsin", "WebKB/wisconsin", (251, 450, 1703, 5), 10),
    ],
)
def test_files_put_in_place_load(name, folder, expected, splits, real_data, home, silent_host):
    (raw := home / "graphs" / folder / "raw").mkdir(parents=True)
    for file in (real_data / "pyg" / folder / "raw").iterdir():
        shutil.copyfile(file, raw / file.name)
    graph = gatviz.load(name)
    assert facts(graph) == expected
    assert len(graph.public_splits) == splits
    shutil.rmtree(raw)
    assert gatviz.load(name).fingerprint == graph.fingerprint


@pytest.mark.parametrize("is_writable", [True, False])
def test_a_download_fills_the_cache_or_does_without(is_writable, real_data, home, monkeypatch):
    if not is_writable:
        home.touch()  # no folder can be made in a file
    files = partial(SimpleHTTPRequestHandler, directory=real_data / "pyg/Planetoid/Cora/raw")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(Planetoid, "url", f"http://127.0.0.1:{server.server_port}")
        graph = gatviz.load("cora-planetoid")
        server.shutdown()
    assert facts(graph) == facts(gatviz.load("cora-planetoid")) == (2708, 5278, 1433, 7)
    assert catalogue.graph_path("cora-planetoid").exists() == is_writable


def test_without_a_network_the_message_says_where_the_files_go(silent_host, home):
    with pytest.raises(gatviz.InputError) as refusal:
        gatviz.load("pubmed")
    assert str(home / "graphs" / "Planetoid" / "PubMed" / "raw") in str(refusal.value)
    assert "ind.pubmed.allx" in str(refusal.value)


def test_a_cut_off_download_says_what_to_delete(silent_host, home):
    (raw := home / "graphs/Planetoid/Cora/raw").mkdir(parents=True)
    for part in ("x", "tx", "allx", "y", "ty", "ally", "graph", "test.index"):
        (raw / f"ind.cora.{part}").touch()
    with pytest.raises(gatviz.InputError, match="Delete that folder"):
        gatviz.load("cora-planetoid")
