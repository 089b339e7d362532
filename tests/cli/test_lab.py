import os
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest

from regkit.cli import main
from regkit.cli.lab import START_PAGE, copy_workbook
from tests.support import ROOT


def test_work_is_left_alone_and_a_deleted_one_comes_back(tmp_path):
    copy_workbook(tmp_path)
    (tmp_path / START_PAGE).write_text("my work")
    (tmp_path / "07-influence.ipynb").unlink()
    assert copy_workbook(tmp_path) == [tmp_path / "07-influence.ipynb"]
    assert (tmp_path / START_PAGE).read_text() == "my work"


def test_a_file_in_the_folders_place_is_named(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert main(["lab", str(tmp_path / "notes")]) == 1
    assert "notes is a file" in capsys.readouterr().err


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.split() == ["regkit", version("regression-workbook")]


def test_a_wheel_carries_the_chapters_and_the_data(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not any("__pycache__" in name or "/source/" in name for name in wheel.namelist())
        assert any(name.endswith("config.d/regkit.json") for name in wheel.namelist())
        wheel.extractall(tmp_path / "site")
    script = (
        "import os, pathlib, regkit, regkit.cli.lab as lab; assert 'site' in regkit.__file__;"
        "lab.copy_workbook(pathlib.Path('mine')); os.chdir('mine');"
        "import exercises.ch07; regkit.explore.outlier_drag()"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    copied, chapters = (f.glob("*.ipynb") for f in (tmp_path / "mine", ROOT / "notebooks"))
    assert {path.name for path in copied} == {path.name for path in chapters}
