"""Training away from the CPU. The tests marked gpu need only the core's own packages."""

from functools import partial

import numpy as np
import pytest
import torch

import gatviz
from gatviz.jobs.check import check
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import train_in_foreground
from gatviz.presets import PRESETS
from gatviz.store.work import Request
from gatviz.training.trainer import Trainer
from tests.graphs import make_graph, messy_graph

META = torch.device("meta")
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("negatives", ["uniform", "importance"])
def test_an_epoch_never_reads_a_value_back(cora, preset, negatives):
    """Meta tensors hold no values, so .item(), a mask index or a copy to the host would raise."""
    trainer = Trainer(cora, gatviz.preset(preset, negatives=negatives, noise=2), META)
    measures = trainer.epoch()
    assert {value.device for value in measures.values()} == {META}
    assert all(weight.grad.device == META for weight in trainer.network.parameters())
    with pytest.raises(RuntimeError):
        measures["loss"].item()


def test_nor_does_sampling_at_a_hub_with_dense_features():
    graph = make_graph([(n, hub) for n in range(200) for hub in range(5)], np.arange(200) % 2)
    assert Trainer(graph, gatviz.preset("cgat"), META).epoch()["class_loss"].device == META


def test_out_of_memory_on_the_cpu_says_so(monkeypatch):
    monkeypatch.setattr(Trainer, "epoch", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(gatviz.InputError, match="cpu device ran out of memory"):
        gatviz.train(messy_graph(0), gatviz.Config(), device="cpu")


@pytest.mark.gpu
@needs_cuda
def test_a_card_passes_the_check():
    assert check("cuda").problems == []


@pytest.mark.gpu
@needs_cuda
@pytest.mark.parametrize("preset", PRESETS)
def test_the_sidebars_job_trains_on_cuda_as_well_as_on_the_cpu(cora, preset):
    worker, config = Pool(), gatviz.preset(preset)
    job = worker.submit(partial(train_in_foreground, Request("cora", config), "auto"))
    run = gatviz.load_run(job.wait())
    worker.close()
    assert run.device == "cuda"
    on_cpu = gatviz.train(cora, config, device="cpu")
    assert run.accuracy["val"] == pytest.approx(on_cpu.accuracy["val"], abs=0.06)
    assert (gatviz.what_if(run).trace.predicted == run.trace.predicted).mean() > 0.99


@pytest.mark.gpu
@needs_cuda
def test_a_cuda_epoch_never_waits_for_the_card(cora):
    trainer = Trainer(cora, gatviz.preset("cgat", negatives="importance"), torch.device("cuda"))
    trainer.epoch()
    torch.cuda.set_sync_debug_mode("error")
    try:
        loss = trainer.epoch()["loss"]
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert loss.isfinite()
