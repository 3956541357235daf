"""Who is a guest, and so capped."""

import pytest

from gatviz.jobs.board import Tab
from gatviz.store import uploads
from gatviz.ui.server import is_from_outside


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, False),
        ({"Host": "127.0.0.1:8501"}, False),
        ({"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, False),
        ({"Host": "class.example", "Origin": "https://class.example"}, True),
        ({"Host": "127.0.0.1:8501", "Origin": "https://class.example"}, True),
        ({"Host": "localhost.class.example"}, True),
        ({"Host": "localhost", "Origin": "null"}, True),
        ({"Host": "[broken"}, True),
        ({"Host": "localhost", "X-Forwarded-Proto": "https"}, True),
        ({"Host": "localhost", "Forwarded": "for=192.0.2.7"}, True),
        ({"Host": "localhost", "X-Real-IP": "192.0.2.7"}, True),
    ],
)
def test_a_session_is_from_outside_by_its_headers(headers, expected):
    assert is_from_outside(headers) == expected


def test_only_the_terminals_link_lifts_the_caps(board):
    local, outsider, host = (f"{n:016x}" for n in (901, 902, 903))
    board.greet(Tab(local, "1"))
    for visitor in (outsider, host):
        board.greet(Tab(visitor, "2", is_from_outside=True))
    uploads.admit_host(host)
    assert [board.is_guest(x) for x in (local, outsider, host)] == [False, True, False]
    board.is_shared = True
    assert [board.is_guest(x) for x in (local, outsider, host)] == [True, True, False]
