"""``regkit figures`` on an instructor's own notebooks. make release-check runs the chapters."""

import contextlib
import io
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from regkit.cli import main

START = "import regkit as rk; fit = rk.lm('mass ~ flipper * species', rk.load('penguins'))"
OWN = {
    "line": "rk.plot.fit(fit, interval='confidence')",
    "moved": "rk.explore.outlier_drag().set(x=240, y=2000)",
    "unmoved": "rk.explore.outlier_drag()",
    "pyplot": "import matplotlib.pyplot as plt; plt.scatter([1, 2], [3, 4], color='red');",
}


def write(path, figures, start=START):
    cells = [new_markdown_cell("Title"), new_code_cell(start)]
    for name, code in figures.items():
        words = {"figure": name, "caption": f"<b>{name}</b>", "alt": f'"{name}" in words'}
        cells.append(new_code_cell(code, metadata=words))
    nbformat.write(new_notebook(cells=cells), path)
    return path


def figures(*arguments):
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        status = main(["figures", *map(str, arguments)])
    return status, said.getvalue()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    assert figures(write(home / "mine.ipynb", OWN), "--out", home / "first")[0] == 0
    return home


def test_each_named_figure_is_written_in_each_format_and_indexed(home):
    files = contents(home / "first")
    expected = {f"mine-{name}.{kind}" for name in OWN for kind in ("svg", "pdf", "png")}
    assert set(files) == expected | {"index.html", "captions.json"}
    assert files["mine-moved.png"] != files["mine-unmoved.png"]
    page = files["index.html"].decode()
    assert all(f'href="{name}"' in page for name in expected)
    assert "&lt;b&gt;line&lt;/b&gt;" in page
    assert 'alt="&quot;line&quot; in words"' in page


def test_two_runs_give_the_same_bytes(home):
    figures(home / "mine.ipynb", "--out", home / "second")
    assert contents(home / "second") == contents(home / "first")


def test_print_has_no_colour(home):
    figures(home / "mine.ipynb", "--out", home / "grey", "--format", "png", "--style", "print")
    for name in OWN:
        pixels = np.asarray(Image.open(home / "grey" / f"mine-{name}.png").convert("RGB"))
        assert np.ptp(pixels, axis=2).max() <= 1


def test_failures_are_named_and_spoil_nothing(home, tmp_path):
    out, before = home / "first", contents(home / "first")
    write(tmp_path / "mine.ipynb", {"line": "rk.plot.index(fit)", "broken": "1 / 0"})
    write(tmp_path / "sound.ipynb", {"line": OWN["line"]})
    write(tmp_path / "escape.ipynb", {"../up": OWN["line"]})
    (tmp_path / "damaged.ipynb").write_text("not a notebook")
    status, said = figures(tmp_path, "--out", out)
    assert status == 1
    assert "mine.ipynb failed: in cell 4 (1 / 0): ZeroDivisionError" in said
    assert "escape.ipynb failed: in cell 3" in said
    assert "damaged.ipynb failed" in said
    after = contents(out)
    assert set(after) - set(before) == {f"sound-line.{kind}" for kind in ("svg", "pdf", "png")}
    assert all(after[name] == before[name] for name in before if name.startswith("mine"))
    assert b"mine-line.png" in after["index.html"]


def test_a_chapter_whose_data_cannot_be_had_is_skipped(tmp_path):
    offline = "class DataUnavailableError(Exception): pass\nraise DataUnavailableError('offline')"
    status, said = figures(write(tmp_path / "a.ipynb", OWN, offline), "--out", tmp_path / "out")
    assert status == 0
    assert "a.ipynb skipped" in said


def test_a_missing_notebook_or_someone_elses_index_stops_it_at_once(home, tmp_path):
    assert "no notebook at" in figures(tmp_path / "typo.ipynb", "--out", tmp_path)[1]
    (tmp_path / "index.html").write_text("my course page")
    assert figures(home / "mine.ipynb", "--out", tmp_path)[0] == 1
    assert contents(tmp_path) == {"index.html": b"my course page"}


def test_a_users_files_are_read_but_never_changed(tmp_path):
    (folder := tmp_path / "lecture").mkdir()
    (folder / "notes.txt").write_text("mine")
    (tmp_path / "beside.txt").write_text("near")
    code = "assert open('notes.txt').read() + open('../beside.txt').read() == 'minenear'\n"
    write(folder / "a.ipynb", {"line": f"{code}open('notes.txt', 'w').close()\n{OWN['line']}"})
    for kinds in ("png", "pdf"):
        assert figures(folder, "--out", tmp_path / "out", "--format", kinds)[0] == 0
    assert (folder / "notes.txt").read_text() == "mine"
    assert '<img src="a-line.png"' in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_two_figures_never_share_a_file(tmp_path, monkeypatch):
    (long := tmp_path / ("t" * 100)).mkdir()  # too long for a socket's name
    monkeypatch.setenv("TMPDIR", str(long))
    monkeypatch.setattr("tempfile.tempdir", None)
    (folder := tmp_path / "mine").mkdir()
    write(folder / "a.ipynb", {"b-c": OWN["line"]})
    write(folder / "a-b.ipynb", {"c": OWN["line"]})
    status, said = figures(folder, "--out", tmp_path / "out", "--format", "png")
    assert (status, "same file name" in said, "Wrote 1 figure;" in said) == (1, True, True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_run_stops_in_the_middle_of_a_cell_and_leaves_nothing(tmp_path, stop):
    started = tmp_path / "started"
    waiting = f"open({str(started)!r}, 'w').close()\nimport time\ntime.sleep(500)"
    write(tmp_path / "a.ipynb", {"line": OWN["line"], "slow": waiting})
    command = [Path(sys.executable).with_name("regkit"), "figures", "a.ipynb", "--out", "out"]
    reset = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=reset
    ) as run:
        while not started.exists() and run.poll() is None:
            time.sleep(0.1)
        run.send_signal(stop)
        said = run.communicate(timeout=120)[1]
    assert (run.returncode, "Traceback" in said) == (130, False), said
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"index.html", "captions.json"}
