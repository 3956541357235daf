"""A run in the forms that other programs read."""

import io
import re
from typing import TYPE_CHECKING

from gatviz.analysis.weights import MEAN, Head, head_view
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.data.splits import SPLIT_NAMES
from gatviz.runs.run import Run

if TYPE_CHECKING:
    import pandas as pd

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def attention_csv(run: Run, head: Head | None = None) -> bytes:
    from gatviz.analysis.tables import attention

    return _csv(attention(run, head=head), "source", "target")


def predictions_csv(run: Run) -> bytes:
    from gatviz.analysis.tables import predictions

    return _csv(predictions(run), "node", "label", "predicted")


def nodes_csv(graph: Graph) -> bytes:
    """Return the nodes as CSV. The graph must be small, with dense features and a public split."""
    import pandas as pd

    assert graph.public_splits is not None
    table = pd.DataFrame({"id": graph.ids, "class": map(graph.class_name, graph.labels)})
    table["split"] = [SPLIT_NAMES[part] for part in graph.public_splits[0]]
    table[[f"feature {n + 1}" for n in range(graph.features.shape[1])]] = graph.features
    return _csv(table, "id", "class")


def edges_csv(graph: Graph) -> bytes:
    import pandas as pd

    ends = [(graph.ids[source], graph.ids[target]) for source, target in graph.links.T]
    return _csv(pd.DataFrame(ends, columns=["source", "target"]), "source", "target")


def _csv(table: "pd.DataFrame", *texts: str) -> bytes:
    """Return a table as CSV, with an apostrophe before any text that a spreadsheet would run.

    Only the columns named in `texts` are checked, and negative numbers are left alone.
    """
    for name in texts:
        text = table[name].astype("str")
        is_formula = text.str.match(r"\s*[=+\-@]") & ~text.str.fullmatch(r"-\d+(\.\d+)?")
        table[name] = text.mask(is_formula, "'" + text)
    return table.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")


def graphml(run: Run, layer: int, head: Head, with_predictions: bool = True) -> bytes:
    """Return the graph as GraphML, with attention weights on its edges.

    `weight`, which Gephi draws, is for the chosen layer and head. `layer1`, `layer2` and so on hold
    each layer's mean over its heads.
    """
    import networkx as nx

    graph, trace, network = run.graph, run.trace, nx.DiGraph()
    ids = [_NOT_XML.sub(" ", id_) for id_ in graph.ids]
    for node, id_ in enumerate(ids):
        texts = {"label": graph.name(node)}
        if graph.classes and with_predictions:
            texts["predicted"] = graph.classes[trace.predicted[node]]
        if graph.labels[node] >= 0:
            texts["class"] = graph.classes[graph.labels[node]]
        facts: dict[str, object] = {key: _NOT_XML.sub(" ", text) for key, text in texts.items()}
        network.add_node(id_, split=SPLIT_NAMES[run.split[node]], **facts)
    columns = {
        "weight": head_view(run, layer, head).weights.tolist(),
        "added": trace.edges.added.tolist(),
    }
    for number in range(1, len(trace.layers) + 1):
        columns[f"layer{number}"] = head_view(run, number, MEAN).weights.tolist()
    ends = zip(trace.edges.source, trace.edges.target, strict=True)
    for row, (source, target) in enumerate(ends):
        network.add_edge(ids[source], ids[target], **{key: x[row] for key, x in columns.items()})
    file = io.BytesIO()
    nx.write_graphml(network, file, named_key_ids=True)
    return file.getvalue()


def run_bytes(run: Run) -> bytes:
    archive.dump(file := io.BytesIO(), run.to_record())  # it must work on a full disk too
    return file.getvalue()
