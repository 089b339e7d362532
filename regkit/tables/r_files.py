"""R's own files: .RData, which names its objects, and .rds, which holds one."""

import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.tables.files import require_shape, unpack


def is_r_file(contents: bytes) -> bool:
    return bool(re.match(rb"RD[ABX][23]\n|X\n\0\0\0[\2\3]|A\n[23]\n\d{6}\n\d{6}\n", contents))


def r_tables(contents: bytes, encoding: str | None = None) -> dict[str, pd.DataFrame]:
    """The data frames in a file, by name. Nothing in the file is run."""
    import rdata

    ours = {"data.frame": _data_frame, "factor": _factor, "Date": _dates, "POSIXct": _moments}
    classes: Any = {**rdata.conversion.DEFAULT_CLASS_MAP, **ours}
    converter = rdata.conversion.SimpleConverter(classes, default_encoding=encoding or "utf-8")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of each class that it does not know, as tibbles
            parsed = rdata.parser.parse_data(unpack(contents))
            objects = _objects(parsed.object, converter.convert)
    except RegkitError:
        raise
    except Exception as error:  # rdata has no error of its own
        raise RegkitError(
            f"This R file cannot be read ({error}). It may be cut short, or hold a fitted model. "
            "In R, save the data frame alone: saveRDS(data, 'data.rds')."
        ) from None
    tables = {
        str(k): with_plain_types(v) for k, v in objects.items() if isinstance(v, pd.DataFrame)
    }
    if not tables:
        raise RegkitError("This R file holds no data frame. Make one in R with as.data.frame().")
    return tables


def _objects(node: Any, convert: Callable[[Any], Any]) -> dict[str, Any]:
    """An .rds file's one object or list; of a workspace, only the lists, as data frames are."""
    if node.info.type.name != "LIST":
        found = convert(node)
        return found if isinstance(found, dict) else {"": found}
    objects = {}
    while node.info.type.name == "LIST":  # a chain of (first, rest), each tagged with its name
        first, rest = node.value
        if first.info.type.name == "VEC":
            objects[convert(node.tag)] = convert(first)
        node = rest
    return objects


def _factor(codes: Any, attributes: Mapping[str, Any]) -> pd.Categorical:
    """A level that is itself NA counts as missing."""
    levels = pd.Index(attributes["levels"], dtype="str")
    values = pd.Series(levels).reindex(np.ma.filled(codes, 0) - 1)
    return pd.Categorical(values, levels.dropna())


def _data_frame(columns: Mapping[str, Any], attributes: Mapping[str, Any]) -> pd.DataFrame:
    from rdata.conversion import dataframe_constructor

    names = pd.Index(attributes.get("names", []))
    if names.has_duplicates:  # only the last of them has come this far
        raise RegkitError(
            f"A data frame has more than one column named {str(names[names.duplicated()][0])!r}. "
            "Rename them in R, with make.unique()."
        )
    for name, values in columns.items():
        if np.ndim(values) > 1 and values.shape[1:] != (1,):
            raise RegkitError(f"The column {str(name)!r} is a table in itself. Split it up in R.")
    # scale() gives a matrix of one column.
    flat = {k: np.ravel(v) if np.ndim(v) > 1 else v for k, v in columns.items()}
    return dataframe_constructor(flat, attributes)


def _dates(days: Any, _: Mapping[str, Any]) -> Any:
    return _moments(86_400.0 * days, {})


def _moments(seconds: Any, attributes: Mapping[str, Any]) -> Any:
    seconds = np.ma.filled(np.ma.asarray(seconds, dtype=float), np.nan)
    moments = pd.to_datetime(np.where(np.isnan(seconds), np.nan, 1e6 * seconds).round(), unit="us")
    zone = str(attributes.get("tzone", [""])[0])
    return (moments.tz_localize("UTC").tz_convert(zone) if zone else moments).as_unit("us").array


def with_plain_types(table: pd.DataFrame) -> pd.DataFrame:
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
    if table.index.inferred_type == "string":
        return table.rename(index=str)
    return table.reset_index(drop=True)
