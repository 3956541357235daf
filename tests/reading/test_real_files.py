"""Files as their publishers saved them. GATVIZ_TEST_DATA names their folder."""

import numpy as np
import pytest
from scipy import sparse

import gatviz
from gatviz.cli import main
from tests.graphs import quick_run

FILES = {  # nodes, links, and the classes' sizes or their number
    "linqs/cora.tgz": (2708, 5278, 7),
    "linqs/citeseer.zip": (3312, 4536, 6),
    "own/political-books-*.csv": (105, 441, [13, 43, 49]),
    "own/polbooks.gml": (105, 441, [13, 43, 49]),
    "own/polblogs.gml": (1490, 16715, [732, 758]),
    "own/divided-they-blog.gexf": (1224, 16715, 2),
    "own/email-Eu-core*.txt": (1005, 16064, 42),
}
NOTES = {
    "linqs/citeseer.zip": [
        "Edges dropped: 17. They name 15 unknown ids",
        "decides them for all nodes: 124.",
    ]
}


@pytest.mark.long
@pytest.mark.parametrize("pattern", FILES)
def test_a_published_graph_loads_to_its_right_values_and_trains(real_data, pattern):
    nodes, links, classes = FILES[pattern]
    graph = gatviz.load(*real_data.glob(pattern))
    sizes = sorted(np.bincount(graph.labels))
    assert (graph.num_nodes, graph.num_links) == (nodes, links)
    assert classes in (sizes, len(sizes))
    run = quick_run(graph, "gat", epochs=30, dropout=0.2, lr=0.05)
    assert run.accuracy["train"] > sizes[-1] / nodes
    for note in NOTES.get(pattern, []):
        assert note in " ".join(graph.notes)


def test_the_linqs_files_give_the_bundled_cora(real_data, cora):
    graph = gatviz.load(real_data / "linqs/cora.tgz")

    def citations(each):
        return {(each.ids[source], each.ids[target]) for source, target in each.links.T}

    assert citations(graph) == citations(cora)
    order = [graph.index(node) for node in cora.ids]
    assert (graph.features[order] != cora.features).sum() == 0


def test_gephis_label_is_the_name(real_data):
    graph = gatviz.load(*real_data.glob("own/political-books-*.csv"))
    assert "Class: 'political_ideology'." in " ".join(graph.notes)
    assert len(set(graph.names)) > 100


def test_a_graph_without_classes_is_told_what_it_needs(real_data):
    with pytest.raises(gatviz.InputError, match="has no classes"):
        gatviz.load(real_data / "own/political-books-network.graphml")


def test_a_names_file_names_the_bundled_graph(real_data, cora):
    graph = gatviz.load("cora", real_data / "own/cora-titles.csv")
    assert sum(map(bool, graph.names)) == 1478
    assert graph.ids == cora.ids


CASES = {  # nodes, links, classes, unlabelled nodes, and features unless they are one-hot
    "npz/*": (12, 14, 3, 0, 9),
    "node-link-json/*": (12, 14, 3, 0, None),
    "json-features/*": (12, 14, 3, 0, 9),
    "vector-in-cell/*": (12, 14, 3, 0, 9),
    "long-features/*": (12, 14, 3, 0, 9),
    "pajek/*": (12, 14, 3, 0, None),
    "neo4j-import/*": (12, 14, 3, 0, None),
    "edges-use-other-id/*": (12, 14, 3, 0, 1),
    "second-id-as-feature/*": (12, 14, 3, 0, None),
    "modularity-class/*": (12, 14, 3, 0, None),
    "unknown-class/*": (12, 14, 2, 4, None),
    "hash-in-title/*": (6, 5, 2, 0, 1),
    "single/small-numbers.gml": (6, 5, 2, 0, 1),
    "single/latin-2.graphml": (6, 5, 2, 0, None),
    "single/yed.graphml": (6, 5, 2, 0, None),
    "single/nested.graphml": (8, 6, 2, 0, None),
    "single/default-for-all.graphml": (6, 5, 2, 0, None),
    "single/hex-colour.gexf": (6, 5, 2, 0, None),
    "single/mixed-directions.gexf": (6, 5, 2, 0, None),
    "single/short-type.gexf": (6, 5, 2, 0, 1),
    "single/hidden-sheet.xlsx": (6, 6, 2, 0, 1),
    "single/merged-cells.xlsx": (6, 6, 2, 0, 1),
}


@pytest.mark.parametrize("pattern", CASES)
def test_a_case_loads_alike_in_python_and_the_command(real_data, pattern, tmp_path, capsys):
    paths = list((real_data / "cases").glob(pattern))
    graph = gatviz.load(*paths)
    sizes = graph.num_nodes, graph.num_links, len(graph.classes), (graph.labels < 0).sum()
    is_one_hot = "There are no features" in " ".join(graph.notes)
    assert (*sizes, None if is_one_hot else graph.features.shape[1]) == CASES[pattern]
    for path in paths:
        assert path.name in " ".join(graph.notes)
    saved = tmp_path / "run.gatviz"
    assert main(["train", "--data", *map(str, paths), "--epochs", "1", "--save", str(saved)]) == 0
    assert "\n".join(graph.notes) in capsys.readouterr().err
    assert gatviz.load_run(saved).graph.fingerprint == graph.fingerprint


