import pytest

from tests.training.cards import Cards, forget_devices


@pytest.fixture
def cards(monkeypatch):
    yield Cards(monkeypatch)
    forget_devices()
