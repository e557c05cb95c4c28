import pytest

from tests.browser import conftest

from . import site_fixtures

# Only one Playwright can run at a time, so each module's ends before the next starts its own.
browser = pytest.fixture(conftest.browser.__wrapped__, scope="module")
lab = pytest.fixture(conftest.lab.__wrapped__, scope="module")
page = conftest.page

# A site takes a while to build, so all the tests in a process share one, and none changes it.
pyodide, course = site_fixtures.pyodide, site_fixtures.course
site, origin = site_fixtures.site, site_fixtures.origin
