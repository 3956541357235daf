from tests.screens.pages import home, ship  # noqa: F401
