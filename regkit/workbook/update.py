"""Bringing a workbook folder up to date without losing anything in it.

A chapter and its exercises are one unit, and are renewed together or not at all. The folder
records what it was given, so that a student's edits can be told from our corrections.
"""

import json
import warnings
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from regkit import wording
from regkit.errors import RegkitError
from regkit.paths import bundled
from regkit.workbook.chapters import cell_id, exercises_for, text_of
from regkit.workbook.storage import HIDDEN, digest, read_record, write_record, write_whole

KEPT = "earlier-versions"
# The first release recorded nothing, so this is what it would have recorded.
FIRST_RELEASE = Path(__file__).with_name("first-release.json")

Unit = dict[str, Path]  # for each file's name in a workbook, the package's own copy


def units(notebooks: Path, data: Path) -> list[Unit]:
    """Everything that a workbook is given. In a chapter's unit, the notebook comes first."""
    chapters = [[path, exercises_for(path)] for path in sorted(notebooks.glob("*.ipynb"))]
    others = {*notebooks.glob("exercises/*.py")} - {exercises for _, exercises in chapters}
    return [
        *(
            {path.relative_to(notebooks).as_posix(): path for path in paths if path.exists()}
            for paths in [*chapters, *([path] for path in sorted(others))]
        ),
        # The chapters' lines of R read these.
        *(
            {f"data/{path.name}": path}
            for path in [*sorted(data.glob("*.csv")), data / "README.md"]
        ),
    ]


def fingerprint(path: Path) -> dict[str, Any]:
    """Enough to tell later whether a copy of this file, or any cell of it, has been changed."""
    contents = path.read_bytes()
    cells = _cells(contents) if path.suffix == ".ipynb" else []
    return {"digest": digest(contents), "cells": dict(cells)}


def _cells(notebook: bytes) -> list[tuple[str, str]]:
    """The id of each cell that holds anything, and the id that its text would give it."""
    try:
        cells = json.loads(notebook)["cells"]
        return [(c.get("id", ""), cell_id(text_of(c))) for c in cells if text_of(c).strip()]
    except (ValueError, KeyError, TypeError, AttributeError):
        return []


