"""npz, npy and OGB's raw files."""

import gzip
import io
import pickle

import numpy as np
import pytest
from scipy import sparse

import gatviz
from gatviz.reading.formats.files import File, is_saved_run
from tests.graphs import quick_run
from tests.reading.samples import EDGES, NODES, facts, notes_of, zipped

X = np.array([[1, 0, 0.5], [0, 2, 0], [3, 0, 0], [0, 0, 4], [1, 1, 0]])
Y = np.array([0, 1, 0, 2, -1])
PAIRS = np.array([[0, 1], [1, 2], [3, 2], [4, 0]])
ADJACENCY = sparse.csr_array((np.ones(4), tuple(PAIRS.T)), (5, 5))
RIGHT = {
    "ids": ("0", "1", "2", "3", "4"),
    "names": None,
    "classes": ["0", "1", "0", "2", None],
    "features": X.tolist(),
    "links": {(0, 1), (1, 2), (3, 2), (4, 0)},
}


def saved(save, *args, **arrays):
    save(stream := io.BytesIO(), *args, **arrays)
    return stream.getvalue()


def npz(**arrays):
    return saved(np.savez_compressed, **arrays)


def parts(prefix, matrix):
    return {prefix + x: getattr(matrix, x) for x in ("data", "indices", "indptr", "shape")}


def csv_gz(array):
    return gzip.compress(saved(np.savetxt, array, fmt="%g", delimiter=","))


OGB = {
    "raw/edge.csv.gz": csv_gz(PAIRS),
    "raw/node-feat.csv.gz": csv_gz(X),
    "raw/node-label.csv.gz": csv_gz(np.where(Y < 0, np.nan, Y)),
    "raw/num-node-list.csv.gz": csv_gz([5]),
    "split/time/train.csv.gz": csv_gz([0, 1]),
    "split/time/valid.csv.gz": csv_gz([3]),
    "split/time/test.csv.gz": csv_gz([2]),
    "RELEASE_v1.txt": "First release",
}
FORMS = {
    "an edge a row": {"g.npz": npz(node_features=X, node_labels=Y, edges=PAIRS)},
    "PyG's names": {"g.npz": npz(x=X, y=Y[:, None], edge_index=PAIRS.T.astype("i4"))},
    "floats": {"g.npz": npz(x=X, y=np.where(Y < 0, np.nan, Y), edges=PAIRS.astype(float))},
    "one-hot labels": {"g.npz": npz(x=X, y=np.eye(4)[Y][:, :3], adj=ADJACENCY.toarray())},
    "two lists of ends": {"g.npz": npz(x=X, y=Y, src=PAIRS[:, 0], dst=PAIRS[:, 1])},
    "sparse parts": {
        "g.npz": npz(labels=Y, **parts("adj_", ADJACENCY), **parts("attr_", sparse.csr_array(X)))
    },
    "a file each": {
        "web_adj.npz": saved(sparse.save_npz, ADJACENCY.tocsc()),
        "features.npz": saved(sparse.save_npz, sparse.coo_array(X)),
        "labels.npy": saved(np.save, Y),
    },
    "beside tables": {
        "features.npy": saved(np.save, X),
        "n.csv": "id,class\n0,0\n1,1\n2,0\n3,2\n4,\n",
        "e.csv": "from,to\n0,1\n1,2\n3,2\n4,0\n",
    },
    "under another suffix": {"g.zip": npz(x=X, y=Y, edges=PAIRS)},
    "OGB": {"arxiv.zip": zipped(OGB)},
}


@pytest.mark.parametrize("form", FORMS)
def test_arrays_in_any_form_give_the_same_graph(load, form):
    assert facts(load(FORMS[form])) == RIGHT


@pytest.mark.parametrize("line", ["{:.18e}\n", '"{}"\r\n', "{}\r"])
def test_ogbs_files_are_known_however_their_classes_were_saved(load, line):
    files = {"edge.csv.gz": csv_gz(PAIRS), "node-feat.csv.gz": csv_gz(X)}
    assert facts(load(files | {"node-label.csv": "".join(map(line.format, Y))})) == RIGHT


