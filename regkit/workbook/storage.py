"""The files that regkit keeps for itself, in a hidden folder beside the notebooks."""

import json
import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any

HIDDEN = ".regkit"
VERSION = 1  # of every record in that folder


def digest(contents: bytes | str) -> str:
    return sha256(contents.encode() if isinstance(contents, str) else contents).hexdigest()[:16]


def write_whole(path: Path, contents: bytes) -> None:
    """Whenever this is interrupted, the file has all of its old contents or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{token_hex(4)}.partial")
    try:
        with partial.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": VERSION} | record, default=_plain).encode())


def read_record(path: Path) -> dict[str, Any]:
    """A record, or an empty one if it is missing, damaged, or of a later version."""
    try:
        record = json.loads(path.read_bytes())
        return record if record.pop("version") == VERSION else {}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.tolist() if hasattr(value, "tolist") else str(value)
