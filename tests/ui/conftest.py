import pytest
import streamlit as st

from gatviz.ui.library import library
from gatviz.ui.session import COMPANION, DEFAULT


@pytest.fixture(scope="package")
def shared_home(tmp_path_factory):
    """One store and one pair of workers for all these tests, with the first two runs trained."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GATVIZ_HOME", str(folder))
        library().devices.wait()
        for request in (DEFAULT, COMPANION):
            library().train(request, "cpu", "tests").wait()
        yield folder
        st.cache_resource.clear()


@pytest.fixture(autouse=True)
def home(shared_home):
    yield shared_home
    for job in library().workshop.unfinished():
        job.stop()
