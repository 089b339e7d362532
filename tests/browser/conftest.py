import pytest

from scripts.browser import CHROMIUM, open_lab


@pytest.fixture(scope="module")  # a workbook remembers what earlier tests did in it
def lab():
    if CHROMIUM is None:
        pytest.skip("needs chromium on the PATH")
    with open_lab() as lab:
        yield lab
