"""The explorers of cross-validation, against independent computations."""

import numpy as np
import pytest

import regkit as rk
from tests.fits import awkward_fits, table
from tests.support import assert_close

CARS = rk.load("auto").iloc[::10]


def points(explorer, marker):
    lines = explorer.figure().axes[0].lines
    return next(line.get_xydata() for line in lines if line.get_marker() == marker)


@pytest.mark.parametrize(("k", "repeats"), [(2, 250), (7, 71), (39, 13), (40, 1)])
def test_folds_makes_about_500_splits(k, repeats):
    result = rk.cross_validate(rk.lm("mpg ~ weight", CARS), folds=k, repeats=repeats, seed=3)
    shown = rk.explore.folds().set(folds=k, seed=3).numbers
    assert shown["repeats"] == repeats
    assert_close(
        [shown["rmse"], shown["mean_score"], shown["sd_score"]], result.summary().iloc[0, :3]
    )


def test_the_fold_drawn_is_the_fold_scored():
    explorer = rk.explore.folds().set(folds=8, fold=7)
    held = points(explorer, "D")
    rest = CARS[~CARS["weight"].isin(held[:, 0])]
    assert (len(held), len(rest)) == (5, 35)
    misses = held[:, 1] - np.polyval(np.polyfit(rest["weight"], rest["mpg"], 1), held[:, 0])
    assert_close(explorer.numbers["score"], np.sqrt(np.mean(misses**2)))


def test_the_scores_panel_has_three_kinds_of_mark():
    explorer = rk.explore.folds()
    panel = explorer.figure().axes[1]
    names = [text.get_text() for text in panel.get_legend().get_texts()]
    assert names == ["Each fold", "All folds together", "The training rows"]
    places = [line.get_xdata()[0] for line in panel.lines]
    assert_close(places, [explorer.numbers["training"], explorer.numbers["rmse"]])


def test_a_click_holds_out_that_points_fold():
    explorer = rk.explore.folds()
    for handle in (0, 17, 39):
        explorer.set(**explorer.clicked(0, handle))
        assert explorer.handles()[handle].tolist() in points(explorer, "D").tolist()


def test_the_fold_shown_stays_among_the_folds():
    explorer = rk.explore.folds().set(folds=20, fold=20).set(folds=3)
    assert explorer["fold"] == 3
    with pytest.raises(rk.RegkitError, match="from 2 to 40"):
        explorer.set(folds=41)


def test_folds_says_when_it_fits_only_some_of_them():
    assert "only the first" in rk.explore.folds(awkward_fits()["large"]).set(folds=20_000).readout


@pytest.mark.parametrize("method", ["huber", "tukey"])
def test_folds_takes_a_robust_fit_and_scores_the_original_scale(method):
    fit = rk.robust("log(y) ~ x", table(15), method=method)
    expected = rk.cross_validate(fit, folds="loo").summary()["rmse"].item()
    assert_close(rk.explore.folds(fit).set(folds=15).numbers["rmse"], expected)


def test_overfitting_tests_on_the_rows_that_it_did_not_fit():
    explorer = rk.explore.overfitting().set(degree=4, rows=50, seed=2)
    training, every = points(explorer, "o"), rk.load("auto")[["horsepower", "mpg"]].to_numpy()
    curve = np.poly1d(np.polyfit(*training.T, 4))
    seen, total = (((y - curve(x)) ** 2).sum() for x, y in (training.T, every.T))
    expected = np.sqrt([seen / 50, (total - seen) / 342])
    assert_close([explorer.numbers["training"], explorer.numbers["test"]], expected)


def test_paired_agrees_with_cross_validate():
    plain = rk.lm("mpg ~ weight", CARS)
    rivals = {
        "hampel": rk.robust("mpg ~ weight", CARS, method="hampel"),
        "least squares": rk.lm("log(mpg) ~ weight", CARS),
    }
    expected = rk.cross_validate({"plain": plain} | rivals, repeats=20, seed=5).summary()
    for name, explorer in zip(
        rivals,
        [rk.explore.paired(plain), rk.explore.paired(plain, rivals["least squares"])],
        strict=True,
    ):
        shown = explorer.set(rival=name, seed=5).numbers
        assert shown == pytest.approx(expected.loc[name, list(shown)].to_dict())
