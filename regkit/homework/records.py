"""What passes between instructor and student: data and answers, as JSON and never as code."""

import json
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.robust import Robust, robust
from regkit.stats.robust_methods import METHODS
from regkit.workbook.chapters import cell_id, text_of
from regkit.workbook.storage import digest

VERSION = 1
RECORD = "application/vnd.regkit.answer+json"  # in a cell's output, beside the words


def id_key(student: object) -> str:
    """Spaces at its ends, and capitals, make no difference to an ID."""
    return str(student).strip().casefold()


def entry_name(student: object) -> str:
    """Where a student's part is in the handout, which so lists no IDs."""
    return digest(id_key(student))


def pack_table(table: pd.DataFrame) -> dict[str, Any]:
    def pack(values: Any) -> dict[str, Any]:
        plain = [None if pd.isna(v) else v for v in values.tolist()]
        levels = values.dtype.categories.tolist() if values.dtype == "category" else None
        return {"name": values.name, "kind": str(values.dtype), "levels": levels, "values": plain}

    index = [pack(table.index.get_level_values(k)) for k in range(table.index.nlevels)]
    packed = {"index": index, "columns": [pack(column) for _, column in table.items()]}
    return json.loads(json.dumps(packed | {"labels": table.attrs.get("labels", {})}, default=str))


def unpack_table(packed: dict[str, Any]) -> pd.DataFrame:
    def unpack(name: Any, kind: Any, levels: Any, values: Any) -> "pd.Series[Any]":
        return pd.Series(values, name=name).astype(pd.CategoricalDtype(levels) if levels else kind)

    table = pd.concat([unpack(**column) for column in packed["columns"]], axis=1)
    table = table.set_index([unpack(**level) for level in packed["index"]])
    table.attrs["labels"] = packed["labels"]
    return table


def fingerprint(packed: dict[str, Any]) -> str:
    """The same for the same data, though their last digits may differ between computers."""
    columns = [(column["name"], column["values"]) for column in packed["columns"]]
    return digest(repr(json.loads(json.dumps(columns), parse_float=lambda v: f"{float(v):.7g}")))


def describe_fit(fit: Fit, data: pd.DataFrame) -> dict[str, Any]:
    """All that is needed to make a fit again from the data. Stops if that would give another."""
    sample = fit.sample
    rows = data.index.get_indexer_for(sample.labels)
    weights = None if sample.weights is None else sample.weights.tolist()
    recipe: dict[str, Any] = {"formula": fit.formula, "rows": rows.tolist(), "weights": weights}
    if isinstance(fit, Robust):
        recipe["method"] = next((k for k, m in METHODS.items() if m.title == fit.method.title), "")
    elif isinstance(fit, LeastSquares) and (chosen := fit.sandwich):
        kind = "classical" if chosen.cluster else chosen.kind
        recipe |= {"se": kind, "lags": chosen.lags, "cluster": chosen.cluster}
    try:
        if rows.min() >= 0 and np.allclose(
            make_fit(recipe, data).estimates, fit.estimates, 1e-6, 0
        ):
            return recipe
    except RegkitError:
        pass
    raise RegkitError(
        "This fit cannot be made again from your `data` as it was given. Use `rk.lm` or "
        "`rk.robust`, write any transformation in the formula, and leave rows out with "
        "`fit.without`."
    )


def make_fit(recipe: dict[str, Any], data: pd.DataFrame) -> Fit:
    """A formula is parsed, and never run as code."""
    if len(set(recipe["rows"])) < len(recipe["rows"]):
        raise RegkitError("A row is used more than once.")
    rows = data.iloc[recipe["rows"]]
    if "method" in recipe:
        return robust(recipe["formula"], rows, method=recipe["method"])
    options = {key: recipe[key] for key in ("weights", "se", "lags", "cluster") if key in recipe}
    return lm(recipe["formula"], rows, **options)


def records_in(notebook: Any) -> list[dict[str, Any]]:
    """Each saved record. It is ``stale`` if its cell has been changed since it was run."""
    return [
        record | {"stale": record.get("code") not in (None, code_key(text_of(cell)))}
        for cell in notebook["cells"]
        for output in cell.get("outputs", [])
        if (record := output.get("data", {}).get(RECORD)) and record["version"] == VERSION
    ]


def code_key(code: str) -> str:
    return cell_id(code.strip())
