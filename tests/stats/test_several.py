"""Several predictors, against R's car, emmeans, TukeyHSD, step, leaps, glmnet and lm.ridge."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regkit as rk
from tests.support import assert_close, from_r

JOBS = rk.load("prestige")
JOBS = JOBS.assign(w=1 + np.arange(1, 103) % 3, half=np.where(JOBS["women"] > 20, "many", "few"))
FAT = rk.load("bodyfat")
R = from_r("several")
both_ways = pytest.mark.parametrize("weighted", [False, True])


def jobs(weighted, formula="prestige ~ education * type + log(income) * half", **options):
    return rk.lm(formula, JOBS, weights="w" if weighted else None, **options)


def fat(weighted):
    return rk.lm("fat ~ .", FAT, weights=1 + np.arange(1, 253) % 3 if weighted else None)


@pytest.mark.parametrize("level", ['"wc"', "'wc'", 'ref = "wc"'])
def test_relevel(level):
    fit = jobs(False, f"prestige ~ education * relevel(type, {level})")
    assert fit.coef.index.tolist() == list(R["relevel"])
    assert_close(fit.coef, list(R["relevel"].values()))
    with pytest.raises(rk.RegkitError, match="Did you mean 'prof'"):
        jobs(False, 'prestige ~ relevel(type, "proff")')


@both_ways
def test_type_two_tests_pairs_and_slopes(weighted):
    r, fit, robust = R["fits"][weighted], jobs(weighted), jobs(weighted, se="HC3")
    assert_close(rk.anova(fit, type=2)[["sum_sq", "df", "statistic", "p_value"]], r["type2"])
    assert_close(rk.anova(robust, type=2)["statistic"], r["type2_hc3"])
    assert_close(rk.slopes(fit, "education", by="type")[["estimate", "std_error"]], r["trends"])
    for model, expected in [(fit, r["pairs"]), (robust, r["pairs_hc3"])]:
        with pytest.warns(rk.RegkitWarning, match="interacts with education"):
            assert_close(rk.pairwise(model, "type"), expected, 1e-5)  # as near as R's qtukey comes


def test_pairs_are_in_the_order_of_tukeyhsd():
    table = rk.pairwise(rk.lm("mpg ~ factor(year)", rk.load("auto")), "year")
    assert table.index[:2].tolist() == ["1971-1970", "1972-1970"]
    np.testing.assert_allclose(
        table[["estimate", "lower", "upper", "p_value"]], R["hsd"], atol=1e-6
    )


@pytest.mark.parametrize(("groups", "df"), [(2, 1), (3, 4), (10, 30), (100, 5000)])
def test_the_studentized_range_is_scipys(groups, df):
    t = np.array([0.5, 2, 3.5, 6])
    expected = stats.studentized_range.sf(t * 2**0.5, groups, df)
    np.testing.assert_allclose(rk.core.tukey_p_value(t, groups, df), expected, atol=1e-8)


@both_ways
@pytest.mark.parametrize("by", ["aic", "bic"])
@pytest.mark.parametrize("method", ["backward", "forward"])
def test_steps_are_rs(weighted, by, method):
    r = R["fits"][weighted]["steps"][by][method]
    full = jobs(weighted, "prestige ~ (education + income + women + type)^2")
    chosen = rk.select(full, by=by, method=method)
    assert_close(chosen.fitted, r["fitted"])
    assert_close(np.diff(chosen.path[by]), r["falls"])
    assert_close(chosen.path[by].iloc[-1], chosen.glance()[by])
    assert chosen.dropped.equals(full.dropped)
    assert "ignore the search" in repr(chosen)


@both_ways
def test_all_subsets_and_the_lasso(weighted):
    r, full, sizes = R["fits"][weighted], fat(weighted), np.arange(1, 14)
    expected = 252 * np.log(r["subsets"]) + 2 * sizes
    assert_close(
        np.diff(rk.select(full, by="aic", method="all").path["aic"][1:]), np.diff(expected), 1e-7
    )
    for penalty, b in zip([1, 0.2, 0.01], r["lasso"], strict=True):
        assert_close(coef := rk.shrink(full, penalty=penalty).coef, b, 1e-6)
        assert (coef == 0).tolist() == [value == 0 for value in b]
    assert_close(rk.shrink(full, penalty=0).coef, full.coef)


def test_ridge():
    shrunk = rk.shrink(fat(False), method="ridge", penalty=0.3)
    assert_close(shrunk.coef, R["ridge"])
    assert_close(shrunk.predict(FAT[:2])["fit"], R["ridge"][0] + FAT.iloc[:2, 1:] @ R["ridge"][1:])


def test_the_lasso_meets_its_conditions_even_with_ties():
    rng = np.random.default_rng(0)
    for _ in range(200):
        x = rng.integers(2, size=(12, 5)) * 1.0
        if np.linalg.matrix_rank(x - x.mean(axis=0)) == 5:
            z, penalties = stats.zscore(x), np.geomspace(1, 1e-3, 9)
            gram, c = z.T @ z / 12, z.T @ rng.integers(3, size=12) / 12
            b = rk.core.lasso(gram, c, penalties)
            pull = (c - b @ gram) / penalties[:, None]
            assert (
                np.where(np.abs(b) > 1e-12, np.abs(pull - np.sign(b)), np.abs(pull) - 1).max()
                < 1e-8
            )


@pytest.mark.parametrize("choose", [rk.select, lambda fit: rk.shrink(fit, penalty=0.4)])
def test_each_fold_and_resample_makes_its_own_choice(choose):
    data, folds = FAT[:80], np.arange(80) % 4
    chosen, expected = choose(rk.lm("fat ~ .", data)), []
    for held in (folds == k for k in range(4)):
        with ignoring_warnings():
            misses = (
                data["fat"][held] - choose(rk.lm("fat ~ .", data[~held])).predict(data[held])["fit"]
            )
        expected.append(np.sqrt(np.mean(misses**2)))
    assert_close(rk.cross_validate(chosen, folds=folds).scores.iloc[:, 0], expected)
    counts = rk.core.resample_counts(80, 3, np.random.default_rng(0))[2]
    again = choose(rk.lm("fat ~ .", data.loc[data.index.repeat(counts)])).coef
    draws = rk.bootstrap(chosen, resamples=3).draws
    assert_close(draws.iloc[2], again.reindex(draws.columns, fill_value=0))


@pytest.mark.parametrize("choose", [lambda fit: rk.select(fit, by="aic"), rk.shrink])
def test_noise_does_not_beat_the_mean(choose):
    honest, flattered = [], []
    for seed in range(10):
        noise = pd.DataFrame(np.random.default_rng(seed).normal(size=(80, 21))).add_prefix("x")
        chosen = choose(rk.lm("x0 ~ .", noise))
        kept = chosen.coef.index[chosen.coef != 0][1:]
        fits = {"mean": rk.lm("x0 ~ 1", noise), "chosen": chosen}
        fits["as if known"] = rk.lm(f"x0 ~ {' + '.join(['1', *kept])}", noise)
        mean, repeated, known = rk.cross_validate(fits).summary()["rmse"]
        honest.append(repeated / mean)
        flattered.append(known / mean)
    assert np.mean(flattered) < 1 < np.mean(honest)


def test_a_long_search_is_refused_at_once():
    wide = rk.lm(
        "x0 ~ .", pd.DataFrame(np.random.default_rng(0).normal(size=(60, 31))).add_prefix("x")
    )
    with pytest.raises(rk.RegkitError, match="method='backward'"):
        rk.select(wide, method="all")
    with pytest.raises(rk.RegkitError, match="fewer resamples"):
        rk.bootstrap(rk.select(wide), resamples=50_000)


def test_pictures_hold_the_other_predictors_fixed():
    fit = rk.lm("prestige ~ education + income + type", JOBS)
    used = JOBS.dropna()
    for ax in (rk.plot.effect(fit, "education"), rk.plot.bands(fit, points=False)):
        x, y = ax.lines[0].get_data()
        assert_close(
            y, fit.predict({"education": x, "income": used["income"].mean(), "type": "bc"})["fit"]
        )
    x, y = rk.plot.partial_residual(fit, "income").lines[0].get_data()
    assert_close(y, fit.coef["income"] * (x - x.mean()) + fit.residuals)
    numbers = rk.explore.leave_out(fit).set(rows=["ministers"]).numbers
    assert_close(numbers["slope_without"], fit.without("ministers").coef["education"])
    expected = rk.bootstrap(fit, resamples=1000).tidy()["std_error"]["education"]
    assert_close(rk.explore.bootstrap(fit).numbers["std_error"], expected)


def test_the_guide_takes_interactions_weights_rows_and_standard_errors():
    guide = rk.explore.analysis(JOBS).set(
        response="prestige", predictor="education", others=["type"]
    )
    guide.set(interact=True, weights="w", se="HC3", leave_out="ministers, newsboys")
    expected = rk.lm(
        "prestige ~ education * type", JOBS.drop(["ministers", "newsboys"]), weights="w", se="HC3"
    )
    assert_close(guide.fit.tidy(), expected.tidy())
    with ignoring_warnings():
        exec(guide.script, names := {"data": JOBS})
    assert_close(names["plain"].tidy(), expected.tidy())


def ignoring_warnings():
    return warnings.catch_warnings(action="ignore", category=rk.RegkitWarning)


def test_pairs_within_a_group_are_that_groups_differences():
    teeth = rk.load("teeth")
    table = rk.pairwise(rk.lm("length ~ factor(dose) * supplement", teeth), "supplement", by="dose")
    means = teeth.groupby(["dose", "supplement"])["length"].mean().unstack()
    assert_close(table["estimate"], means["VC"] - means["OJ"])


def test_names_and_dates_show_on_an_empty_panel():
    (ax,) = rk.plot.panels()
    ax.bar(["low", "high"], [1, 2])
    assert [label.get_text() for label in ax.get_xticklabels()] == ["low", "high"]


def test_tukeys_p_values_for_thousands_of_pairs():
    rng = np.random.default_rng(0)
    levels = np.arange(400) % 100
    fit = rk.lm("y ~ factor(g)", {"g": levels, "y": levels / 20 + rng.normal(size=400)})
    some = rk.pairwise(fit, "g").iloc[:99:7]
    q = 2**0.5 * (some["estimate"] / some["std_error"]).abs()
    expected = stats.studentized_range.sf(q, 100, 300)
    assert some["p_value"].to_numpy() == pytest.approx(expected, abs=1e-4)
    assert ((expected > 0.01) & (expected < 0.99)).any()
