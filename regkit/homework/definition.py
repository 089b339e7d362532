"""An instructor's two inputs: the homework's file, and the roster."""

import runpy
import traceback
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from inspect import getdoc
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import exercise
from regkit.errors import RegkitError
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Goal
from regkit.homework.records import id_key
from regkit.tables.choices import AmbiguousFileError
from regkit.tables.read_table import read_quietly

Questions = dict[str, Exercise]


@dataclass(frozen=True)
class Definition:
    path: Path
    title: str
    introduction: str
    seed: str
    make: Callable[[np.random.Generator], Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.is_file():
            raise RegkitError(f"There is no homework file at {path}.")
        names = _regkit_names() | {name: getattr(exercise, name) for name in exercise.__all__}
        names = _run(path, "", lambda: runpy.run_path(str(path), names))
        if not callable(make := names.get("homework")):
            raise RegkitError(f"{path} needs a function `homework(rng)`: see docs/homework.md.")
        title, _, introduction = (getdoc(make) or path.stem).partition("\n")
        return cls(path, title, introduction.strip(), str(names.get("SEED", "")), make)

    def for_student(self, student: str) -> tuple[pd.DataFrame, Questions]:
        """The same for the same ID, whoever else is on the roster."""
        seed = int(sha256(f"{self.seed} {id_key(student)}".encode()).hexdigest(), 16)
        made = _run(self.path, f" for {student}", lambda: self.make(np.random.default_rng(seed)))
        match made:
            case (pd.DataFrame() as data, Mapping() as questions) if questions:
                for name, question in questions.items():
                    _require_question(name, question)
                return data, dict(questions)
        raise RegkitError("homework(rng) must return a DataFrame and a dict of named exercises.")


def make_explorer(question: Goal, data: pd.DataFrame) -> Any:
    """A Goal's picture, from the instructor's code. It is only read, and never shown."""
    try:
        explorer = eval(question.explorer, _regkit_names() | {"data": data})
        explorer.close()
    except Exception as error:
        raise RegkitError(
            f"explorer={question.explorer!r} makes no picture: {type(error).__name__}: {error}"
        ) from None
    return explorer


def _regkit_names() -> dict[str, Any]:
    """What a homework, and the code that makes a Goal's explorer, may take for granted."""
    exec("import numpy as np\nimport pandas as pd\nimport regkit as rk", names := {})  # type: ignore[var-annotated]
    return names


def _run(path: Path, whose: str, work: Callable[[], Any]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return work()
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        place = f" at line {lines[-1]}" if lines else ""
        raise RegkitError(f"{path} failed{whose}{place}: {type(error).__name__}: {error}") from None


def _require_question(name: Any, question: Any) -> None:
    if not isinstance(name, str) or not name.isidentifier() or name in ("id", "total"):
        raise RegkitError(f"{name!r} cannot name a question. Use a word such as 'slope'.")
    if not isinstance(question, Exercise) or not question.prompt or not question.points > 0:
        raise RegkitError(
            f"Question {name!r} must be an exercise, with a prompt= and points above 0."
        )
    if isinstance(question, Goal) and not question.explorer:
        raise RegkitError(
            f"The Goal {name!r} needs explorer=, the code that makes its picture from `data`, "
            "such as \"rk.explore.line_by_hand(rk.lm('y ~ x', data))\"."
        )


def read_sheet(path: Path, key: str, **options: Any) -> pd.DataFrame:
    """A table whose ``key`` column is text. How the others are read does not matter."""
    try:
        return read_quietly(path, **{"text": [key], "totals": "keep"} | options)
    except AmbiguousFileError as doubt:
        return read_sheet(
            path, key, **options, **{doubt.argument: next(iter(doubt.options.values()))}
        )


def read_roster(path: Path) -> list[str]:
    columns = read_sheet(path, "id", text=[]).columns
    if not (key := next((name for name in columns if name.casefold() == "id"), None)):
        raise RegkitError(f"The roster needs a column named id. {path} has {list(columns)}.")
    ids = read_sheet(path, key, file_rows=True)[key]
    if ids.isna().any():
        raise RegkitError(
            f"Row {ids.index[ids.isna()][0]} of {path} has no id. Add it, or delete the row."
        )
    if (repeated := ids.map(id_key).duplicated()).any():
        raise RegkitError(f"The id {ids[repeated].iloc[0]!r} is in {path} twice. Keep one.")
    return ids.tolist()
