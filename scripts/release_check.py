"""The slow checks that the workbook installs and runs away from here: make release-check

They work on the last commit, in a scratch folder. Name some to run only those.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from regkit.cli.lab import START_PAGE
from scripts.browser import serve

ROOT = Path(__file__).parents[1]
FEWEST_FIGURES = 60


def run(*command: object, cwd: Path) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def new_environment(folder: Path, *requirements: object) -> Path:
    """A clean environment with these installed. Returns its folder of programs."""
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", *requirements, cwd=folder)
    return programs


def check_commands(programs: Path, folder: Path) -> str:
    with serve(folder / "lab", programs) as server:
        address = f"http://127.0.0.1:{server['port']}/api/contents/{START_PAGE}"
        with urllib.request.urlopen(f"{address}?token={server['token']}") as answer:
            assert json.load(answer)["type"] == "notebook"
    run(programs / "regkit", "figures", cwd=folder)
    figures = len(list((folder / "figures").glob("*.svg")))
    assert figures >= FEWEST_FIGURES, f"only {figures} figures"
    return f"regkit lab serves the start page, and regkit figures wrote {figures} figures"


def check_extension(programs: Path, folder: Path) -> None:
    """Binder starts plain JupyterLab, which must turn a saved explorer into its picture."""
    (workbook := folder / "plain" / "workbook").mkdir(parents=True)
    shutil.copy(ROOT / "notebooks" / START_PAGE, workbook)
    with serve(folder / "plain", programs, plain=True) as server:
        address = f"http://127.0.0.1:{server['port']}/api/contents/{START_PAGE}"
        with urllib.request.urlopen(f"{address}?token={server['token']}") as answer:
            assert b"This picture is not running" in answer.read()


def platforms(clone: Path, folder: Path) -> str:
    uv, systems = (
        new_environment(folder, "uv") / "uv",
        ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"],
    )
    for system in systems:
        for python in ("3.11", "3.13"):
            options = [
                "--python-platform",
                system,
                "--python-version",
                python,
                "--only-binary",
                ":all:",
            ]
            run(
                uv, "pip", "compile", "pyproject.toml", "-c", "constraints.txt", *options, cwd=clone
            )
    return f"the pins resolve from wheels alone for {', '.join(systems)}"


def wheel(clone: Path, folder: Path) -> str:
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=clone)
    return check_commands(new_environment(folder, *folder.glob("*.whl")), folder)


def git(clone: Path, folder: Path) -> str:
    return check_commands(new_environment(folder, f"git+{clone.as_uri()}"), folder)


def conda(clone: Path, folder: Path) -> str:
    if not shutil.which("micromamba"):
        sys.exit("The conda check needs micromamba on the PATH.")
    where = ["--yes", "--prefix", folder / "env"]
    run("micromamba", "create", *where, "--file", "environment.yml", cwd=clone)
    inside = ["micromamba", "run", "--prefix", folder / "env", "python", "-m"]
    run(*inside, "pip", "install", "nbval", "pytest-xdist", "hypothesis", cwd=clone)
    check_extension(folder / "env" / "bin", folder)
    return "the server extension is active; " + run(
        *inside, "pytest", "-n", "auto", "notebooks", cwd=clone
    ).splitlines()[-1].strip("= ")


def binder(clone: Path, folder: Path) -> str:
    programs = new_environment(folder, "jupyter-repo2docker")
    user = ["--user-id", 1000, "--user-name", "jovyan"]
    recipe = run(programs / "repo2docker", "--no-build", *user, clone, cwd=folder)
    assert "conda environment for python=3.12" in recipe
    # environment.yml installs regkit from the repository, so that must be copied in first.
    copied = re.search(r"COPY \S+ src/ \$\{REPO_DIR\}", recipe)
    assert copied and copied.start() < recipe.index('--file "environment.yml"')
    return "repo2docker picks environment.yml and Python 3.12, and copies the repository first"


def main(names: list[str]) -> None:
    for check in (wheel, git, platforms, conda, binder):
        if names and check.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            clone, folder = Path(scratch, "clone"), Path(scratch, "elsewhere")
            folder.mkdir()
            run("git", "clone", ROOT, clone, cwd=folder)
            print(f"{check.__name__}: {check(clone, folder)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