def test_the_cases_keep_their_numbers_and_letters(real_data):
    single = real_data / "cases/single"
    features = gatviz.load(single / "small-numbers.gml").features
    assert features.ravel().tolist() == pytest.approx(np.arange(1, 7) * 1e-05)
    assert gatviz.load(single / "latin-2.graphml").names[0] == "Łódź"
    assert (
        "Class: 'modularity_class'." in gatviz.load(real_data / "cases/modularity-class").notes[0]
    )


def test_geom_gcns_raw_files_load(real_data):
    graph = gatviz.load(*real_data.glob("pyg/WebKB/wisconsin/raw/out1_*"))
    assert (graph.features.shape, len(graph.classes)) == ((251, 1703), 5)


OTHER_CASES = {  # the choices that each needs, and its number of features unless they are words
    "web-of-science": ({}, None),
    "openalex-json": ({}, None),
    "openalex-csv": ({}, None),
    "scopus": ({"label": "Source title"}, None),
    "abstracts": ({}, None),
    "outside-references": ({"outside": "drop"}, 12),
    "valid-mask": ({}, 1),
    "is-train": ({}, 1),
    "dgl-csv": ({}, 2),
    "parquet": ({}, 1),
    "matrix-market": ({}, 12),
    "name-says-edges": ({}, 1),
    "cytoscape-suid": ({}, 1),
    "cytoscape-flat": ({}, 1),
    "vosviewer-text": ({"label": "cluster"}, 2),
    "cyrillic": ({"encoding": "cp1251"}, 1),
    "stale-checkpoint": ({}, 1),
    "minus-zero-plus": ({"unlabelled": []}, 1),
    "konect-table": ({"label": "column 3"}, 12),
}


@pytest.mark.parametrize("case", OTHER_CASES)
def test_another_case_loads_alike_in_python_and_the_command(real_data, case, tmp_path):
    folder, (choice, features) = real_data / "cases" / case, OTHER_CASES[case]
    graph = gatviz.load(folder, **choice)
    assert (graph.num_nodes, graph.num_links, len(graph.classes)) == (12, 14, 3)
    links = {frozenset(link) for link in graph.links.T.tolist()}
    assert sum(len({graph.labels[end] for end in link}) == 1 for link in links) == 12
    if features is None:
        assert "moss" in graph.label(graph.find("moss")) and "moss" in graph.feature_names
        assert sparse.issparse(graph.features)
    else:
        assert graph.features.shape[1] == features
    if case in ("valid-mask", "is-train", "dgl-csv"):
        assert np.bincount(graph.public_splits[0]).tolist() == [0, 6, 3, 3]
    assert ("физика" in graph.classes) == (case == "cyrillic")
    flags = [word for key, value in choice.items() for word in (f"--{key}", value) if word]
    saved = tmp_path / "run.gatviz"
    assert (
        main(["train", "--data", str(folder), *flags, "--epochs", "1", "--save", str(saved)]) == 0
    )
    assert gatviz.load_run(saved).graph.fingerprint == graph.fingerprint


@pytest.mark.parametrize(
    ("case", "cure"),
    [
        ("scopus", "label="),
        ("without-references", "^'dimensions.csv' lists papers, but comes without .* references"),
        ("outside-references", "outside="),
        ("minus-zero-plus", "unlabelled="),
        ("off-by-one", "Number both alike"),
        ("off-by-one-pandas", "Number both alike"),
        ("snap-ego", "label="),
        ("konect-table", "label="),
        ("tu-lines", "DataFrames"),
        ("linqs-tab", "DataFrames"),
    ],
)
def test_an_unclear_case_is_told_what_to_pass(real_data, case, cure):
    with pytest.raises(gatviz.InputError, match=cure):
        gatviz.load(real_data / "cases" / case)


SIX_NODES = {  # the class of each, and its number of features unless they are words
    "bare-semicolons": (None, None),
    "comma-in-cited-author": (None, None),
    "no-volume": (None, None),
    "unclosed-quote": (None, None),
    "title-ends-in-full-stop": ("Source title", None),
    "reference-without-title": ("Source title", None),
    "references-by-id": ("Publication Type", None),
    "weight-zero": (None, 1),
    "formatted-numbers": (None, 2),
    "label-is-id": (None, 1),
}


@pytest.mark.parametrize("case", SIX_NODES)
def test_a_case_of_six_nodes_loses_no_link_and_gains_none(real_data, case):
    label, features = SIX_NODES[case]
    graph = gatviz.load(real_data / "cases" / case, label=label)
    assert (graph.num_nodes, graph.num_links, len(graph.classes)) == (6, 9, 2)
    assert set(abs(graph.links[0] - graph.links[1])) == {1, 2}
    assert graph.features.shape[1] == features or "lanterns" in graph.words(1)
