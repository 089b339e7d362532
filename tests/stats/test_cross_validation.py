import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.fits import table
from tests.support import assert_close, from_r, outside_data

AUTO = rk.load("auto").iloc[::6]
FITS = {
    "line": rk.lm("mpg ~ weight", AUTO),
    "weighted": rk.lm("mpg ~ weight", AUTO, weights=AUTO["weight"] ** 2),
    "logged": rk.lm("log(mpg) ~ weight + year", AUTO),
    "curved": rk.lm("mpg ~ poly(horsepower, 3)", AUTO),
    "huber": rk.robust("mpg ~ weight", AUTO, method="huber"),
    "bisquare": rk.robust("1/mpg ~ weight", AUTO, method="bisquare"),
    "mm": rk.robust("mpg ~ weight", AUTO),
    "tukey": rk.robust("mpg ~ weight", AUTO, method="tukey"),
}
LINE = {"line": FITS["line"]}


def held_sets(result):
    return np.split(result.splits.rows, result.splits.bounds[1:-1])


def test_given_folds_score_as_a_loop_in_r_does():
    scores = rk.cross_validate(FITS, folds=np.arange(1, 67) % 5).scores
    for name, expected in from_r("cross_validation")["given"].items():
        assert_close(scores[name], expected, 1e-6)


def test_leave_one_out_scores_as_a_loop_in_r_does():
    expected = from_r("cross_validation")["loo"]
    scores = rk.cross_validate({name: FITS[name] for name in expected}, folds="loo").scores
    assert_close(scores.T, list(expected.values()), 1e-7)
    assert scores.index.get_level_values("fold").tolist() == AUTO.index.tolist()


def test_published_leave_one_out_error():
    fit = rk.lm("WEIGHT ~ EXTDIA", pd.read_csv(outside_data("courses/horsehearts.csv")))
    assert rk.cross_validate(fit, folds="loo").summary()["rmse"].round(6).item() == 0.756248


@pytest.mark.parametrize("folds", [2, 7, 66])
def test_each_repeat_deals_every_row_once_and_scores_a_true_refit(folds):
    result = rk.cross_validate(LINE, folds=folds, repeats=3, seed=4)
    held = held_sets(result)
    assert np.ptp([len(rows) for rows in held]) <= 1
    repeats = [np.concatenate(held[k : k + folds]).tolist() for k in (0, folds, 2 * folds)]
    assert all(sorted(rows) == list(range(66)) for rows in repeats)
    assert repeats[0] != repeats[1]
    x, y = AUTO[["weight", "mpg"]].to_numpy().T
    for rows, score in zip(held, result.scores["line"], strict=True):
        line = np.polyfit(np.delete(x, rows), np.delete(y, rows), 1)
        assert_close(score, np.sqrt(np.mean((y[rows] - np.polyval(line, x[rows])) ** 2)))


def test_monte_carlo_draws_a_fresh_split_each_time():
    held = held_sets(rk.cross_validate(LINE, holdout=0.2, repeats=600))
    assert {len(set(rows)) for rows in held} == {14}
    assert len({frozenset(rows) for rows in held}) == 600


def test_the_seed_alone_decides_the_splits():
    alone = rk.cross_validate(LINE, repeats=2).scores["line"]
    assert alone.equals(rk.cross_validate({"a": FITS["huber"]} | LINE, repeats=2).scores["line"])
    assert not alone.equals(rk.cross_validate(LINE, repeats=2, seed=1).scores["line"])


def test_the_summary_pairs_each_model_with_the_first():
    result = rk.cross_validate({k: FITS[k] for k in ["line", "huber"]}, folds=6, repeats=120)
    scores = result.scores["huber"]
    gaps = scores - result.scores["line"]
    expected = [(scores**2).mean() ** 0.5, scores.mean(), scores.std(), gaps.mean(), gaps.std()]
    assert_close(result.summary().loc["huber"], [*expected, (gaps < 0).mean()])
    assert "Each difference is from 'line'" in repr(result)


