"""`gatviz check` passes a device that is right, and no other."""

import json
from types import SimpleNamespace

import pytest
import torch

import gatviz
from gatviz.cli import main
from gatviz.model import plain
from gatviz.training import verify
from tests.training.cards import NO_KERNELS


def findings(capsys, *words):
    status = main(["check", "--json", *words])
    return status, json.loads(capsys.readouterr().out)


def test_the_cpu_passes(capsys, home):
    assert main(["check", "--device", "cpu"]) == 0
    printed = capsys.readouterr().out
    for fact in (gatviz.__version__, torch.__version__, str(home), "cpu (CPU)", " ms", "passed"):
        assert fact in printed


@pytest.fixture
def quick(monkeypatch):
    some = verify.cases()[:2]
    monkeypatch.setattr(verify, "cases", lambda: some)
    monkeypatch.setattr(verify, "trial", lambda device: verify.Trial(0.8, 0.01))


def wrong_weights(scores, edges, among):
    return plain.softmax(1.1 * scores, edges, among)


def wrong_gradients(scores, edges, among):
    return plain.softmax(scores + 0.1 * (scores - scores.detach()), edges, among)


def no_numbers(scores, edges, among):
    return plain.softmax(scores * torch.nan, edges, among)


def test_a_card_that_is_right_passes(cards, quick, capsys):
    status, found = findings(capsys)
    assert (status, found["device"], found["why_cpu"], found["problems"]) == (0, "cuda", None, [])
    assert found["weight_difference"] < 1e-5 > found["gradient_difference"]


@pytest.mark.parametrize("softmax", [wrong_weights, wrong_gradients, no_numbers])
def test_a_card_that_computes_wrongly_fails(cards, quick, capsys, softmax):
    assert findings(capsys)[0] == 0
    cards.ops = SimpleNamespace(**vars(plain) | {"softmax": softmax})
    status, found = findings(capsys)
    assert status == 2 and "differ from the CPU's" in found["problems"][0]
    if softmax is wrong_gradients:
        assert found["weight_difference"] < verify.TOLERANCE < found["gradient_difference"]


def test_a_card_that_does_not_learn_fails(cards, quick, capsys, monkeypatch):
    monkeypatch.setattr(verify, "trial", lambda device: verify.Trial(0.3, 0.01))
    assert findings(capsys)[1]["problems"] == ["Training on cuda stayed under 70%."]


@pytest.mark.filterwarnings("ignore:gatviz is using the CPU")
def test_a_card_that_cannot_start_still_gives_the_versions(cards, quick, capsys):
    cards.errors["cuda"] = torch.AcceleratorError(NO_KERNELS)
    status, found = findings(capsys, "--device", "cuda")
    assert (status, found["versions"]["torch"], found["device"]) == (2, torch.__version__, None)
    assert "no kernels" in found["problems"][0]
    status, found = findings(capsys)
    assert (status, found["device"]) == (0, "cpu") and "no kernels" in found["why_cpu"]


def test_a_store_that_cannot_be_written_fails(quick, capsys, home):
    home.write_text("a file, where a folder should be")
    status, found = findings(capsys, "--device", "cpu")
    assert status == 2 and "Nothing can be stored" in found["problems"][0]
