"""Settings for every test: the suite, the docstrings' examples and the notebooks."""

import os

# The tests already run side by side, and threads within each would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

import regkit

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _examples_know_rk(doctest_namespace):
    doctest_namespace["rk"] = regkit


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A user's machine may lack a browser or the reference data. CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr}"
    return report
