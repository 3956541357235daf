import gatviz
from gatviz.analysis.neighbours import Subject
from gatviz.figures.sentences.attention import describe_dropped, describe_heard


def test_the_mean_of_heads_is_never_said_to_keep_more_than_k(cgat_run):
    hub = cgat_run.graph.ids.index("35")
    kept = gatviz.attention(cgat_run, "35", layer=1, head="mean")["kept"].sum()
    assert kept > 4
    for describe in (describe_heard, describe_dropped):
        assert describe(Subject(cgat_run, hub, 1, 1)).startswith("It keeps 4 of 169 edges.")
        assert describe(Subject(cgat_run, hub, 1, "mean")).startswith(
            f"Each head keeps 4 of the 169 edges; between them they keep {kept}."
        )


def test_only_a_node_within_k_is_said_to_lose_nothing(cgat_run):
    for node, degree in enumerate(cgat_run.trace.edges.in_degree[:300]):
        sentence = describe_dropped(Subject(cgat_run, node, 1, "mean"))
        assert ("loses none" in sentence) == (degree <= 4)
