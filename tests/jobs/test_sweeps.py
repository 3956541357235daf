import json
import threading
import time
from dataclasses import replace

import pandas as pd
import psutil
import pytest

import gatviz
from gatviz import cores
from gatviz.analysis import depth, studies
from gatviz.cli import main
from gatviz.config import differences
from gatviz.jobs import sweeps
from gatviz.presets import Presets
from gatviz.store import runs as store
from gatviz.training import machine
from tests.graphs import messy_graph

GRAPH, SMALL = messy_graph(1), gatviz.preset("cgat", epochs=5, heads=2, hidden=4)


def test_a_sweep_keeps_its_order_survives_a_failure_and_resumes(monkeypatch):
    diverging = replace(SMALL, optimizer="sgd", lr=1e6, epochs=50)
    configs = [replace(SMALL, layers=3), diverging, SMALL, replace(SMALL, layers=3)]
    table = gatviz.sweep(GRAPH, configs, device="cpu", workers=1)
    assert list(table["layers"]) == [3, 2, 2, 3]
    assert list(table["error"].notna()) == [False, True, False, False]
    assert "diverged" in table["error"][1]
    assert table["val_accuracy"][2] == gatviz.train(GRAPH, SMALL, "cpu").accuracy["val"]
    assert 1 <= table["effective_rank"][2] <= 8

    monkeypatch.setattr(sweeps, "Pool", None)  # nothing is left to train
    assert gatviz.sweep(GRAPH, [SMALL])["effective_rank"][0] == table["effective_rank"][2]


def test_a_sweep_starts_no_more_processes_than_the_memory_holds(monkeypatch):
    def pool(processes):
        raise RuntimeError(f"{processes} processes")

    monkeypatch.setattr(cores, "count", lambda: 64)
    monkeypatch.setattr(machine, "gigabytes", lambda: 2)
    monkeypatch.setattr(sweeps, "Pool", pool)
    with pytest.raises(RuntimeError, match=r"^3 processes"):
        gatviz.sweep(GRAPH, [replace(SMALL, seed=seed) for seed in range(9)], device="cpu")


def test_the_command_trains_every_combination(capsys):
    words = "sweep --data blackboard --preset gat,cgat --layers 1,2 --epochs 3 --workers 1 --json"
    assert main(words.split()) == 0
    rows = [(x["preset"], x["layers"], x["top_k"]) for x in json.loads(capsys.readouterr().out)]
    assert rows == [("gat", 1, None), ("gat", 2, None), ("cgat", 1, 4), ("cgat", 2, 4)]


@pytest.mark.long
def test_a_cluster_that_loses_a_worker_gives_the_local_results(home, monkeypatch):
    import distributed

    configs = [replace(SMALL, seed=seed, epochs=150) for seed in range(8)]
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        left_at_the_kill = []

        def kill_a_busy_worker():
            for _ in range(20_000):
                workers = list(cluster.scheduler.workers.values())
                busy = [worker.name for worker in workers if worker.processing]
                if busy and (done := len(store.configs_for(GRAPH))):
                    psutil.Process(cluster.workers[busy[0]].pid).kill()
                    return left_at_the_kill.append(len(configs) - done)
                time.sleep(0.01)
            return None

        (killer := threading.Thread(target=kill_a_busy_worker, daemon=True)).start()
        remote = gatviz.sweep(GRAPH, configs, device="cpu", scheduler=cluster.scheduler_address)
        killer.join(5)
    assert left_at_the_kill[0] > 0
    monkeypatch.setenv("GATVIZ_HOME", str(home / "another"))
    pd.testing.assert_frame_equal(remote, gatviz.sweep(GRAPH, configs, device="cpu"), rtol=1e-3)


def test_a_point_of_the_depth_sweep_leads_back_to_the_same_sweep():
    sweep = depth.depth_sweep(Presets(), gatviz.preset("cgat"), 0, 2, depth.MODELS)
    assert len({config for _, config in sweep}) == 9 * 6 * 2
    assert all(depth.depth_sweep(Presets(), x, 0, 2, depth.MODELS) == sweep for _, x in sweep)


@pytest.mark.parametrize(
    ("rung", "setting"),
    [("Graph loss", "graph_weight"), ("Class loss", "class_weight"), ("Top-K", "top_k")],
)
def test_a_rung_of_the_ladder_adds_one_part(rung, setting):
    bare = Presets().config("cgat", top_k=None, graph_weight=0, class_weight=0)
    assert differences(
        studies.ablation_models(Presets(), gatviz.preset("gat"))[f"{rung} only"], bare
    ) == [setting]
