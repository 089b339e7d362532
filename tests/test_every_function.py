"""Every public function meets every kind of awkward input, and gives a result or a RegkitError.

The right answers are tested topic by topic. Here no other exception, no warning but regkit's own,
and no "nan" in a sentence may get out. A new public function must be added to one of the tables.
"""

import inspect
import re
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from regkit.display import Result
from regkit.stats.robust_methods import METHODS
from tests.fits import awkward_fits
from tests.stats.test_awkward_input import GROUPS, REFUSED, X, Y, spoiled, table

pytestmark = pytest.mark.filterwarnings("error", "ignore::regkit.RegkitWarning")

EDGES = {
    "as many rows as coefficients": ("y ~ x + I(x^2)", table().head(3)),
    "true or false x": ("y ~ x", table(x=X > 5)),
    "true or false y": ("y ~ x", table(y=Y > 10)),
    "nullable": ("y ~ x", table(x=pd.array(spoiled(X, None), dtype="Int64"))),
    "unused level": ("y ~ x + g", table(g=pd.Categorical(GROUPS, ["none", "w", "u", "v"]))),
    "a level of one row": ("y ~ x + g", table(g=spoiled(["u"] * 10, "v"))),
    "keywords and dots": ("yield ~ a.b", table(**{"yield": Y, "a.b": X})),
    "a response in back-ticks": ("`y ~ ($)` ~ x", table(**{"y ~ ($)": Y})),
    "cubic in the year": ("y ~ x + I(x^2) + I(x^3)", table(x=np.arange(2001, 2011))),
    "centred": ("y ~ center(x)", table()),
    "seven identical": ("y ~ x", table(x=[3] * 7 + [1, 5, 8], y=[5] * 7 + [2, 9, 4])),
    "exact but for one": ("y ~ x", table(y=spoiled(2 * X, 50))),
    "tied x": ("y ~ x", table(x=[1] + [4] * 8 + [9])),
    "a zero y": ("y ~ x", table(y=spoiled(Y, 0))),
    "a root of zero": ("sqrt(y) ~ sqrt(x)", table(x=X - 1, y=spoiled(Y, 0))),
    "tight y": ("y ~ x", table(y=1.5e7 + Y)),
    "no way back": ("(y - 10)**2 ~ x", table()),
    "labels of two parts": ("y ~ x", table().set_index([GROUPS, list(range(10))])),
}


@cache
def fits():
    """Least squares on every kind of table, and two robust methods on those that they take."""
    plain = {kind: rk.lm(*edge) for kind, edge in EDGES.items()} | awkward_fits()
    found = dict(plain)
    for kind, fit in plain.items():
        for method in ["mm", "tukey"] * (fit.n < 100):
            if robust := outcome(rk.robust, fit.formula, fit.sample.table, method=method):
                found[f"{kind}, {method}"] = robust
    for kind in ("several predictors", "weighted, some zero"):
        full = plain[kind]
        found |= {f"{kind}, selected": rk.select(full), f"{kind}, shrunk": rk.shrink(full)}
        found[f"{kind}, HC3"] = rk.lm(full.formula, full.sample.table, se="HC3")
    return found


def outcome(function, *arguments, **options):
    """The result, or None for a refusal."""
    try:
        return function(*arguments, **options)
    except rk.RegkitError as refusal:
        assert not re.search(r"\bnan\b|np\.\w+\(", str(refusal))
        return None


def x_of(fit):
    return (fit.sample.predictors or ["x"])[0]


def mean_of(fit):
    sample = fit.sample
    left = sample.design.formula.response
    return rk.lm(f"{left} ~ 1", sample.table[sample.used], weights=sample.weights)


def with_groups(fit):
    data = fit.sample.table
    return rk.lm(f"{fit.formula} + kind", data.assign(kind=np.resize(list("abc"), len(data))))


def public(module):
    found = {name: getattr(module, name) for name in module.__all__}
    return {name: thing for name, thing in found.items() if inspect.isfunction(thing)}


