"""What each head is worth to a trained network."""

from gatviz.analysis.edits import what_if
from gatviz.runs.run import Run


def accuracy_without_each_head(run: Run) -> dict[tuple[int, int], float]:
    """Validation accuracy by (layer, head), counted from 1, with that head dropped too."""
    run.require_classes()
    return {head: what_if(run, drop_heads=[head]).accuracy["val"] for head in run.trace.heads}