@dataclass
class Update:
    """One pass over a folder. With ``edited_too``, it also renews what the student has edited."""

    folder: Path
    edited_too: bool
    written: list[Path] = field(default_factory=list)
    report: list[str] = field(default_factory=list)
    out_of_date: list[str] = field(default_factory=list)

    def run(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise RegkitError(f"{self.folder} is a file. Name a folder for the chapters.")
        for unit in units(bundled("notebooks"), bundled("data")):
            new = {name: fingerprint(path) for name, path in unit.items()}
            if self._is_current(new):
                self._add(unit)
            elif self.edited_too or self._may_renew(new):
                self._renew(unit, new)
            else:
                self.out_of_date.append(next(iter(unit)))
                continue
            for name in unit:
                self._record(name, new[name])

    def _contents(self, name: str) -> bytes | None:
        path = self.folder / name
        return path.read_bytes() if path.exists() else None

    def _record_of(self, name: str) -> Path:
        return self.folder / HIDDEN / "given" / f"{name}.json"

    def _record(self, name: str, record: dict[str, Any]) -> None:
        if read_record(self._record_of(name)) != record:
            write_record(self._record_of(name), record)

    def _given(self, name: str) -> dict[str, Any]:
        """The fingerprint of the file as this folder was given it."""
        for record in (read_record(self._record_of(name)), self._first_release.get(name, {})):
            if "digest" in record and isinstance(record.get("cells"), dict):
                return record
        return {"digest": None, "cells": {}}

    @cached_property
    def _first_release(self) -> dict[str, Any]:
        return read_record(FIRST_RELEASE)

    def _is_current(self, new: dict[str, Any]) -> bool:
        """Whether each file that is there is today's edition, with or without edits."""
        for name, latest in new.items():
            contents, given = self._contents(name), self._given(name)
            if contents is None or digest(contents) == latest["digest"]:
                continue
            if given != latest:
                return False
            # A tab that was open during an update can save the old chapter over the new one.
            cells = _cells(contents) if latest["cells"] else []
            if any(own == text and own not in latest["cells"] for own, text in cells):
                return False
        return True

    def _may_renew(self, new: dict[str, Any]) -> bool:
        """Whether nothing is edited, or the chapter was deleted, or a renewal was interrupted."""
        first = next(iter(new))
        if self._contents(first) is None or self._given(first).get("renewing"):
            return True
        return not any(self._is_edited(name, latest) for name, latest in new.items())

    def _is_edited(self, name: str, latest: dict[str, Any]) -> bool:
        contents, editions = self._contents(name), [self._given(name), latest]
        if contents is None or digest(contents) in [edition["digest"] for edition in editions]:
            return False
        texts = [text for _, text in _cells(contents)]  # running a notebook is not editing it
        return not texts or texts not in [list(edition["cells"].values()) for edition in editions]

    def _add(self, unit: Unit) -> None:
        for name, original in unit.items():
            if not (self.folder / name).exists():
                self._write(name, original.read_bytes())

    def _write(self, name: str, contents: bytes) -> None:
        write_whole(self.folder / name, contents)
        self.written.append(self.folder / name)

    def _renew(self, unit: Unit, new: dict[str, Any]) -> None:
        first = next(iter(unit))
        old = {name: found for name in unit if (found := self._contents(name)) is not None}
        fresh = {name: original.read_bytes() for name, original in unit.items()}
        said = [f"Renewed {first}."]
        changed = any(
            self._given(name) != new[name] or old.get(name) != fresh[name]
            for name in list(unit)[1:]
        )
        if first in old and first.endswith(".ipynb"):
            fresh[first], told = self._carry_over(first, old[first], fresh[first], changed)
            said += told
        if any(
            digest(contents) not in (self._given(name)["digest"], new[name]["digest"])
            for name, contents in old.items()
        ):
            for name, contents in old.items():  # with its own exercises, the old chapter still runs
                write_whole(self._kept / name, contents)
            said.append(f"Your old copy is kept whole: {self._kept / next(iter(old))}")

        self._record(first, self._given(first) | {"renewing": True})
        for name in reversed(unit):
            self._write(name, fresh[name])
        self.report.append("\n  ".join(said))

    def _carry_over(
        self, name: str, old: bytes, fresh: bytes, new_exercises: bool
    ) -> tuple[bytes, list[str]]:
        """The new notebook with the student's work in it, and what there is to say about that."""
        import nbformat  # it is slow to import, and seldom needed

        from regkit.workbook.merge import merge

        new = nbformat.reads(fresh.decode(), 4)
        try:
            with warnings.catch_warnings(action="ignore"):  # about cells that have no id
                theirs = nbformat.v4.upgrade(nbformat.reads(old.decode("utf-8-sig"), 4))
            merged = merge(
                theirs.cells, new.cells, self._given(name)["cells"], outputs=not new_exercises
            )
        except Exception:
            return fresh, ["It could not be read as a notebook, so nothing was carried over."]
        changes = (
            [*merged.changes, "the checking of its exercises"] if new_exercises else merged.changes
        )
        said = [f"Changed: {wording.listing(changes, 8)}."] if changes else []
        if merged.carried:
            said.append(f"{merged.carried} Run the chapter again to have your answers checked.")
        if merged.cells == new.cells:
            return fresh, said
        new.cells = merged.cells
        return f"{nbformat.writes(new)}\n".encode(), said

    @cached_property
    def _kept(self) -> Path:
        """A new folder for this update's old copies."""
        today = f"{datetime.now():%Y-%m-%d}"
        folders = (self.folder / KEPT / (f"{today}-{k}" if k > 1 else today) for k in count(1))
        return next(folder for folder in folders if not folder.exists())
