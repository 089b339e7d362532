"""A file's bytes, within the limits on size."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from regkit import limits
from regkit.errors import RegkitError, suggest
from regkit.tables.choices import Choices, choose_one

ZIP = b"PK\x03\x04"
_PACKINGS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda file: gzip.GzipFile(fileobj=file),
    b"BZh9": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}


def read_bytes(source: Any) -> bytes:
    """All of a path or an open file."""
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's fails on "~$book.xlsx")
        try:
            require_size(path.stat().st_size)
            with path.open("rb") as file:
                return read_bytes(file)
        except FileNotFoundError:
            raise _no_such_file(path) from None
        except OSError as error:
            raise RegkitError(
                f"{str(path)[:200]!r} cannot be read: {error.strerror}. Give the path of a file."
            ) from None
    if not hasattr(source, "read") or getattr(source, "closed", False):
        raise RegkitError(
            f"read_table needs a path or an open file, not this {type(source).__name__}. "
            "Wrap bytes in io.BytesIO."
        )
    if isinstance(source, io.TextIOBase) and not isinstance(source, io.StringIO):
        raise RegkitError("Open the file as bytes, with open(path, 'rb'), or just give its path.")
    if isinstance(source, io.StringIO):
        source = io.BytesIO(source.getvalue().encode())
    contents = _all_of(source, "The file")
    if isinstance(source, io.IOBase) and source.seekable():
        source.seek(-len(contents), io.SEEK_CUR)  # a refusal may call for a second try
    return contents


def _all_of(file: Any, what: str) -> bytes:
    pieces, size = [], 0
    while piece := file.read(limits.FILE_BYTES + 1 - size):
        pieces.append(piece)
        require_size(size := size + len(piece), what)
    return b"".join(pieces)


def unpack(contents: bytes) -> bytes:
    """The contents without gzip, bzip2 or xz compression, which R's files usually have."""
    for signature, opener in _PACKINGS.items():
        if contents.startswith(signature):
            try:
                return _all_of(opener(io.BytesIO(contents)), "Unpacked, the file")
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                raise damaged("a compressed file", error) from None
    return contents


def unzip(contents: bytes, choices: Choices) -> tuple[bytes, Choices]:
    """The file within a zip archive. A spreadsheet is an archive too, and stays as it is."""
    if not contents.startswith(ZIP):
        return contents, choices
    try:
        archive = zipfile.ZipFile(io.BytesIO(contents))
        if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            return contents, choices
        files = [part for part in archive.infolist() if not re.search(r"(^|/)\.|/$", part.filename)]
        if not files:
            raise RegkitError("The archive holds no file. Check that it is the right one.")
        name = max(files, key=lambda part: part.file_size).filename
        if len(files) > 1:  # with just one, sheet= can only mean a sheet of that
            name = choose_one([part.filename for part in files], name, "file", choices)
            choices = replace(choices, sheet=None)
        with archive.open(name) as file:
            return _all_of(file, "Unpacked, the file"), choices
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise damaged("a spreadsheet or a zip archive", error) from None


def require_size(size: int, what: str = "The file") -> None:
    if size > limits.FILE_BYTES:
        raise RegkitError(
            f"{what} is larger than the limit of {limits.FILE_BYTES / 1e6:g} MB. "
            "Save just the rows and columns that you need."
        )


def require_shape(rows: int, columns: int) -> None:
    if rows * columns > limits.TABLE_CELLS:
        raise RegkitError(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is "
            f"{limits.TABLE_CELLS:,} cells. Save just the rows and columns that you need, "
            "and look for a stray cell far from the others."
        )


def damaged(kind: str, error: BaseException) -> RegkitError:
    return RegkitError(
        f"This looks like {kind}, but cannot be read as one ({str(error)[:120]}). It may be cut "
        "short or locked by a password. Save the table again, as CSV if you can."
    )


def _no_such_file(path: Path) -> RegkitError:
    if path.parts[0] in ("http:", "https:"):
        return RegkitError("read_table does not download. Save the file, and give its path.")
    folder = path.parent.resolve()
    nearby = sorted(file.name for file in folder.glob("*.*"))
    advice = suggest(path.name, nearby) if nearby else "Check the folder."
    return RegkitError(f"There is no file {path.name!r} in {folder}. {advice}")
