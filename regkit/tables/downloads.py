"""Files that are not ours to pass on: fetched once from their publishers, and checked."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from regkit import wording
from regkit.errors import RegkitError
from regkit.workbook.storage import write_whole

_PATIENCE = 20  # seconds without a byte


class DataUnavailableError(RegkitError):
    """A published file is not on this machine, and could not be fetched."""


def stored_path(url: str) -> Path:
    """Where a published file is kept: in REGKIT_DATA, or else in the user's cache."""
    folder = os.environ.get("REGKIT_DATA") or platformdirs.user_cache_dir("regkit")
    return Path(folder).expanduser() / url.rpartition("/")[2]


def fetch(url: str, sha256: str, others: Sequence[str] = ()) -> bytes:
    """A published file's contents. A refusal also names the ``others`` that are lacking."""
    path = stored_path(url)
    remedy = f"Download {url} yourself, and save it as {path}."
    if lacking := [other for other in others if other != url and not stored_path(other).exists()]:
        remedy += " The course also needs, in that folder:\n" + "".join(
            f"  {each}\n" for each in lacking
        )
    try:
        stored = path.exists()
        contents = path.read_bytes() if stored else _download(url)
        sound = hashlib.sha256(contents).hexdigest() == sha256
        if sound and not stored:
            write_whole(path, contents)
    except (OSError, ValueError) as error:
        raise DataUnavailableError(
            f"{path.name} could not be fetched: {_cause(error)}. {remedy.rstrip(' ')} "
            "Or set REGKIT_DATA to a folder that holds it."
        ) from None
    if sound:
        return contents
    if stored:
        raise DataUnavailableError(
            f"{path} is not the published file: its checksum differs. Move it away, and load the "
            f"set again. Or: {remedy}"
        )
    raise DataUnavailableError(
        f"What arrived is not the published {path.name}: its checksum differs, so it was not "
        f"kept. A network's sign-in page can cause this. {remedy}"
    )


def _download(url: str) -> bytes:
    import requests

    answer = requests.get(url, timeout=_PATIENCE)
    answer.raise_for_status()
    return answer.content


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ProxyError):
        return "the proxy that this computer is set to use did not connect"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate was not accepted"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "there is no connection to its publisher"
    return wording.shorten(getattr(error, "strerror", None) or str(error), 200).rstrip(".")
