from urllib.parse import parse_qs, urlencode

import pytest

import gatviz
from gatviz.ui import url
from gatviz.ui.lessons.numbers import NUMBERS
from gatviz.ui.lessons.plan import read_lesson
from tests.compatibility.conftest import FACTS, RELEASE

VIEWS = {
    "attention": "weights arithmetic heads influence seeds replay overall what-if",
    "top-k": "kept every-k margins ranking",
    "depth": "repeated-attention inside-the-network cost-of-depth",
    "compare": "side-by-side difference errors training ladder",
}


@pytest.mark.parametrize("name", FACTS["presets"])
def test_a_link_that_the_app_wrote_names_the_same_run_and_place(name):
    settings = urlencode({key: str(x).lower() for key, x in FACTS["presets"][name].items()})
    address = url.read(parse_qs(f"node=7&node=3&layer=1&head=2&k=none&data=citeseer&{settings}"))
    assert address == url.Address(
        "citeseer", gatviz.preset(name), url.Focus(["7", "3"], 1, 2, None), []
    )


@pytest.mark.parametrize("page", VIEWS)
def test_every_view_opens(page):
    for view in VIEWS[page].split():
        assert url.read({"view": [view]}).focus.view == view and view in url.VIEWS[page]


def test_a_teachers_lesson_reads():
    first, second = read_lesson(RELEASE / "lesson.toml").steps
    assert (first.after.page, first.after.focus.k, second.after.page) == ("top-k", 1, "depth")
    assert NUMBERS.keys() >= set(FACTS["lesson_numbers"])
