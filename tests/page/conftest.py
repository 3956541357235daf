import pytest

from scripts import driver
from tests.browser.conftest import browser  # noqa: F401
from tests.page.bench import Bench


@pytest.fixture
def bench(browser):  # noqa: F811
    page, faults = driver.new_page(browser), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.set_default_timeout(30_000)
    yield Bench(page)
    page.close()
    assert not faults