def test_arrays_of_names_are_used_and_others_are_named(load):
    names = {
        "node_names": list("abcde"),
        "class_names": ["oak", "elm", "ash"],
        "attr_names": list("pqr"),
    }
    files = {"g.npz": npz(x=X, y=Y, edges=PAIRS, year=np.array([7, 7, 7, 8, 8]), **names)}
    graph = load(files)
    assert (graph.names, graph.feature_names) == (tuple("abcde"), tuple("pqr"))
    assert facts(graph)["classes"] == ["oak", "elm", "oak", "ash", None]
    assert "unknown purpose: 'g.npz: year'" in notes_of(graph)
    assert load(files, label="year", features="x").classes == ("7", "8")


def test_masks_and_lists_of_nodes_are_the_public_splits(load):
    train = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0]], bool)
    graph = load({"g.npz": npz(y=Y, edges=PAIRS, train_masks=train, test_masks=train[::-1])})
    assert graph.public_splits.tolist() == [[1, 1, 3, 3, 0], [3, 3, 1, 1, 0]]
    graph = load(FORMS["OGB"])
    assert graph.public_splits.tolist() == [[1, 1, 3, 2, 0]]
    assert "'RELEASE_v1.txt'" in notes_of(graph)


def test_no_pickle_is_ever_opened(load, tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "opened").mkdir, ()

    objects = np.array([Marker()] * 5)
    graph = load({"g.npz": npz(x=X, y=Y, edges=PAIRS, idx_to_node=objects)})
    assert facts(graph) == RIGHT and "'g.npz: idx_to_node' holds Python objects" in notes_of(graph)
    for content in (npz(y=objects, edges=PAIRS), pickle.dumps(Marker())):
        with pytest.raises(gatviz.InputError, match="pickle"):
            load({"g.npz": content})
    assert not (tmp_path / "opened").exists()


def header_only(shape):
    header = {"descr": "<f4", "fortran_order": False, "shape": shape}
    return saved(np.lib.format.write_array_header_1_0, header)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"g.npz": npz(x=X, y=Y, edges=PAIRS + 1)}, "holds 5, where whole numbers from 0 to 4"),
        ({"g.npz": npz(x=X.T, y=Y, edges=PAIRS)}, "differ in their rows"),
        ({"g.npz": npz(y=np.ones((5, 3)), edges=PAIRS)}, "several labels"),
        ({"g.npz": npz(y=Y, edges=np.ones((4, 3)))}, r"shape \[2, E\] or \[E, 2\]"),
        ({"g.npz": npz(y=Y, edges=PAIRS, x=X + np.inf)}, "has inf under 'x'"),
        ({"g.npz": npz(y=Y, labels=Y, edges=PAIRS)}, "could give the class"),
        ({"g.npz": npz(y=Y, wires=PAIRS)}, "named edges, edge_index or adj.*'g.npz: wires'"),
        (
            {"g.npz": npz(y=Y, **parts("adj_", ADJACENCY) | {"adj_indices": [0, 1, 2, 9]})},
            "damaged",
        ),
        ({"g.npz": npz(y=np.zeros(500_001, "i1"), edges=PAIRS)}, "the limit is 500,000"),
        ({"g.npz": zipped({"x.npy": header_only((10**6, 10**6))})}, "the limit is 80,000,000"),
        ({"g.npz": npz(**parts("x_", ADJACENCY) | {"x_shape": [5, 10**12]})}, "the limit is"),
        ({"n.csv": NODES, "e.csv": EDGES, "x.npy": saved(np.save, X)}, "ids 0 to 4, but there"),
        ({"g.zip": zipped(OGB | {"raw/num-node-list.csv.gz": csv_gz([2, 3])})}, "OGB.*many graphs"),
    ],
)
def test_doubtful_arrays_are_refused_with_the_cause(load, files, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load(files)


def test_a_saved_run_is_told_by_its_content(load, tmp_path):
    quick_run(load(FORMS["an edge a row"])).save(tmp_path / "run.gatviz")
    content = (tmp_path / "run.gatviz").read_bytes()
    assert is_saved_run(File("run.npz", content))
    assert not is_saved_run(File("g.gatviz", npz(y=Y))) and not is_saved_run(File("g.gatviz", b"a"))
    with pytest.raises(gatviz.InputError, match="is a saved run"):
        load({"run.npz": content})
