import numpy as np
import pytest

from gatviz.data.vocabulary import has_words, match_words
from tests.graphs import make_graph


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Neural NETWORKS, networks!", {"neural", "network"}),
        ("a neuron's rule", {"neurons", "rules"}),
        ("naïve Bayes-2", {"naive", "bayes"}),
        ("strategy, theories, classes", {"strategies", "theory", "class"}),
        ("learned to encode", {"learning", "encoding"}),
        ("bias", {"bias"}),
        ("not the plan, but its use", set()),
        ("", set()),
    ],
)
def test_a_text_finds_coras_words(cora, text, words):
    columns = match_words(text, cora.feature_names)
    assert {cora.feature_names[column] for column in columns} == words
    assert columns == sorted(set(columns))


@pytest.mark.long
def test_every_word_finds_just_itself(cora):
    for column, word in enumerate(cora.feature_names):
        assert match_words(word, cora.feature_names) == ([column] if word else [])


def test_measurements_are_no_words(cora):
    features = np.random.default_rng(0).random((3, 2))
    assert has_words(cora)
    assert not has_words(make_graph([], [0, 1, 0], features, feature_names=("age", "height")))
    assert not has_words(make_graph([], [0, 1, 0], features > 0.5))
    assert has_words(make_graph([], [0, 1, 0], features > 0.5, feature_names=("cat", "dog")))
