"""What each head is worth to a trained network."""

from gatviz.analysis.edits import what_if
from gatviz.runs.run import Run


def accuracy_without_each_head(run: Run, layer: int) -> list[float]:
    """[H] validation accuracy with each of the layer's heads dropped too, a pass for each."""
    run.require_classes()
    heads = [pair for pair in run.trace.heads if pair[0] == layer]
    return [what_if(run, drop_heads=[head]).accuracy["val"] for head in heads]
