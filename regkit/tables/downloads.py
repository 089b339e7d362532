"""Files that are not ours to pass on: fetched once from their publishers, and checked."""

import hashlib
import os
from pathlib import Path

from regkit.errors import RegkitError

_PATIENCE = 20  # seconds without a byte


class DataUnavailableError(RegkitError):
    """A published file is not on this machine, and could not be fetched."""


def stored_path(url: str) -> Path:
    """Where a published file is kept: in REGKIT_DATA, or else in the user's cache."""
    import pooch

    folder = os.environ.get("REGKIT_DATA") or pooch.os_cache("regkit")
    return Path(folder).expanduser() / url.rpartition("/")[2]


def fetch(url: str, sha256: str) -> bytes:
    """A published file's contents. It is downloaded only if it is not yet stored."""
    path = stored_path(url)
    by_hand = f"Download {url} yourself, and save it as {path}."
    try:
        if not path.exists():
            _download(url, sha256, path)
        contents = path.read_bytes()
    except ValueError:
        raise DataUnavailableError(
            f"What arrived is not the published {path.name}: its checksum differs, so it was not "
            f"kept. A network's sign-in page can cause this. {by_hand}"
        ) from None
    except OSError as error:
        raise DataUnavailableError(
            f"{path.name} could not be fetched ({error.strerror or type(error).__name__}). "
            f"{by_hand} Or set REGKIT_DATA to a folder that holds it."
        ) from None
    if hashlib.sha256(contents).hexdigest() != sha256:
        raise DataUnavailableError(
            f"{path} is not the published file: its checksum differs. Move it away, and load the "
            f"set again. Or: {by_hand}"
        )
    return contents


def _download(url: str, sha256: str, path: Path) -> None:
    """pooch gives the file its name only once it is whole and has the right checksum."""
    import pooch

    log = pooch.get_logger()
    level = log.level
    log.setLevel("WARNING")  # a cell's output must not depend on whether the file was there
    try:
        downloader = pooch.HTTPDownloader(timeout=_PATIENCE)
        pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent, downloader=downloader)
    finally:
        log.setLevel(level)
