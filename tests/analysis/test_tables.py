import numpy as np
import pytest

import gatviz
from tests.graphs import messy_graph, quick_run


def test_attention_lists_the_edges_into_a_node(cgat_run):
    table = gatviz.attention(cgat_run, node="35", layer=1, head=2)
    assert list(table) == ["layer", "head", "source", "target", "score", "weight", "kept", "added"]
    assert len(table) == 168 + 1
    assert (set(table["target"]), set(table["layer"]), set(table["head"])) == ({"35"}, {1}, {2})
    best = table.nlargest(4, "score")
    assert set(best.index) == set(table.index[table["kept"]])
    np.testing.assert_allclose(
        best["weight"], np.exp(best["score"]) / np.exp(best["score"]).sum(), rtol=1e-5
    )
    assert (table["weight"][~table["kept"]] == 0).all()


def test_messages_flow_from_citing_to_cited(cora):
    run = quick_run(cora, direction="forward", epochs=1)
    assert "1033" in set(gatviz.attention(run, "35")["source"])
    assert "35" not in set(gatviz.attention(run, "1033")["source"])


def test_the_mean_head(cgat_run):
    heads = gatviz.attention(cgat_run, 35, layer=1).groupby("source", sort=False)
    mean = gatviz.attention(cgat_run, 35, layer=1, head="mean")
    np.testing.assert_allclose(mean["weight"], heads["weight"].mean(), atol=1e-7)
    assert mean["kept"].tolist() == heads["kept"].any().tolist()
    assert mean["score"].isna().all()


def test_a_head_is_listed_in_the_layers_that_have_it():
    run = quick_run(messy_graph(0), heads=2, output_heads=1)
    assert set(gatviz.attention(run, head=1)["layer"]) == {1, 2}
    assert set(gatviz.attention(run, head=2)["layer"]) == {1}
    with pytest.raises(gatviz.InputError, match="from 1 to 1 in layer 2"):
        gatviz.attention(run, layer=2, head=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"node": "nope"}, "no paper 'nope'"),
        ({"layer": 0}, "from 1 to 2"),
        ({"layer": 3}, "from 1 to 2"),
        ({"head": 9}, "from 1 to 8"),
        ({"head": "max"}, "not 'max'"),
    ],
)
def test_attention_names_the_cause(cgat_run, arguments, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.attention(cgat_run, **arguments)


def test_predictions_agree_with_the_accuracy():
    run = quick_run(messy_graph(0))
    table = gatviz.predictions(run)
    assert list(table) == ["node", "split", "label", "predicted", "confidence"]
    right = (table["label"] == table["predicted"]).groupby(table["split"]).mean()
    assert right.drop("none").to_dict() == pytest.approx(run.accuracy)
    assert table["label"].isna().tolist() == (table["split"] == "none").tolist()
