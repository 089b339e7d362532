"""The course's data sets, as data/catalogue.toml describes them."""

import tomllib
from functools import cache
from typing import Any

import pandas as pd

from regkit.errors import RegkitError, suggest
from regkit.folders import bundled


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
    return table[["rows", "teaches", "credit", "licence"]].assign(bundled=True)


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a data set. Its ``attrs["labels"]`` gives the columns' units.

    Examples
    --------
    >>> rk.load("trees").head(2)
       diameter  height  volume
    0       8.3      70    10.3
    1       8.6      65    10.3
    """
    key = str(name).lower()
    if key not in _catalogue():
        raise RegkitError(f"There is no data set {name!r}. {suggest(name, _catalogue())}")
    entry = _catalogue()[key]
    table = pd.read_csv(bundled("data") / f"{key}.csv", index_col=entry.get("index"))
    table.attrs["labels"] = dict(entry.get("labels", {}))
    return table
