import ipywidgets
import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def open_widgets():
    """Return a function that gives the ids of all open widgets."""
    return lambda: set(ipywidgets.Widget.get_manager_state()["state"])
