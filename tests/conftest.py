import gc
import os
from pathlib import Path

import pytest

import gatviz


def pytest_configure():
    """Or torch's idle threads would spin on the cores that the other test process needs."""
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all of torch, pandas and Streamlit


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.parent.name
        if folder in ("browser", "ui"):  # these share a server, or its trained runs
            item.add_marker(pytest.mark.xdist_group(folder))
        if folder in ("browser", "page") and item.path.name != "test_walk.py":
            item.add_marker(pytest.mark.long)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own store."""
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real_data():
    if "GATVIZ_TEST_DATA" not in os.environ:
        pytest.skip("GATVIZ_TEST_DATA does not name a folder of real graphs")
    return Path(os.environ["GATVIZ_TEST_DATA"])


@pytest.fixture(scope="session")
def cora():
    return gatviz.load("cora")


@pytest.fixture(scope="session")
def cgat_run(cora):
    return gatviz.train(cora, gatviz.preset("cgat", epochs=30), device="cpu")


@pytest.fixture(scope="session")
def gat_run(cora):
    return gatviz.train(cora, gatviz.preset("gat", epochs=30), device="cpu")
