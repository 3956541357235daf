import numpy as np
import pandas as pd
import pytest

import gatviz
from gatviz.data.vocabulary import has_words, match_words, words_in
from tests.graphs import make_graph, quick_run
from tests.reading.samples import dense

TEXTS = {
    "The p53 and BRCA1 genes, in 3D": "the p53 and brca1 genes in 3d",
    "हिन्दी भाषा में शोध।": "हिन्दी भाषा में शोध",
    "图神经网络。GAT模型与猫 犬": "图神 神经 经网 网络 gat 模型 型与 与猫 犬",
    "ｸﾞﾗﾌ・理論 𠮷田": "グラ ラフ 理論 𠮷田",
    "ที่นี่ดี": "ที่นี่ นี่ดี",
    "Cafe\u0301 ﬁne hy\u00adphen ΟΔΟΣ": "café fine hyphen οδος",
    "_snake_case_ ❤\ufe0f H<sub>2</sub>O &amp; caf&eacute;": "snake_case h2o café",
    "Moss\ngrows. © 2020 Pondpress.\nAll rights reserved.": "moss grows",
}
NAMES = ["p53", "BRCA1", "résumé", "resume", "covid-19", "神经网络", "willing", "two words", ""]
FOUND = {
    "p53 brca1 cancer": ["p53", "BRCA1"],
    "A Résumé": ["résumé"],
    "resume": ["resume"],
    "COVID 19 in 图神经网络": ["covid-19", "神经网络"],
    "19 covid 网络 will p5 two words": [],
}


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
    assert not has_words(make_graph([], [0, 1, 0], features > 0.5, feature_names=("x1", "x2")))
    assert has_words(make_graph([], [0, 1, 0], features > 0.5, feature_names=("p53", "हिन्दी")))


@pytest.mark.parametrize("text", TEXTS)
def test_what_a_word_is(text):
    assert words_in(text) == TEXTS[text].split()


@pytest.mark.parametrize("text", FOUND)
def test_a_text_finds_names_of_any_shape(text):
    assert [NAMES[column] for column in match_words(text, NAMES)] == FOUND[text]


@pytest.mark.parametrize(
    ("words", "gap", "feature"),
    [
        ("p53 brca1 il6 5g cell cells study studied résumé resume will willing rights", " ", "p53"),
        ("हिन्दी भाषा किताब विद्यालय पानी नदी पहाड़ सूरज चाँद तारा बादल हवा", " ", "हिन्दी"),
        ("神经网络 蛋白质 基因 细胞 图论 算法 数据 模型 学习 实验 结构 分析", "", "蛋白"),
    ],
)
def test_a_nodes_own_text_gives_exactly_its_features(words, gap, feature):
    rng, ids = np.random.default_rng(0), [str(n) for n in range(120)]
    texts = [gap.join(rng.choice(words.split(), 6)) for _ in ids]
    texts = [f"{text} study. © 2020 All rights reserved." for text in texts]
    texts[0] = f"<i>5gs</i> {texts[0]}"  # too rare to be a feature, as "study" is too common
    nodes = pd.DataFrame({"id": ids, "class": ["a", "b"] * 60, "diary": texts})
    graph = gatviz.load(nodes, pd.DataFrame({"source": ids[1:], "target": ids[:-1]}))
    column = dense(graph)[:, graph.feature_names.index(feature)]
    assert column.tolist() == [feature in text for text in texts]
    assert not {"study", "studied", "2020"} & set(graph.feature_names)
    edited = gatviz.what_if(quick_run(graph), features=dict(zip(ids, texts, strict=True)))
    np.testing.assert_array_equal(dense(edited.graph), dense(graph))


@pytest.mark.parametrize("value", [1e38, -1e20, 1e300])
def test_a_feature_that_would_overflow_is_refused(value):
    run = quick_run(make_graph([(0, 1), (1, 2)], [0, 1] * 6, np.eye(12, 2) * [1, 1e30]))
    with pytest.raises(gatviz.InputError, match="too large for 'feature 0' of '1'"):
        gatviz.what_if(run, features={"1": [value, 0]})
    assert np.isfinite(gatviz.what_if(run, features={"1": [1e8, 1e38]}).trace.logits).all()
