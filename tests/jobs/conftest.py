from tests.ui.visitor import board  # noqa: F401
