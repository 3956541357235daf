import pytest

import gatviz


@pytest.fixture
def load(tmp_path):
    """Loads files given as {name: text or bytes}."""

    def load(contents, **columns):
        for name, content in contents.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return gatviz.load(*(tmp_path / name for name in contents), **columns)

    return load
