"""An explorer says what is true of the model and the moves that it was given."""

import re

import numpy as np
import pytest

import regkit as rk

AUTO = rk.load("auto")


def real_panel(game):
    return next(k for k in range(1, 21) if game.set(guess=k, reveal=True).numbers["right"])


def test_a_moved_point_counts_when_another_is_marked():
    drag = rk.explore.outlier_drag()
    first = drag["row"]
    assert not drag.set(row=0, y=6000).set(row=first).untouched


def test_the_real_panel_differs_from_fit_to_fit():
    formulas = [f"{y} ~ weight" for y in ("mpg", "log(mpg)", "horsepower", "year")]
    assert len({real_panel(rk.explore.line_up(rk.lm(f, AUTO[::9]))) for f in formulas}) > 2


def test_a_revealed_guess_is_locked_however_it_is_approached():
    game = rk.explore.line_up()
    real = real_panel(game)
    moves = [("guess", 3), ("reveal", True), ("guess", real), ("reveal", False), ("guess", real)]
    game.reset()
    for name, value in [*moves, ("round", 2), ("round", 1), ("guess", real), ("reveal", True)]:
        game.controls[name].value = value
        assert not game.numbers["right"]
    assert (game["guess"], game.controls["guess"].disabled) == (3, True)
    assert not game.set(round=2).controls["guess"].disabled


def test_box_cox_says_what_its_power_applies_to():
    fit = rk.lm("log(mpg) ~ weight", AUTO)
    for said in (rk.explore.box_cox(fit).readout, repr(rk.box_cox(fit))):
        assert "power applies to log(mpg)" in said
    steep = rk.lm(
        "y ~ x", {"x": range(1, 31), "y": (np.arange(30) + 1 + np.sin(range(30)) / 9) ** 0.1}
    )
    assert "edge of the search" in (said := rk.explore.box_cox(steep).readout)
    assert "bounds" not in said


@pytest.mark.parametrize(
    "formula",
    [
        "log10(mpg) ~ weight + I(weight^2)",
        "mpg ~ log2(weight)",
        "mpg^0.5 ~ scale(weight)",
        "100/mpg ~ I(weight^-0.5)",
        "log(mpg) ~ poly(log10(weight), 2)",
    ],
)
def test_the_ladder_opens_on_the_same_model_in_any_spelling(formula):
    ladder, fit = rk.explore.transformations(rk.lm(formula, AUTO)), rk.lm(formula, AUTO)
    assert "That is your model" in ladder.readout
    shown = rk.lm(ladder.numbers["formula"], AUTO)
    assert np.allclose(*(each.predict(scale="original") for each in (shown, fit)))


@pytest.mark.parametrize(
    "formula", ["log(mpg + 1) ~ weight", "mpg ~ 0 + weight", "mpg ~ poly(weight, 3)"]
)
def test_the_ladder_says_when_a_model_is_not_on_it(formula):
    assert (
        f'"{formula}", is not on this ladder'
        in rk.explore.transformations(rk.lm(formula, AUTO)).readout
    )


def test_the_passes_slider_is_only_for_tukeys_line():
    groups = rk.explore.three_groups()
    for _, method in groups.controls["method"].options:
        assert groups.set(method=method).controls["passes"].disabled == (method != "tukey")


def test_a_position_in_a_plot_is_the_rows_default_label():
    fit = rk.robust("calls ~ year", rk.load("phones"))
    assert rk.plot.weights(fit).lines[0].get_xdata().tolist() == list(range(24))


@pytest.mark.parametrize("end", ["min", "max"])
def test_the_foot_of_the_sse_curve_stays_in_its_panel(end):
    hand = rk.explore.line_by_hand()
    bowl = hand.set(height=getattr(hand.controls["height"], end)).figure().axes[1]
    curve = max(bowl.lines, key=lambda line: len(line.get_ydata()))
    assert curve.get_ydata().min() < bowl.get_ylim()[1]


def test_readouts_give_the_sliders_value_and_the_share_left_out():
    assert "At age 101.5 " in rk.explore.bands().set(x=101.5).readout
    resampling = rk.explore.bootstrap()
    shares = [
        int(re.search(r"\((\d+)%\)", resampling.set(resamples=k).readout)[1]) for k in range(1, 41)
    ]
    assert np.mean(shares) == pytest.approx(100 / np.e, abs=1.5)


def test_paired_names_both_fits_and_spreads_its_histogram():
    fit = rk.lm("mass ~ flipper", penguins := rk.load("penguins"))
    with pytest.raises(rk.RegkitError, match="'fit' used 342 rows and 'rival' used 333"):
        rk.explore.paired(fit, rk.lm("mass ~ flipper + sex", penguins))
    pairs = rk.explore.paired(fit)
    assert np.ptp(pairs.figure().axes[1].get_xlim()) < 40 * pairs.numbers["sd_difference"]
