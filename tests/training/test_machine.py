import os
import subprocess
import sys

import pytest

import gatviz
from gatviz import cores
from gatviz.training import cost, machine
from tests.training.memory import plain_peak_gigabytes

GB = 10**9


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/", {"memory.max": GB}, 1),
        ("0::/slurm/job", {"slurm/memory.max": GB // 2, "slurm/job/memory.max": "max"}, 0.5),
        ("5:cpu:/docker/a\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": 2 * GB}, 2),
        ("0::/mine", {"mine/memory.max": "max", "other/memory.max": GB}, 64),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, 64),
        (None, {}, 64),
    ],
)
def test_memory_is_the_least_limit_above_the_process(tmp_path, monkeypatch, own, files, expected):
    for name, limit in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{limit}\n")
    if own:
        (tmp_path / "own").write_text(f"{own}\n")
    host = machine.psutil.virtual_memory()._replace(total=64 * GB)
    monkeypatch.setattr(machine.psutil, "virtual_memory", lambda: host)
    monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "ALL_GROUPS", tmp_path)
    assert machine.gigabytes() == expected


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has it")
def test_cores_are_counted_by_affinity():
    code = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from gatviz import cores; from gatviz.model.team import TEAM;"
        "print(cores.count(), TEAM.size)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "1"]


def test_a_run_past_the_containers_memory_is_refused(cora, monkeypatch):
    monkeypatch.setattr(machine, "gigabytes", lambda: 0.5)
    with pytest.raises(gatviz.InputError, match=r"the machine has 0\.5 GB"):
        gatviz.train(cora, gatviz.preset("cgat", layers=8, hidden=64), "cpu")


@pytest.mark.parametrize(("gigabytes", "expected"), [(0.5, 1), (4, 3), (100, 16)])
def test_runs_at_once_are_bounded_by_cores_and_by_memory(monkeypatch, gigabytes, expected):
    monkeypatch.setattr(cores, "count", lambda: 16)
    monkeypatch.setattr(machine, "gigabytes", lambda: gigabytes)
    assert cost.runs_at_once(0.5) == expected


@pytest.mark.parametrize("preset", ["gat", "cgat", "cosine"])
def test_the_guess_for_a_gpu_covers_what_the_plain_path_allocates(cora, preset):
    config = gatviz.preset(preset, layers=4, hidden=64, noise=1)
    assert 1 <= cost.plain_gigabytes(cora, config) / plain_peak_gigabytes(cora, config) < 1.5
