"""Time every public call on tables of three sizes, to find the worst: python -m benchmarks.survey

There is no peer here. Each table has a curve, a funnel, a factor, weights and missing values.
Each call is made once, after a first call on a small table has paid for any imports.
"""

import inspect
import io
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import regkit as rk
from regkit.explore.controls import extremes
from regkit.stats.robust_methods import METHODS

SIZES = [50, 10_000, 1_000_000]
FORMULA = "log(y) ~ x * group + z"


def table_of(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    x, z = rng.gamma(4, 2, rows), rng.normal(size=rows)
    y = (3 + x**1.3) * np.exp(0.1 * z + 0.2 * rng.normal(size=rows))
    table = pd.DataFrame({"y": y, "x": x, "z": z, "w": 1 / x})
    table.loc[::37, "y"] = np.nan
    return table.assign(group=np.resize(["oak", "ash", "elm"], rows))


def drawn(plot: Callable[..., Any], fit: Any) -> None:
    plot(fit).figure.savefig(io.BytesIO(), format="png")


def played(make: Callable[..., Any], fit: Any) -> None:
    explorer = make(fit)
    name, control = next(iter(explorer.controls.items()))
    explorer.set(**{name: extremes(control)[-1]})


def takes_a_fit(function: Any) -> bool:
    if not inspect.isfunction(function):
        return False
    first, *others = [*inspect.signature(function).parameters.values(), None]
    optional = all(p.default is not p.empty or p.kind is p.VAR_POSITIONAL for p in others[:-1])
    return first is not None and first.name == "fit" and optional


def calls_on(table: pd.DataFrame) -> dict[str, Callable[[], object]]:
    full, line = rk.lm(FORMULA, table, weights="w"), rk.lm("y ~ x", table)
    calls: dict[str, Callable[[], object]] = {
        "lm": partial(rk.lm, FORMULA, table, weights="w"),
        "lm, HC3": partial(summary, table, se="HC3"),
        "lm, HAC": partial(summary, table, se="HAC"),
        "lm, cluster": partial(summary, table.assign(g=table.index % 20), cluster="g"),
        "anova, type 2": partial(rk.anova, full, type=2),
        "pairwise": partial(rk.pairwise, rk.lm("y ~ x + group", table), "group"),
        "augment": full.augment,
        "predict": partial(full.predict, interval="prediction", scale="original"),
        "without": partial(full.without, [1]),
        "compare": partial(rk.compare, {"full": full, "line": line}),
        "slopes": partial(rk.slopes, full, "x", scale="original"),
        "contrast": partial(rk.contrast, full, "x", scale="original"),
        "by_group": partial(rk.by_group, line, "group"),
        "added_variable": partial(rk.added_variable, full, "z"),
        "cross_validate": partial(rk.cross_validate, {"full": full, "line": line}),
        "read_table": partial(lambda raw: rk.read_table(io.BytesIO(raw)), as_csv(table)),
    }
    calls |= {f"robust {m}": partial(rk.robust, "y ~ x", table, method=m) for m in METHODS}
    simple = ("box_cox", "correlation", "estimate_weights")
    for name in rk.__all__:
        if name not in ("plot", "explore") and takes_a_fit(function := getattr(rk, name)):
            calls[name] = partial(function, line if name in simple else full)
    calls["shrink"] = lambda: rk.shrink(full).coef  # it is fitted when first asked
    calls["plot.effect"] = partial(drawn, partial(rk.plot.effect, variable="x", by="group"), full)
    calls["plot.partial_residual"] = partial(
        drawn, partial(rk.plot.partial_residual, term="z"), full
    )
    calls["plot.pairs"] = partial(drawn, rk.plot.pairs, table)
    calls["plot.path"] = partial(drawn, lambda fit: rk.plot.path(rk.shrink(fit)), full)
    for module, use in [(rk.plot, drawn), (rk.explore, played)]:
        for name in module.__all__:
            if takes_a_fit(function := getattr(module, name)):
                fit = full if name == "added_variable" else line
                calls[f"{module.__name__[7:]}.{name}"] = partial(use, function, fit)
    return calls


def summary(table: pd.DataFrame, **errors: Any) -> str:
    return repr(rk.lm(FORMULA, table, **errors).summary())


def as_csv(table: pd.DataFrame) -> bytes:
    return table.round(5).to_csv(index=False).encode()


def seconds(call: Callable[[], object]) -> str:
    start = time.perf_counter()
    try:
        call()
    except rk.RegkitError:
        return "refused"
    return f"{time.perf_counter() - start:.3f}"


def main(words: list[str]) -> None:
    warnings.simplefilter("ignore", rk.RegkitWarning)
    warm, *sized = (calls_on(table_of(rows)) for rows in [40, *SIZES])
    print(f"{'Seconds':32}" + "".join(f"{rows:>12,}" for rows in SIZES))
    for name, call in warm.items():
        if not words or any(word in name for word in words):
            seconds(call)
            print(
                f"{name:32}" + "".join(f"{seconds(each[name]):>12}" for each in sized), flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])
