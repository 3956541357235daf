from tests.screens.pages import home, ship  # noqa: F401
from tests.ui.visitor import board  # noqa: F401
