"""Past a limit there is a clear refusal, and just inside it a result."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from regkit import limits
from tests.support import assert_close

NAMES = [f"x{k}" for k in range(400)]
WIDE = pd.DataFrame(np.random.default_rng(1).uniform(1, 2, (450, 401)), columns=["y", *NAMES])
NINE = f"({'*'.join(NAMES[:9])})"

FORMULAS = {
    "length": ("y ~ x0" + " + x1" * 2500, "12,506 characters"),
    "brackets": ("y ~ " + "(" * 3000 + "x0" + ")" * 3000, "50 deep"),
    "functions": ("log(" * 1000 + "y" + ")" * 1000 + " ~ x0", "50 deep"),
    "signs": ("y ~ I(" + "-" * 9000 + "x0)", "50 deep"),
    "powers": ("y ~ I(x0" + "^1" * 4000 + ")", "50 deep"),
    "differences": ("y ~ I(x0" + "-1" * 4000 + ")", "50 deep"),
    "products": ("y ~ " + "*".join(NAMES[:40]), "too many terms"),
    "all pairs": ("y ~ .^2", "too many terms"),
    "all orders": (f"y ~ ({'+'.join(NAMES[:30])})^1e300", "too many terms"),
    "repeated work": ("y ~ " + "+".join([f"{NINE}:{NINE}"] * 100), "too many terms"),
    "repeated dots": ("y ~ ." + "+." * 4000, "too many terms"),
    "degree": ("y ~ poly(x0, 400)", "degree is 100"),
}


@pytest.mark.parametrize(("formula", "message"), FORMULAS.values(), ids=FORMULAS)
def test_a_formula_past_a_limit(formula, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm(formula, WIDE)


def test_a_long_sum_is_not_deep():
    fit = rk.lm("y ~ " + " + ".join(NAMES) + " - 1", WIDE)
    assert fit.coef.index.tolist() == NAMES
    assert_close(fit.coef, np.linalg.lstsq(WIDE[NAMES], WIDE["y"])[0], 1e-6)
    total = f"I({' + '.join(NAMES)} - x0 + x1)"
    x = WIDE[NAMES[1:]].sum(axis=1) + WIDE["x1"]
    assert_close(rk.lm(f"y ~ {total}", WIDE).coef[total], np.polyfit(x, WIDE["y"], 1)[0])


def test_the_deepest_formula_is_fitted():
    deep = "abs(" * (limits.FORMULA_DEPTH - 1) + "x0" + ")" * (limits.FORMULA_DEPTH - 1)
    assert_close(rk.lm(f"y ~ {deep}", WIDE).coef, np.polyfit(WIDE["x0"], WIDE["y"], 1)[::-1])


@pytest.mark.parametrize(
    ("rows", "levels", "message"),
    [(5000, 2000, "limit is 1,000. 'id' alone has 2,000"), (100_000, 400, "limit is 300.*sample")],
)
def test_a_design_past_a_limit(rows, levels, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.lm("y ~ factor(id)", {"y": np.arange(rows), "id": np.arange(rows) % levels})


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(rk.RegkitError, match="limit of 100 MB"):
        rk.read_table(tmp_path / "large.csv")


def test_the_limit_holds_for_streams_and_for_what_is_packed(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    table = pd.DataFrame({"x": ["the same long text"] * 2000})
    table.to_excel(sheet := io.BytesIO(), index=False)
    text = table.to_csv().encode()
    files = {"The file": text, "Unpacked, the file": gzip.compress(text)}
    for message, contents in (files | {"Unpacked, the spreadsheet": sheet.getvalue()}).items():
        with pytest.raises(rk.RegkitError, match=message):
            rk.read_table(io.BytesIO(contents))


@pytest.mark.parametrize("text", ["1,2\n" * 6_000_000, "1,2\n" * 5000 + "1," * 5000], ids=len)
def test_too_many_cells(text):
    with pytest.raises(rk.RegkitError, match="limit is 10,000,000 cells"):
        rk.read_table(io.StringIO("x,y\n" + text))
