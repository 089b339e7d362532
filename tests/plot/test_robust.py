import numpy as np
import pytest

import regkit as rk
from tests.support import assert_close

PHONES = rk.load("phones")
FITS = {
    "plain": rk.lm("calls ~ year", PHONES),
    "logged": rk.lm("log(calls) ~ year", PHONES),
    "mm": rk.robust("calls ~ year", PHONES),
}


def test_fits_are_drawn_on_the_original_scale():
    for line, fit in zip(rk.plot.fits(FITS).lines[1:], FITS.values(), strict=True):
        x, y = line.get_data()
        assert_close(y, fit.predict({"year": x}, scale="original")["fit"])


def test_weights_are_the_fits_own():
    assert_close(rk.plot.weights(FITS["mm"]).lines[0].get_ydata(), FITS["mm"].weights)


@pytest.mark.parametrize("name", ["scores", "differences"])
def test_boxes_span_the_quartiles(name):
    result = rk.cross_validate(FITS, repeats=2)
    values = result.scores
    if name == "differences":
        values = values.sub(values["plain"], axis=0)
    ax = getattr(rk.plot, name)(result)
    assert [label.get_text() for label in ax.get_yticklabels()] == list(values)
    spans = [box.get_path().get_extents().intervalx for box in ax.patches]
    assert_close(spans, np.quantile(values, [0.25, 0.75], axis=0).T)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("scores", FITS, "result of rk.cross_validate"),
        ("differences", rk.cross_validate(FITS["plain"]), "two models"),
        ("weights", rk.robust("calls ~ year", PHONES, method="lad"), "chooses its own weights"),
        ("fits", {"mean": rk.lm("calls ~ 1", PHONES)}, "one predictor"),
    ],
)
def test_the_wrong_result_is_refused(name, given, message):
    with pytest.raises(rk.RegkitError, match=message):
        getattr(rk.plot, name)(given)
