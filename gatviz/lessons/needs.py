"""The runs that `gatviz prepare` trains ahead of a class."""

from gatviz.lessons.plan import lesson_files, read_lesson
from gatviz.screens import models
from gatviz.screens.training.examples import EXAMPLES
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.store.work import Request

# By the model's name and the noise.
USUAL_RUNS = {
    (name, noise): datasets.request_for("cora", model, noise=noise)
    for name, model in (("C-GAT", "cgat"), ("GAT", "gat"))
    for noise in (0, 1)
}


def needed() -> list[Request]:
    """Return the usual runs, Training's examples, the five of Models, and those of the lessons."""
    steps = [step for path in lesson_files().values() for step in read_lesson(path).steps]
    requests = (request for step in steps for request in step.requests)
    examples = (run for run, _ in EXAMPLES.values())
    five = models.SCREEN.runs(State())
    return list(dict.fromkeys([*USUAL_RUNS.values(), *examples, *five, *requests]))
