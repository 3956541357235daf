import os
import shutil

import pytest

from scripts import driver
from tests.browser.conftest import browser  # noqa: F401
from tests.page.bench import Bench, NodeBench


@pytest.fixture
def node():
    if shutil.which("node") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no node on the PATH")
    bench = NodeBench()
    with bench.process:
        yield bench


@pytest.fixture
def bench(browser):  # noqa: F811
    page, faults = driver.new_page(browser), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.set_default_timeout(30_000)
    yield Bench(page)
    page.close()
    assert not faults
