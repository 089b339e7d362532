"""The course's data sets, as data/catalogue.toml describes them."""

import io
import tomllib
from functools import cache
from typing import Any

import pandas as pd

from regkit.errors import RegkitError, suggest
from regkit.paths import bundled
from regkit.tables.downloads import fetch, stored_path
from regkit.tables.r_files import r_tables


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return tomllib.loads((bundled("data") / "catalogue.toml").read_text(encoding="utf-8"))


def datasets() -> pd.DataFrame:
    """The data sets that :func:`load` knows, with their credits. As R's ``data()``.

    Examples
    --------
    >>> rk.datasets().loc["penguins", "licence"]
    'CC0'
    """
    table = pd.DataFrame.from_dict(_catalogue(), orient="index").rename_axis("name")
    return table[["rows", "teaches", "credit", "licence"]].assign(bundled=table["url"].isna())


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a data set. Its ``attrs["labels"]`` gives the columns' units.

    A set that is not bundled is downloaded from its publisher the first time, into the folder
    that the environment variable ``REGKIT_DATA`` names, or else into the user's cache.

    Examples
    --------
    >>> rk.load("trees").head(2)
       diameter  height  volume
    0       8.3      70    10.3
    1       8.6      65    10.3
    """
    key = str(name).lower()
    if key not in _catalogue():
        own_file = f"To read a file, use rk.read_table({str(name)!r})." if "." in str(name) else ""
        raise RegkitError(
            f"There is no data set {name!r}. {own_file or suggest(name, _catalogue())}"
        )
    entry = _catalogue()[key]
    if "url" in entry:
        table = _published(entry)
    else:
        table = pd.read_csv(bundled("data") / f"{key}.csv", index_col=entry.get("index"))
    table.attrs["labels"] = dict(entry.get("labels", {}))
    return table


def not_downloaded() -> list[str]:
    """The sets that :func:`load` would need the network for."""
    urls = {name: entry["url"] for name, entry in _catalogue().items() if "url" in entry}
    return [name for name, url in urls.items() if not stored_path(url).exists()]


def _published(entry: dict[str, Any]) -> pd.DataFrame:
    """A publisher's table, with the rows, names and units that its course uses."""
    every_url = dict.fromkeys(each["url"] for each in _catalogue().values() if "url" in each)
    contents = fetch(entry["url"], entry["sha256"], list(every_url))  # sets may share a file
    if entry["url"].endswith(".RData"):
        (table,) = r_tables(contents).values()
    else:
        table = pd.read_csv(io.BytesIO(contents))
    table = table.rename(columns=entry.get("rename", {}))
    for name, limit in entry.get("below", {}).items():
        table = table[table[name] < limit]
    for name, unit in entry.get("divide", {}).items():
        table[name] /= unit
    # By way of CSV, so that its columns get their types as the bundled sets' do.
    return pd.read_csv(io.StringIO(table.to_csv(index=False, float_format="%.15g")))
