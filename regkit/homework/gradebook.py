"""The two spreadsheets. Whatever an instructor types into them survives grading again."""

import csv
import io
from pathlib import Path
from typing import Any

import pandas as pd

from regkit.errors import RegkitError
from regkit.homework.definition import read_sheet
from regkit.homework.records import id_key
from regkit.workbook.storage import HIDDEN, read_record, write_record, write_whole

Marks = dict[str, float | None]  # by "student/question", which no spreadsheet takes for a number


class Gradebook:
    def __init__(self, folder: Path, students: list[str], points: dict[str, float]) -> None:
        self.students, self.points = students, points
        self.grades, self.written = folder / "grades.csv", folder / "written.csv"
        self._record = folder / HIDDEN / "marks.json"
        before = read_record(self._record)
        self.entered: Marks = before.get("entered", {})
        for sheet, found in [
            (self.grades, self._read_grades()),
            (self.written, self._read_written()),
        ]:
            for key, text in found.items():
                if (mark := self._number(text, key, sheet)) != before.get("shown", {}).get(key):
                    self.entered[key] = mark

    def final(self, key: str, automatic: float | None) -> float | None:
        """Clearing a mark that was typed in brings back the automatic one."""
        return automatic if self.entered.get(key) is None else self.entered[key]

    def write(self, marks: Marks, texts: dict[str, str]) -> None:
        rows: list[list[Any]] = [["id", *self.points, "total"]]
        for student in self.students:
            own = [marks[f"{student}/{name}"] for name in self.points]
            given = [mark for mark in own if mark is not None]
            rows.append([_as_text(student), *map(as_mark, [*own, sum(given) if given else None])])
        to_mark = [["key", "mark", "out_of", "answer"]]
        for key in sorted(texts, key=lambda key: key.rpartition("/")[2]):
            out_of = self.points[key.rpartition("/")[2]]
            to_mark.append(
                [_as_text(key), as_mark(marks[key]), as_mark(out_of), _as_text(texts[key])]
            )
        # What was typed is safe first, and is known as such even if a sheet then cannot be written.
        shown = read_record(self._record).get("shown", {})
        write_record(self._record, {"entered": self.entered, "shown": shown})
        for path, table in [(self.grades, rows), *([(self.written, to_mark)] if texts else [])]:
            csv.writer(text := io.StringIO()).writerows(table)
            write_whole(
                path, text.getvalue().encode("utf-8-sig" if path == self.written else "utf-8")
            )
        if not texts:
            self.written.unlink(missing_ok=True)
        write_record(self._record, {"entered": self.entered, "shown": marks})

    def _read_grades(self) -> dict[str, Any]:
        if not self.grades.exists():
            return {}
        table = _as_typed(self.grades, "id")
        if extra := [name for name in table if name not in ("id", "total", *self.points)]:
            raise RegkitError(
                f"{self.grades} has a column {extra[0]!r}, which grading again would lose. Move "
                "that file, or choose another --out."
            )
        # A spreadsheet may have taken the zeros off the front of an ID.
        known = {id_key(s).lstrip("0"): s for s in self.students} | {
            id_key(_as_text(s)): s for s in self.students
        }
        names = [name for name in self.points if name in table]
        return {
            f"{known.get(id_key(row['id']), row['id'])}/{name}": row[name]
            for row in table.to_dict("records")
            for name in names
        }

    def _read_written(self) -> dict[str, Any]:
        if not self.written.exists():
            return {}
        table = _as_typed(self.written, "key")
        if list(table) != ["key", "mark", "out_of", "answer"]:
            raise RegkitError(f"{self.written} must keep its four columns, and have no others.")
        return dict(zip(table["key"].str.removeprefix("'"), table["mark"], strict=True))

    def _number(self, text: Any, key: str, sheet: Path) -> float | None:
        if pd.isna(text):
            return None
        mark = float(pd.to_numeric(text.replace(",", "."), errors="coerce"))
        if not 0 <= mark <= (most := self.points.get(key.rpartition("/")[2], mark)):
            raise RegkitError(
                f"In {sheet}, the mark for {key} is {text!r}. Give one from 0 to {most:g}."
            )
        return mark


def _as_typed(path: Path, key: str) -> pd.DataFrame:
    columns = read_sheet(path, key, header=0).columns
    return read_sheet(path, key, header=0, text=list(columns))


def as_mark(mark: float | None) -> str:
    return "" if mark is None else f"{mark:.12g}"


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
