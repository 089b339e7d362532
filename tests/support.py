"""Where the tests find their expected values."""

import io
import json
import subprocess
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "tests" / "reference"
RELEASE = "979f14d"


@cache
def from_r(topic):
    """The values that tests/reference/TOPIC.R wrote."""
    return json.loads((REFERENCE / f"{topic}.json").read_text(encoding="utf-8"))


def mixed_table():
    """The made-up table of tests/reference/common.R, with columns of every kind."""
    return pd.read_csv(REFERENCE / "mixed.csv", index_col="row", parse_dates=["day"])


def outside_data(name):
    """A file of reference data that is not ours to redistribute. See docs/testing.md."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs the reference file {name}, which is not part of this repository")
    return path


def assert_close(ours, expected, tolerance=1e-8):
    """Equal to a relative tolerance; what is zero but for rounding is judged by the rest."""
    expected = np.array(expected, dtype=float)
    floor = 1e-4 * tolerance * np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(np.array(ours, dtype=float), expected, rtol=tolerance, atol=floor)


def released(tmp_path):
    """The files of the first release, from git: its package, notebooks, exercises and data."""
    command = ["git", "archive", RELEASE, "regkit", "notebooks", "data"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs commit {RELEASE} in this clone's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    return tmp_path
