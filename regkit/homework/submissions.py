"""Finding the saved answers among whatever a course system exported. Nothing in them is run."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from regkit import limits
from regkit.errors import RegkitError
from regkit.homework.records import id_key, records_in

_ZIP = b"PK\x03\x04"
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.regkit/|\._|\.DS_Store$)|\.data$")


@dataclass(frozen=True)
class Submission:
    file: str
    student: str
    homework: str
    data: str  # its fingerprint
    answers: dict[str, Any]
    stale: list[str]  # questions whose cells were changed after they were run


def find_submissions(path: Path, problems: list[str], skip: Path) -> Iterator[Submission]:
    """Each file that holds answers. What is wrong with the others is added to ``problems``."""
    if not path.exists():
        raise RegkitError(f"There is no folder or zip of submissions at {path}.")
    files = [path] if path.is_file() else sorted(each for each in path.rglob("*") if each.is_file())
    for file in files:
        if file == path or skip.resolve() not in file.resolve().parents:
            name = file.name if file == path else file.relative_to(path).as_posix()
            yield from _in_file(name, partial(open, file, "rb"), problems, depth=0)


def _in_file(
    name: str, opened: Callable[[], IO[Any]], problems: list[str], depth: int
) -> Iterator[Submission]:
    if _CLUTTER.search(name):
        return
    try:
        with opened() as file:
            contents = file.read(limits.SUBMISSION_BYTES + 1)
            if depth == 0 and contents.startswith(_ZIP):  # a whole class's zip may be large
                yield from _in_zip(name, file, problems, depth)
                return
        if len(contents) > limits.SUBMISSION_BYTES:
            raise RegkitError(f"is over {limits.SUBMISSION_BYTES // 10**6} MB")
        if contents.startswith(_ZIP) and depth < 2:
            yield from _in_zip(name, io.BytesIO(contents), problems, depth)
        else:
            yield _read(name, contents)
    except RegkitError as fault:
        problems.append(f"{name} {fault}.")
    except Exception:  # whatever is in one file, the others must still be marked
        problems.append(f"{name} is damaged, or is not a notebook.")


def _in_zip(name: str, file: IO[bytes], problems: list[str], depth: int) -> Iterator[Submission]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if depth and len(members) > 100:
            raise RegkitError("holds over 100 files")
        for member in members:
            yield from _in_file(
                f"{name}/{member.filename}", partial(archive.open, member), problems, depth + 1
            )


def _read(name: str, contents: bytes) -> Submission:
    if not (found := records_in(json.loads(contents))):
        raise RegkitError(
            "has no saved answers: its cells were not run, or their outputs were cleared"
        )
    first = found[0]  # that of the cell with the ID, if it is there
    own = [r for r in found if "question" in r and id_key(r["student"]) == id_key(first["student"])]
    if len(own) < sum("question" in r for r in found):
        raise RegkitError("has answers under more than one ID")
    if not own:
        raise RegkitError(f"has the ID {str(first['student'])[:40]!r}, but no saved answers")
    answers = {r["question"]: r["answer"] for r in own}
    stale = [r["question"] for r in own if r["stale"]]
    return Submission(
        name, str(first["student"]), str(first["homework"]), str(own[0]["data"]), answers, stale
    )
