"""A simulated class. Each student runs the handout's own cells, and saves what they show."""

import json
from contextlib import chdir
from unittest.mock import patch

from regkit.cli import main
from regkit.homework import student as handout
from tests.support import ROOT


def assign(folder, file, ids):
    (folder / "roster.csv").write_text("name,id\n" + "".join(f"someone,{k}\n" for k in ids))
    file = ROOT / "homework" / file
    assert (
        main(
            [
                "assign",
                str(file),
                "--roster",
                str(folder / "roster.csv"),
                "--out",
                str(folder / "handout"),
            ]
        )
        == 0
    )
    return file


def grade(folder, file, source="in"):
    return main(
        [
            "grade",
            str(file),
            str(folder / source),
            "--roster",
            str(folder / "roster.csv"),
            "--out",
            str(folder / "out"),
        ]
    )


def work(folder, student, **answers):
    """The saved notebook. An answer is code, or for a Goal the arguments of set."""
    notebook, names = json.loads(next(folder.glob("handout/*.ipynb")).read_bytes()), {}
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        code = "".join(cell["source"]).replace("student = ...", f"student = {student!r}")
        for name, answer in answers.items():
            if f'hand_in("{name}", picture' in code:
                exec(f"{code.split(', ')[1][:-1]}.set({answer})", names)
            elif f'hand_in("{name}"' in code:
                code = code.replace("answer = ...", f"answer = {answer}")
        cell["source"], shown = code, cell["outputs"]

        def display(data, raw, shown=shown):
            shown.append({"output_type": "display_data", "data": data, "metadata": {}})

        with (
            chdir(folder / "handout"),
            patch.multiple(
                handout, display=display, request=lambda code=code: {"content": {"code": code}}
            ),
        ):
            exec(code, names)
    return notebook


def hand_in(folder, name, notebook):
    (path := folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))
    return path
