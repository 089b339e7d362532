"""Students keep the notebooks and exercises of the first release, so those must go on working."""

import re
import sys
import warnings

import nbformat
import pytest

from regkit import RegkitWarning

CHAPTERS = [
    pytest.param(f"{k:02}", marks=[pytest.mark.case_studies] * (k == 14)) for k in range(16)
]


@pytest.fixture
def notebooks(release, monkeypatch, tmp_path):
    """The released notebooks, with their own `exercises` in place of today's."""

    def imported():
        return [name for name in sys.modules if name.partition(".")[0] == "exercises"]

    for name in imported():
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.syspath_prepend(release / "notebooks")
    monkeypatch.chdir(tmp_path)
    yield release / "notebooks"
    for name in imported():
        del sys.modules[name]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_cell_runs_and_each_solution_passes(notebooks, chapter):
    names, solved = {}, 0
    with warnings.catch_warnings(action="ignore", category=RegkitWarning):
        for cell in nbformat.read(next(notebooks.glob(f"{chapter}-*.ipynb")), 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            if "exercise" in cell.metadata.get("tags", []):
                check = cell.source.splitlines()[-1]
                assert eval(check, names).verdict == "waiting", check
                exercise, scratch = eval(check.partition(".check")[0], names), dict(names)
                exec(exercise.solution().code, scratch)
                assert eval(check, scratch).verdict == "right", check
                solved += 1
    assert names["ex"].__file__.startswith(str(notebooks))
    written = (notebooks / "exercises" / f"ch{chapter}.py").read_text(encoding="utf-8")
    assert solved == len(re.findall(r"= (?:Value|Choice|Goal)\(", written))
