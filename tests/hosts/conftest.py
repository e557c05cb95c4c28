import pytest

from tests.browser import conftest

# Only one Playwright can run at a time, so each module's ends before the next starts its own.
browser = pytest.fixture(conftest.browser.__wrapped__, scope="module")
lab = pytest.fixture(conftest.lab.__wrapped__, scope="module")
page = conftest.page
