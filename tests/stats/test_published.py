"""The untransformed fits of published courses, to the digits that they print. Rows count from 1."""

import pytest

import regkit as rk
from tests.stats.test_published_transformations import assert_prints

pytestmark = pytest.mark.case_studies


def published(name):
    return rk.load(name).rename(lambda row: row + 1)


def test_the_horses_hearts():
    fit = rk.lm("WEIGHT ~ EXTDIA", published("horsehearts"))
    terms, summary = fit.tidy(), fit.glance()
    assert_prints(terms.iloc[0, :4], "-2.00034 0.55881 -3.57965 0.00085")
    assert_prints(terms.iloc[1, :3], "0.29963 0.03877 7.72793")
    measures = ["r_squared", "adj_r_squared", "sigma", "statistic", "aic", "bic"]
    assert_prints(summary[measures], "0.5758 0.5661 0.7403 59.721 106.83 112.32")
    assert_prints(rk.anova(fit)["sum_sq"], "32.731 24.115 56.845")
    mean, case = (fit.predict({"EXTDIA": 15}, interval=k) for k in ("confidence", "prediction"))
    assert_prints(mean.iloc[0], "2.494161 2.264023 2.724299")
    assert_prints(case.iloc[0], "2.494161 0.9845172 4.003805")
    assert_prints([rk.durbin_watson(fit).statistic], "0.9482249")
    assert fit.augment().query("abs(studentized) > 2").index.tolist() == [39, 44]


def test_the_rivers_busiest_count():
    rows = rk.lm("people ~ vehicle", published("rangitikei")).augment()
    assert_prints(rows.loc[26, ["leverage", "cooks_d"]], "0.63 4.97")


def test_the_mm_fit_to_the_marks():
    fit = rk.robust("English ~ Maths", published("testmarks"), method="mm")
    assert_prints(fit.tidy().iloc[:, :2].stack(), "11.33456 2.83623 0.72098 0.05813")
    assert_prints(fit.glance()[["sigma", "r_squared", "adj_r_squared"]], "13.17 0.7558 0.7494")
    assert_prints(fit.weights.agg(["min", "max", "median"]), "0.5692 0.9990 0.9644")


def test_the_lemurs():
    fit = rk.lm("weight_g ~ age_at_wt_mo", published("lemurs"))
    assert_prints(fit.tidy().iloc[:, :2].stack(), "-12314.360 4252.696 496.591 131.225")
    rows, cutoff = fit.augment(), rk.cutoffs(fit)["leverage"]["2p/n"]
    measures = ["studentized", "cooks_d", "sigma_without"]
    assert_prints(rows.loc[1, ["fitted", "leverage", *measures]], "3557 0.0302 -0.324 0.00164 494")
    far = rows[rows["leverage"] > cutoff]
    assert_prints([cutoff, *far["leverage"]], "0.06451613 0.107 0.0871")
    assert_prints(far[measures].iloc[1], "4.79 1.10 389")
    rest = fit.without(far.index[1])
    assert_prints(rest.tidy().iloc[:, :2].stack(), "-6670.958 3495.136 321.209 107.904")
