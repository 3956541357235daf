import pytest

from tests.training.cards import Cards, forget_devices
from tests.training.simulated import simulated


@pytest.fixture(params=["cuda", "mps"])
def card(request):
    forget_devices()
    with simulated(request.param) as card:
        yield card
    forget_devices()


@pytest.fixture
def cards(request, monkeypatch):
    forget_devices()
    with simulated(getattr(request, "param", "cuda")):
        yield Cards(monkeypatch)
        monkeypatch.undo()  # its patches lie over the simulation's
    forget_devices()