def parameters(function, *, required=False):
    every = inspect.signature(function).parameters.values()
    return [
        p.name
        for p in every
        if not required or (p.default is p.empty and p.kind != p.VAR_POSITIONAL)
    ]


CALLS = {
    name: function
    for name, function in public(rk).items()
    if parameters(function, required=True) == ["fit"]
} | {
    "fit": lambda fit: fit,
    "tidy": lambda fit: fit.tidy(),
    "glance": lambda fit: fit.glance() if hasattr(fit, "glance") else fit.coef,
    "augment": lambda fit: fit.augment() if hasattr(fit, "augment") else fit.residuals,
    "without": lambda fit: fit.without(fit.residuals.index.drop_duplicates(keep=False)[:1]),
    "predict": lambda fit: fit.predict(
        fit.sample.table, interval="prediction", simultaneous="scheffe", weights=1
    ),
    "predict, original": lambda fit: fit.predict(
        interval="confidence", scale="original", smearing=True
    ),
    "summary": lambda fit: fit.summary(),
    "anova, type 2": lambda fit: rk.anova(fit, type=2),
    "pairwise": lambda fit: rk.pairwise(with_groups(fit), "kind"),
    "select": rk.select,
    "select, resampled": lambda fit: rk.bootstrap(rk.select(fit, method="all"), resamples=8),
    "shrink": rk.shrink,
    "shrink, held out": lambda fit: rk.cross_validate(rk.shrink(fit, method="ridge"), folds=3),
    "anova, nested": lambda fit: rk.anova(mean_of(fit), fit),
    "bootstrap": lambda fit: rk.bootstrap(fit, resamples=8),
    "compare": lambda fit: rk.compare({"fit": fit, "mean": mean_of(fit)}),
    "cross_validate": lambda fit: rk.cross_validate({"fit": fit, "mean": mean_of(fit)}, folds=3),
    "cross_validate, one out": lambda fit: (
        rk.cross_validate(fit, folds="loo") if fit.n < 11 else None
    ),
    "t_test": lambda fit: rk.t_test(fit, fit.coef.index[-1], 1),
    "added_variable": lambda fit: rk.added_variable(fit, fit.coef.index[-1]),
    "by_group": lambda fit: rk.by_group(fit, "g"),
    "slopes": lambda fit: rk.slopes(fit, x_of(fit)),
    "slopes, original": lambda fit: rk.slopes(fit, x_of(fit), at="mean", scale="original"),
    "contrast": lambda fit: rk.contrast(fit, x_of(fit)),
    "contrast, original": lambda fit: rk.contrast(fit, x_of(fit), step="iqr", scale="original"),
}


def test_no_function_of_a_fit_is_left_out():
    of_fits = {n for n, f in public(rk).items() if parameters(f)[:1] in (["fit"], ["fits"])}
    assert of_fits <= set(CALLS)


@pytest.mark.parametrize("name", CALLS)
def test_any_fit_gives_a_result_or_a_refusal(name):
    answered = []
    for kind, fit in fits().items():
        try:
            if (result := outcome(CALLS[name], fit)) is not None:
                answered.append(kind)
            if isinstance(result, Result):
                assert not re.search(r"\bnan\b|np\.\w+\(", repr(result))
                assert "<b>" not in result._repr_html_()
        except Exception as error:
            error.add_note(f"The fit: {kind}")
            raise
    repeated = [] if name == "without" else ["gaps and repeated labels"]  # it cannot tell which row
    assert {"odd names", *repeated} <= set(answered) or name.endswith("one out")


@pytest.mark.parametrize("name", [name for name in public(rk) if name in CALLS])
def test_a_table_is_not_a_fit(name):
    function = getattr(rk, name)
    rest = ["x"] * (len(parameters(function, required=True)) - 1)
    with pytest.raises(rk.RegkitError, match=r"rk\.lm|named fits"):
        function(table(), *rest)


FITTERS = {method: partial(rk.robust, method=method) for method in METHODS}


@pytest.mark.parametrize("name", FITTERS)
def test_what_least_squares_refuses_every_method_refuses(name):
    for kind, (formula, data, message) in REFUSED.items():
        with pytest.raises(rk.RegkitError) as refusal:
            FITTERS[name](formula, data)
        assert re.search(f"{message}|needs an intercept and one predictor", str(refusal.value)), (
            kind
        )


