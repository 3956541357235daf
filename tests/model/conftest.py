import pytest

from gatviz.model import fused, plain


@pytest.fixture(params=[plain, fused], ids=["plain", "fused"])
def ops(request):
    return request.param
