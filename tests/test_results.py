"""`python -m benchmarks.results`, with a tiny synthetic graph in place of each real one."""

import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import results, trials
from gatviz.analysis import depth
from gatviz.data.splits import TRAIN
from gatviz.jobs.job import Job, Status
from gatviz.presets import PRESETS, preset
from gatviz.store import shipped
from gatviz.store.summaries import stored_summary
from tests.graphs import make_graph

HEADINGS = re.findall(r"^#+ .*", results.PAGE.read_text(encoding="utf-8"), re.MULTILINE)
BLANK_PAGE = "\n\n".join(f"{heading}\n\nOld text" for heading in HEADINGS) + "\n"


class CutOff(Exception):
    pass


class PoolInThisProcess:
    """Notes each task that it does, and is cut off once it has done `limit`."""

    def __init__(self, limit=None):
        self.done, self.limit = [], limit

    def submit(self, task):
        if len(self.done) == self.limit:
            raise CutOff
        job = Job(task, status=Status.RUNNING)
        job.finish(task(lambda progress: True))
        self.done.append(task.args[1:])
        return job

    def close(self):
        pass


@pytest.fixture
def graph(tmp_path, monkeypatch):
    nodes = np.arange(30)
    links = np.stack([nodes, (nodes + 3) % 30], axis=1)
    graph = make_graph(links, nodes % 3, public_splits=(TRAIN + nodes // 10)[None])
    graph = replace(graph, catalogue="citeseer")
    for module in (results, trials):
        monkeypatch.setattr(module, "load", lambda name: graph)
    for name, settings in PRESETS.items():
        monkeypatch.setitem(PRESETS, name, settings | {"epochs": 1, "hidden": 2})
    for name in ("SEEDS", "SOME_SEEDS", "FEW_SEEDS"):
        monkeypatch.setattr(results, name, 2)
    monkeypatch.setitem(results.BARE, "epochs", 2)
    monkeypatch.setattr(results, "NOISES", (0, 1))
    monkeypatch.setattr(depth, "DEPTHS", (1, 2))
    monkeypatch.setattr(results, "UNTRAINED_LAYERS", 3)
    monkeypatch.setattr(results, "GRAPHS", ("cora",))
    monkeypatch.setattr(results, "PAGE", tmp_path / "results.md")
    monkeypatch.setattr(shipped, "FILE", tmp_path / "shipped.json")
    monkeypatch.delenv("GATVIZ_TEST_DATA", raising=False)
    results.PAGE.write_text(BLANK_PAGE, encoding="utf-8")
    return graph


def test_it_resumes_from_its_notes_alone_and_runs_to_its_end(graph, home, monkeypatch):
    def run(pool, *arguments):
        monkeypatch.setattr(trials, "Pool", lambda processes: pool)
        results.main(arguments)
        return results.PAGE.read_text(encoding="utf-8")

    def evict_every_run():
        for path in home.glob("runs/*/*.gatviz"):
            path.unlink()

    with pytest.raises(CutOff):
        run(first := PoolInThisProcess(limit=20))
    assert results.PAGE.read_text(encoding="utf-8") == BLANK_PAGE
    assert not shipped.FILE.exists()
    evict_every_run()

    assert run(second := PoolInThisProcess()).count("|\n|---") == 9
    assert not set(first.done) & set(second.done)
    stored = stored_summary(graph, preset("cosine", noise=1))
    assert shipped.shipped_summary(graph, preset("cosine", noise=1)) == pytest.approx(stored, 1e-5)

    page = run(PoolInThisProcess(), "--all")
    assert page.count("|\n|---") == 12
    assert page.startswith("# Results\n\nOld text\n\n")
    assert re.findall(r"^#+ .*", page, re.MULTILINE) == HEADINGS
    assert shipped.shipped_method() in page
    assert not re.search(r"\b(nan|inf)\b", page)

    evict_every_run()
    assert run(PoolInThisProcess(limit=0)) == page


def test_only_a_lead_past_the_spread_of_the_seeds_is_bold():
    level = np.full(3, 0.5)
    assert results.lead(np.array([0.55, 0.56, 0.57]), level) == "**+6.0 ± 2.5**"
    assert results.lead(np.array([0.47, 0.48, 0.49]), level) == "−2.0 ± 2.5"
