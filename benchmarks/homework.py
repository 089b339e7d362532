"""Marking 500 submissions. Those of the first homework all have an explorer to make again."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from benchmarks.timing import Limit
from tests.homework.classroom import assign, grade, hand_in, work

ANSWERS = {
    "slope.py": {"by_hand": "height=data.mass.mean()", "slope": "50", "report": "'Heavier.'"},
    "diagnosis.py": {"noise": "1", "fault": "'a'", "mended": "rk.lm('y ~ log(x)', data)"},
}


def run() -> Iterator[Limit]:
    for name, answers in ANSWERS.items():
        quiet = StringIO()
        with (
            tempfile.TemporaryDirectory() as scratch,
            redirect_stdout(quiet),
            redirect_stderr(quiet),
        ):
            folder, students = Path(scratch), [f"{k:05}" for k in range(500)]
            file = assign(folder, name, students)
            for student in students:
                hand_in(folder, f"{student}.ipynb", work(folder, student, **answers))
            start = time.perf_counter()
            assert grade(folder, file) == 0
            seconds = time.perf_counter() - start
        yield Limit(f"`regkit grade`: 500 submissions of `{name}`", seconds, 60, "s")
