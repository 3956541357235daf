from tests.screens.pages import home  # noqa: F401
