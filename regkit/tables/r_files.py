"""R's own files: .RData, which names its objects, and .rds, which holds one."""

import re
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.tables.packing import damaged, require_shape, unpack


def is_r_file(contents: bytes) -> bool:
    return bool(re.match(rb"RD[ABX][23]\n|X\n\0\0\0[\2\3]|A\n[23]\n\d{6}\n\d{6}\n", contents))


def r_tables(contents: bytes, encoding: str | None = None) -> dict[str, pd.DataFrame]:
    """The data frames in a file, by name. Nothing in the file is run."""
    import rdata

    contents = unpack(contents)
    ours = {"data.frame": _data_frame, "Date": _dates, "POSIXct": _moments}
    classes: Any = {**rdata.conversion.DEFAULT_CLASS_MAP, **ours}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of each class that it does not know, as tibbles
            parsed = rdata.parser.parse_data(contents)
            found = rdata.conversion.convert(parsed, classes, default_encoding=encoding or "utf-8")
    except RegkitError:
        raise
    except Exception as error:  # rdata has no error of its own
        raise damaged("one of R's data files", error) from None
    objects = found if isinstance(found, dict) else {"": found}
    tables = {str(k): _plain(v) for k, v in objects.items() if isinstance(v, pd.DataFrame)}
    if not tables:
        raise RegkitError("This R file holds no data frame. Make one in R with as.data.frame().")
    return tables


def _data_frame(columns: Mapping[str, Any], attributes: Mapping[str, Any]) -> pd.DataFrame:
    from rdata.conversion import dataframe_constructor

    names = pd.Index(attributes.get("names", []))
    if names.has_duplicates:  # only the last of them has come this far
        raise RegkitError(
            f"A data frame has more than one column named {str(names[names.duplicated()][0])!r}. "
            "Rename them in R, with make.unique()."
        )
    return dataframe_constructor(columns, attributes)


def _dates(days: Any, _: Mapping[str, Any]) -> Any:
    return _moments(86_400.0 * days, {})


def _moments(seconds: Any, attributes: Mapping[str, Any]) -> Any:
    seconds = np.ma.filled(np.ma.asarray(seconds, dtype=float), np.nan)
    moments = pd.to_datetime(np.where(np.isnan(seconds), np.nan, 1e6 * seconds).round(), unit="us")
    zone = str(attributes.get("tzone", [""])[0])
    return (moments.tz_localize("UTC").tz_convert(zone) if zone else moments).as_unit("us").array


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    """With the types that a CSV file gives, and rows numbered from 0 unless they have names."""
    require_shape(*table.shape)
    table = table.rename(columns=str)
    for name, kind in table.dtypes.items():
        whole = table[name].notna().all()
        if isinstance(kind, pd.StringDtype):
            table[name] = table[name].astype("str")
        elif kind.kind == "i":
            table[name] = table[name].astype("int64" if whole else "float64")
        elif kind.kind == "b" and whole:
            table[name] = table[name].astype(bool)
        elif kind.kind == "f":  # R's NA is a NaN of the kind that makes NumPy warn
            table[name] = table[name].mask(table[name].isna())
    named = table.index.inferred_type == "string"
    return table.rename(index=str) if named else table.reset_index(drop=True)
