"""A copy of a notebook's folder to run it in, so that nothing it writes replaces a user's file."""

import shutil
from contextlib import suppress
from pathlib import Path

from regkit.errors import RegkitError

_MOST_BYTES = 1_000_000_000


def scratch_copy(folder: Path, scratch: Path, skip: Path) -> Path:
    """The copy. Links stand for what is around the folder, so that ``../data.csv`` can be read."""
    folder, size, ours = folder.resolve(), 0, (skip.resolve(), scratch.resolve())
    copy = scratch.joinpath(*folder.parts[1:])

    def unwanted(parent: str, names: list[str]) -> list[str]:
        nonlocal size
        paths = [Path(parent, name) for name in names]
        left = [path for path in paths if _is_clutter(path) or path in ours]
        size += sum(path.stat().st_size for path in paths if path not in left)
        if size > _MOST_BYTES:
            raise RegkitError(
                f"It runs in a copy of its folder, but {folder} holds over 1 GB. Move it, with the "
                "files that it reads, to a folder of its own."
            )
        return [path.name for path in left]

    shutil.copytree(folder, copy, ignore=unwanted, dirs_exist_ok=True)
    for real, stand_in in zip(folder.parents, copy.parents, strict=False):
        with suppress(OSError):  # Windows may allow no links
            for path in (path for path in real.iterdir() if not (stand_in / path.name).exists()):
                (stand_in / path.name).symlink_to(path)
    return copy


def _is_clutter(path: Path) -> bool:
    if not path.is_dir():
        return not path.is_file()
    return (
        path.name.startswith(".")
        or (path / "pyvenv.cfg").exists()
        or path.resolve() in path.parents
    )
