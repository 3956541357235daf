import pytest

from gatviz.model import plain


@pytest.fixture(params=[plain], ids=["plain"])
def ops(request):
    return request.param