@pytest.mark.filterwarnings("ignore:Extrapolating")
@pytest.mark.parametrize("method", [None, "huber", "lad"])
def test_a_lost_level_is_left_unscored_by_every_model_and_reported(method):
    t = table().assign(fold=np.arange(40) % 4)
    t.loc[[0, 4], "g"] = "rare"
    model = "y ~ x + g"
    full = rk.robust(model, t, method=method) if method else rk.lm(model, t)
    with pytest.warns(rk.RegkitWarning, match=r"1 of 4 splits, 'full' could not .* rows 0 and 4"):
        result = rk.cross_validate({"x": rk.lm("y ~ x", t), "full": full}, folds="fold")
    train, test = t[t["fold"] > 0], t[t["fold"] == 0].drop([0, 4])
    for name, formula in [("x", "y ~ x"), ("full", model)][: 1 if method else 2]:
        errors = test["y"] - rk.lm(formula, train).predict(test)["fit"]
        assert_close(result.scores[name].iloc[0], (errors**2).mean() ** 0.5)
    assert np.isfinite(result.scores).all(axis=None)
    assert "rare level" in repr(result)


def test_leave_one_out_copes_with_leverage_1():
    t = table().assign(g=["alone"] + ["u"] * 39)
    with pytest.warns(rk.RegkitWarning, match="row 0"):
        result = rk.cross_validate(rk.lm("y ~ x + g", t), folds="loo")
    rest = rk.cross_validate(rk.lm("y ~ x", t.iloc[1:]), folds="loo")
    assert_close(result.summary(), rest.summary())


def test_fold_labels_follow_the_rows():
    t = table().assign(fold=list("abcd") * 10)
    t.loc[3, "x"] = np.nan
    fit = rk.lm("y ~ x", t)
    forms = [t["fold"].tolist(), t["fold"][::-1], t.dropna()["fold"], t.dropna()["fold"].to_numpy()]
    for folds in forms:
        assert rk.cross_validate(fit, folds=folds).scores.equals(
            rk.cross_validate(fit, folds="fold").scores
        )


def test_an_impossible_prediction_is_an_infinite_error():
    fit = rk.lm("1/y ~ x", {"x": [1, 2, 3, 4, 9], "y": [0.25, 0.33, 0.5, 1, 2]})
    with pytest.warns(rk.RegkitWarning, match="no y could give"):
        assert "infinite" in repr(rk.cross_validate({"a": fit, "b": fit}, folds="loo"))


def test_a_response_without_an_inverse_is_scored_as_it_stands():
    ratio = rk.lm("y/x ~ z", table())
    assert "RMSE of y/x" in repr(rk.cross_validate(ratio)).replace(" / ", "/")
    with pytest.raises(rk.RegkitError, match="one column"):
        rk.cross_validate({"ratio": ratio, "y": rk.lm("y ~ z", table())})


@pytest.mark.parametrize(
    ("fits", "options", "message"),
    [
        (LINE, {"folds": 67}, "66 rows cannot fill 67 folds.*leave-one-out"),
        (LINE, {"folds": 1}, "2 or more"),
        (LINE, {"folds": 2.5}, "whole number"),
        (LINE, {"folds": "lou"}, "'loo'"),
        (LINE, {"folds": [1, 2]}, "2 fold labels for 66 rows"),
        (LINE, {"folds": [1] * 66}, "same fold label"),
        (LINE, {"folds": [None, *range(65)]}, "no fold label for row 'chevrolet"),
        (LINE, {"folds": "loo", "repeats": 2}, "not random"),
        (LINE, {"repeats": 0}, "1 or more"),
        (LINE, {"seed": -1}, "seed"),
        (LINE, {"holdout": 20}, "such as 0.2"),
        (LINE, {"holdout": 0.2, "folds": 10}, "only one"),
        (LINE, {"holdout": 0.98}, "leaves 1 row to fit"),
        ({}, {}, "dict of named fits"),
        ({"table": AUTO}, {}, "not a DataFrame"),
        (LINE | {"b": rk.lm("mpg ~ weight", AUTO.iloc[1:])}, {}, "66 rows and 'b' used 65.*common"),
        (LINE | {"b": rk.lm("year ~ weight", AUTO)}, {}, "predict the same thing"),
        (rk.lm("y ~ g", table()), {"folds": "g"}, "No held-out row"),
    ],
)
def test_bad_input_is_named(fits, options, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.cross_validate(fits, **options)
