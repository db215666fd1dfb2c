import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("turnkeeper.testing")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the longer forms of tests")


def pytest_collection_finish():
    # Or the collector keeps going through the modules and the list of tests.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")
