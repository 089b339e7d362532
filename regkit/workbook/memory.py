"""Where an explorer keeps what a student did with it. Losing a record only starts it afresh."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from regkit.workbook.storage import HIDDEN, digest, read_record, write_record

_DELAY = 0.1  # seconds. A drag makes many frames, and none of them should wait for the disk.
_unwritten: dict[Path, dict[str, Any]] = {}
_writing, _flush_due = Lock(), Lock()


@dataclass(frozen=True)
class Memory:
    """One record that belongs to a notebook."""

    notebook: Path
    key: str

    @property
    def path(self) -> Path:
        return self.notebook.parent / HIDDEN / "memory" / self.notebook.name / f"{self.key}.json"

    def read(self) -> dict[str, Any]:
        """The latest record that fits the key, in which * stands for anything.

        A notebook that was renamed or copied finds its records under the earlier name.
        """

        def preference(path: Path) -> tuple[bool, float]:
            return path.parent == self.path.parent, path.stat().st_mtime

        _flush()
        with suppress(OSError):
            found = self.path.parents[1].glob(f"*/{self.path.name}")
            return read_record(max(found, key=preference, default=self.path))
        return {}

    def write(self, record: dict[str, Any]) -> None:
        _unwritten[self.path] = record
        if _flush_due.acquire(blocking=False):
            Timer(_DELAY, _flush_late).start()


def cell_key(cell_id: str, code: str, place: int) -> str:
    """How the key begins for the first, second or later explorer that a cell's code makes."""
    return f"{digest(cell_id + code.strip())}-{place}-"


def _flush_late() -> None:
    _flush_due.release()
    _flush()


def _flush() -> None:
    with _writing:
        for path in list(_unwritten):
            with suppress(OSError):
                write_record(path, _unwritten.pop(path))
