import csv
import re
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
import pytest

import gatviz
from gatviz.data import archive, cora_names
from tests.graphs import make_graph, quick_run

# What the first release computed. Users' stored runs lie under these.
CORA = "cb9ab2b800258118eae93ba48c9e1e013cf9b20d86d932703a9ee1dcea2ffc3d"
CORA_WITH_ONE_NAME = "6401afcb40e4849daeb50088e70eee023a8fa379e546d7ec9840dd2e38144857"
NAMED_GRAPH = "ed9920aa8319b5a03041fd192bc6d26ff87582ff0a17446284e8f633e160fa6e"

GOLDBERG = "Genetic Algorithms in Search, Optimization and Machine Learning"


def test_cora_has_titles_and_words(cora):
    assert (len(cora.names), len(cora.feature_names)) == cora.features.shape
    assert sum(map(bool, cora.names)) >= 1500
    words = [word for word in cora.feature_names if word]
    assert len(set(words)) == len(words) >= 950
    assert cora.names[cora.index("35")] == GOLDBERG
    assert cora.notes == (cora_names.NOTE,)


@pytest.mark.parametrize(
    ("word", "topic"),
    [
        ("genetic", "Genetic Algorithms"),
        ("reinforcement", "Reinforcement Learning"),
        ("neural", "Neural Networks"),
        ("bayesian", "Probabilistic Methods"),
        ("case", "Case Based"),
    ],
)
def test_words_and_titles_agree_with_classes_that_the_match_never_saw(cora, word, topic):
    with_word = cora.features[:, [cora.feature_names.index(word)]].nonzero()[0]
    with_title = [node for node, name in enumerate(cora.names) if word in name.lower()]
    for nodes in (with_word, with_title):
        assert cora.classes[np.bincount(cora.labels[nodes]).argmax()] == topic


@pytest.mark.parametrize(
    "debris",
    [
        r"https?:|ftp|www|#|\.ps\b",
        r"""["`\\|\[]|^'|'$""",
        r"\b19\d\d\b|\(\)",
        r"(?i)\b(proc|proceedings|journal|workshop|conference|submitted|in press|eds?)\b|\bpp\.",
        r"^(\w+,? )?[A-Z]\.|^And |\bet al\b",
        r"[\s.,;:-]$|^[^A-Z]|\s\s|^\S+$|.{160}",
    ],
)
def test_no_title_holds_the_debris_of_a_reference(cora, debris):
    assert [name for name in cora.names if re.search(debris, name)] == []


def test_the_titles_agree_with_a_list_made_another_way(cora, real_data):
    with (real_data / "own/cora-titles.csv").open(encoding="utf-8") as file:
        pairs = [(cora.names[cora.index(row["id"])], row["title"]) for row in csv.DictReader(file)]
    pairs = [[re.sub("[^a-z]", "", title.lower()) for title in pair] for pair in pairs if pair[0]]
    assert len(pairs) > 1400
    for ours, theirs in pairs:
        assert ours in theirs or theirs in ours or SequenceMatcher(a=ours, b=theirs).ratio() > 0.8


def test_fingerprints_are_those_of_the_first_release(cora):
    assert cora.fingerprint == CORA
    graph = make_graph([(0, 1)], [0, 1], [[1, 2], [3, 4]], names=("Ann", ""))
    assert graph.fingerprint == replace(graph, feature_names=("x", "y")).fingerprint == NAMED_GRAPH


def test_a_names_file_takes_the_place_of_the_titles_and_outlives_saving(cora, tmp_path):
    (tmp_path / "names.csv").write_text("id,title\n35,Mine\n")
    graph = gatviz.load("cora", tmp_path / "names.csv")
    for each in (graph, gatviz.Graph.from_record(*graph.to_record())):
        assert each.fingerprint == CORA_WITH_ONE_NAME
        assert [name for name in each.names if name] == ["Mine"]
        assert each.feature_names == cora.feature_names


def test_a_run_saved_without_titles_shows_them(cora, tmp_path):
    quick_run(cora, epochs=1).save(path := tmp_path / "run.gatviz")
    facts, arrays = archive.read(path)
    stored = facts["graph"]
    assert (stored["names"], stored.pop("feature_names"), stored["notes"]) == (None, None, [])
    archive.write(path, (facts, arrays))  # as the first release wrote it
    graph = gatviz.load_run(path).graph
    assert (graph.names, graph.feature_names) == (cora.names, cora.feature_names)
    assert (graph.notes, graph.fingerprint) == (cora.notes, CORA)


def test_a_graph_that_only_has_coras_shape_gets_no_titles(cora):
    other = replace(cora, features=cora.features[::-1], names=None, feature_names=None)
    back = gatviz.Graph.from_record(*other.to_record())
    assert back.names is back.feature_names is None


@pytest.fixture
def papers():
    features = np.zeros((5, 12))
    features[:4, 0] = features[1:3, 1] = features[1, 2:5] = features[3, 4] = 1
    words = ("learning", "trees", "", "pruning", "genes", *[""] * 7)
    names = ("Street Maps", "", "Forests", "On Trees and Genes", "")
    return make_graph([], [0] * 5, features, names=names, feature_names=words, noun="paper")


def test_a_paper_without_a_title_is_known_by_its_rarest_words(papers):
    assert papers.words(1) == ["pruning", "trees", "genes", "learning"]
    labels = [papers.label(node) for node in (0, 1, 4)]
    assert labels == ["Street Maps", "Paper 1: pruning, trees, genes", "4"]
    unnamed = replace(papers, feature_names=None)
    assert (unnamed.words(1), unnamed.label(1)) == ([], "1")


def test_dense_features_come_by_size_and_make_no_label():
    graph = make_graph([], [0], [[1, 0, -3, 2, 9]], feature_names=("a", "b", "c", "d", ""))
    assert (graph.words(0), graph.label(0)) == (["c", "d", "a"], "0")


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("1", [1]),
        (" TREES ", [3, 2, 1]),
        ("tree", [3, 0, 2, 1]),
        ("prunings", [1]),
        ("genes, trees", [3, 1]),
        ("forests learning", [2]),
        ("forests genes", []),
        ("", []),
        (".*(", []),
    ],
)
def test_search_ranks_ids_then_names_then_words(papers, text, nodes):
    assert papers.search(text) == nodes


def test_search_puts_whole_words_first_and_folds_accents():
    names = ("Empirical", "Systems", "A long study of the EM-algorithm", "García", "", "Łoś Straße")
    features = [[0], [0], [0], [0], [1], [0]]
    graph = make_graph([], [0] * 6, features, names=names, feature_names=("em",))
    assert graph.search("EM") == [2, 4, 0, 1]
    assert graph.search("garcia") == graph.search("GARCÍA") == [3]
    assert graph.search("los strasse") == [5]


def test_cora_is_searched_by_title_and_by_word(cora):
    assert cora.ids[cora.find("genetic algorithms in search")] == "35"
    found = cora.search("crossover")
    assert "crossover" in cora.names[found[0]].lower()
    assert cora.names[found[-1]] == "" and "crossover" in cora.words(found[-1])


def test_feature_names_must_fit_the_features(papers):
    with pytest.raises(gatviz.InputError, match="12 features, but 1 feature names"):
        replace(papers, feature_names=("one",))
