"""Every figure of the course, in three formats."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Limit


def run() -> Iterator[Limit]:
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        regkit = Path(sys.executable).with_name("regkit")
        subprocess.run([regkit, "figures"], cwd=scratch, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        made = len(list(Path(scratch, "figures").glob("*.svg")))
    yield Limit(f"`regkit figures`: {made} figures in three formats", seconds, 90, "s")
