"""What all tests share, and which of them are slow. pyproject.toml says what the marks mean."""

import gc
import os
import re
import sys
from pathlib import Path
from subprocess import Popen

import pytest
from hypothesis import settings
from ipywidgets.widgets import widget

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

collect_ignore = ["left_out"]
LEFT_OUT = str(Path(__file__).with_name("left_out"))
sys.path.insert(0, LEFT_OUT)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), LEFT_OUT]))

SLOW_FIXTURES = {"browser", "kernels"}
STARTS_A_KERNEL = re.compile("ipykernel_launcher|kernel_side")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    # Slow files go first, so that no worker ends alone. The browser's stay together, and share it.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


def pytest_collection_finish():
    gc.freeze()  # all that is imported stays, so the collector need not look at it again


@pytest.fixture(scope="session")
def kernels():
    """A fixture that starts kernels asks for this one, and so every test that uses it is slow."""


@pytest.fixture(autouse=True)
def only_slow_tests_start_kernels(request):
    start = Popen.__init__

    def start_no_kernel(process, args, *more, **options):
        if STARTS_A_KERNEL.search(str(args)):
            pytest.fail("This test starts a kernel, so it needs @pytest.mark.slow.")
        start(process, args, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("slow"):
            patch.setattr(Popen, "__init__", start_no_kernel)
        yield


@pytest.fixture
def open_widgets():
    """Return a function that gives the ids of all open widgets."""
    return lambda: set(widget._instances)  # the public way also encodes the state of each
