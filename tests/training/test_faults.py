"""Each way in which a GPU fails, by injecting the error that torch raises for it."""

import weakref

import pytest
import torch

import gatviz
from gatviz.errors import DeviceError
from gatviz.training import faults
from gatviz.training.devices import choose_device, find_devices
from gatviz.training.machine import Devices
from gatviz.training.trainer import Trainer
from tests.graphs import messy_graph
from tests.training import cards as words

AT_THE_START = [
    (torch.AcceleratorError(words.NO_KERNELS), "no kernels for the card; install a build"),
    (RuntimeError(words.OLD_DRIVER), "driver is too old for this torch; update it"),
    (torch.AcceleratorError(words.BUSY), "Another program has the card"),
    (RuntimeError(words.CUBLAS_FULL), "no memory free; close the programs"),
    (torch.cuda.DeferredCudaCallError("Odd.\nMore"), r"with DeferredCudaCallError: Odd\.( |$)"),
]


def train(device, **settings):
    return gatviz.train(messy_graph(0), gatviz.preset("gat", epochs=2, **settings), device)


def test_a_card_that_works_is_tried_once_and_taken(cards):
    assert find_devices() == Devices({"cuda": "Simulated", "cpu": "CPU"}, "cuda", None)
    assert [train(name).device for name in ("auto", " CUDA ")] == ["cuda", "cuda"]
    assert cards.epochs == cards.caches_freed + 2 == 1 + 2 * 2


@pytest.mark.parametrize(("error", "cause"), AT_THE_START)
def test_auto_falls_back_and_says_why_and_a_named_card_is_refused(cards, error, cause):
    cards.errors["cuda"] = error
    with pytest.warns(UserWarning, match=cause) as warned:
        assert train("auto").device == "cpu"
    found = find_devices()
    assert (found.usable, found.auto) == ({"cpu": "CPU"}, "cpu")
    assert str(warned[0].message).endswith(found.why_cpu)
    with pytest.raises(DeviceError, match=f"cuda is not available.*{cause}.*Choose cpu"):
        train("cuda")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("is_built", "reason"), [(True, "There is no NVIDIA driver"), (False, "torch has no CUDA")]
)
def test_a_machine_without_a_card_gets_no_warning(cards, monkeypatch, is_built, reason):
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: is_built)
    cards.count, cards.errors["cuda"] = 0, RuntimeError(words.NO_DRIVER)
    assert reason in find_devices().why_cpu


def test_auto_takes_the_second_card_where_the_first_fails(cards):
    cards.count, cards.errors["cuda"] = 2, torch.AcceleratorError(words.NO_KERNELS)
    assert find_devices() == Devices({"cuda:1": "Simulated", "cpu": "CPU"}, "cuda:1", None)
    with pytest.raises(DeviceError, match="last card that torch sees is cuda:1"):
        choose_device("cuda:2")


def test_a_card_that_was_busy_gets_another_chance(cards):
    cards.errors["cuda"] = torch.AcceleratorError(words.BUSY)
    with pytest.raises(DeviceError):
        choose_device("cuda")
    cards.errors.clear()
    assert choose_device("cuda").type == "cuda"


def test_mps_needs_a_mac(cards):
    with pytest.raises(DeviceError, match="Apple silicon"):
        choose_device("mps")


@pytest.mark.parametrize("cards", ["mps"], indirect=True)
def test_mps_is_offered_but_tried_only_when_chosen(cards):
    missing = "The operator 'aten::_embedding_bag' is not currently implemented for the MPS device."
    cards.count, cards.errors["mps"] = 0, NotImplementedError(missing)
    found = find_devices()
    assert (list(found.usable), found.auto, cards.epochs) == (["cpu", "mps"], "cpu", 0)
    with pytest.raises(DeviceError, match=r"mps is not available.*_embedding_bag"):
        choose_device("mps")


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (torch.OutOfMemoryError("CUDA out of memory."), "ran out of memory. Train on the CPU"),
        (RuntimeError(words.CUBLAS_FULL), "ran out of memory. Train on the CPU"),
        (torch.AcceleratorError(words.ILLEGAL_ACCESS), "was encountered. Train on the CPU"),
        (RuntimeError("CUDA error: CUBLAS_STATUS_EXECUTION_FAILED"), "Training on cuda failed"),
    ],
)
def test_an_error_in_training_is_explained_though_freeing_the_cache_fails_too(
    cards, monkeypatch, error, message
):
    def fail_again():
        raise torch.AcceleratorError(words.ILLEGAL_ACCESS)

    choose_device("cuda")
    cards.errors["cuda"] = error
    monkeypatch.setattr(torch.cuda, "empty_cache", fail_again)
    with pytest.raises(DeviceError, match=message):
        train("cuda")


def test_the_tensors_are_gone_before_the_cache_is_freed(cards, monkeypatch):
    trainers, alive = [], []

    def overflow(trainer, see):
        trainers.append(weakref.ref(trainer))
        raise torch.OutOfMemoryError("CUDA out of memory.")

    choose_device("cuda")
    monkeypatch.setattr(Trainer, "epoch", overflow)
    monkeypatch.setattr(torch.cuda, "empty_cache", lambda: alive.append(trainers[0]()))
    with pytest.raises(DeviceError):
        train("cuda")
    assert alive == [None]


def test_a_bug_of_ours_is_not_blamed_on_the_card():
    assert faults.for_the_user(RuntimeError("shapes differ"), torch.device("cuda")) is None


def test_a_model_is_held_to_the_cards_memory_and_not_the_hosts(cards, cora):
    cards.gigabytes, config = 1, gatviz.preset("cgat", layers=8, hidden=64)
    with pytest.raises(
        gatviz.InputError, match=r"about 1\.\d GB of a GPU's.*Simulated has 1\.0 GB"
    ):
        gatviz.train(cora, config, "cuda")
    assert cards.epochs == 1  # the trial's
