"""Settings for every test: the suite, the docstrings' examples and the notebooks."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

# The tests already run side by side, and threads within each would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A progress bar appears only on a slow machine, and nbval would take it for a changed output.
os.environ["TQDM_DISABLE"] = "1"

import nbval.kernel
import pytest
from hypothesis import settings
from jupyter_client.manager import KernelManager

import regkit
from regkit.cli.kernels import private_sockets
from regkit.tables.datasets import not_downloaded

PUBLISHED = Path(__file__).parents[1] / "shared" / "data" / "published"

# These hold no examples, and importing chapter 14's would download its data.
collect_ignore = ["notebooks/exercises"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Where the publishers' files are at hand, rk.load finds a scratch copy of them."""
    config.addinivalue_line("markers", "case_studies: loads sets that are not bundled")
    scratch = tempfile.TemporaryDirectory()
    config.add_cleanup(scratch.cleanup)
    # nbval has no option for this, and its kernels start side by side too.
    nbval.kernel.KernelManager = partial(KernelManager, **private_sockets(scratch.name))
    if PUBLISHED.is_dir():
        for file in PUBLISHED.iterdir():
            shutil.copyfile(file, Path(scratch.name, file.name))
        os.environ["REGKIT_DATA"] = scratch.name


def pytest_make_parametrize_id(val, argname):
    """A file's bytes can hold the time, and the workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    """No test downloads from a publisher, so without their files some cannot run."""
    if lacking := not_downloaded():
        reason = f"needs the publishers' files for {', '.join(lacking)}: see docs/testing.md"
        for item in items:
            if item.get_closest_marker("case_studies") or item.path.stem == "14-case-studies":
                item.add_marker(pytest.mark.skip(reason))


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


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder that holds the first release."""
    from tests.support import released

    return released(tmp_path_factory.mktemp("release"))