@pytest.mark.parametrize("name", FITTERS)
def test_every_method_meets_every_edge(name):
    found = {kind: outcome(FITTERS[name], *edge) for kind, edge in EDGES.items()}
    for kind, fit in found.items():
        assert fit is None or np.isfinite(fit.coef).all(), kind
    assert found["keywords and dots"] and found["nullable"].dropped.tolist() == ["c"]


def with_level():
    for module in (rk, rk.plot):
        for name, function in public(module).items():
            if "level" in parameters(function):
                yield pytest.param(function, id=f"{module.__name__}.{name}")


@pytest.mark.parametrize("function", list(with_level()))
@pytest.mark.parametrize("level", [95, 0.05])
def test_a_percentage_or_an_alpha_is_not_a_level(function, level):
    fit = rk.lm("y ~ x + g" if function is rk.pairwise else "y ~ x", table(g=GROUPS))
    given = {
        "fit": fit,
        "variable": "x",
        "term": "x",
        "factor": "g",
        "result": rk.bootstrap(fit, resamples=9),
    }
    with pytest.raises(rk.RegkitError, match=r"level=0\.95"):
        function(*(given[name] for name in parameters(function, required=True)), level=level)


def test_no_function_takes_an_alpha():
    functions = [*public(rk).values(), *public(rk.plot).values(), *public(rk.explore).values()]
    assert not [function for function in functions if "alpha" in parameters(function)]


@pytest.mark.parametrize(
    "name", [n for n, plot in public(rk.plot).items() if parameters(plot, required=True) == ["fit"]]
)
def test_every_plot_meets_every_edge(name):
    for kind in ["true or false x", "a level of one row", "seven identical, mm", "no way back"]:
        drawn = outcome(getattr(rk.plot, name), fits()[kind])
        assert drawn is None or drawn.figure.axes[0].has_data(), kind


def test_a_read_n_a_is_a_dropped_row(tmp_path):
    table(x=spoiled(X, "n/a"), y=[*Y[:9], "n/a"]).to_csv(tmp_path / "a.csv", index=False)
    assert rk.lm("y ~ x", rk.read_table(tmp_path / "a.csv")).dropped.tolist() == [2, 9]


def test_rows_are_found_by_a_label_of_two_parts_or_by_its_first():
    fit = fits()["labels of two parts"]
    assert [fit.without(labels).n for labels in [(), ("u", 1), "w", [("u", 1), "v"]]] == [
        10,
        9,
        6,
        6,
    ]


def test_a_date_as_text_finds_its_row():
    days = table().set_axis(pd.date_range("2020-01-01", periods=10))
    assert rk.lm("y ~ x", days).without("2020-01-02").n == 9
    with pytest.raises(rk.RegkitError, match="No row has the label"):
        rk.lm("y ~ x", days).without([[1]])


@pytest.mark.parametrize(
    ("formula", "x", "message"),
    [
        ("y ~ x", ["a", "a ", "b", "b", "a"] * 2, r"both 'a' and 'a '.*C\(x\)"),
        ("y ~ x", ["a", " "] * 5, "blank level"),
        ("y ~ x", X * 1j, "complex"),
        ("y ~ x", [[1]] * 10, "lists"),
        ("y ~ poly(x, 2)", X * 1e200, "Change its units"),
        ("y ~ poly(x, 2)", X * 1e-200, "Change its units"),
        ("y ~ scale(x)", X * 1e200, "Change its units"),
        ("y ~ scale(x)", [0.3, 0.1 + 0.2] * 5, "never varies"),
    ],
)
def test_a_column_that_no_model_can_use(formula, x, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm(formula, table(x=x))


def test_what_is_declared_or_tamed_is_fitted():
    assert len(rk.lm("y ~ C(x)", table(x=["a", "a "] * 5)).coef) == 2
    assert len(rk.lm("y ~ poly(log(x), 2)", table(x=X * 1e200)).coef) == 3
