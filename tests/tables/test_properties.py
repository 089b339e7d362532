"""Over many seeded files: a plain table is not asked about, and a messy one is never misread."""

import io

import numpy as np
import pandas as pd
import pytest

from regkit.tables.choices import AmbiguousFileError
from regkit.tables.read_table import read_quietly
from tests.tables.made_tables import NAMES, measured_table, plain_table, saved_with_habits


def answered(contents, **answers):
    """The tables that the file reads as, for every way of answering its questions."""
    try:
        return [read_quietly(io.BytesIO(contents), **answers)]
    except AmbiguousFileError as doubt:
        assert doubt.argument not in answers
        values = ["drop"] if doubt.argument == "totals" else doubt.options.values()
        return [
            t for value in values for t in answered(contents, **answers, **{doubt.argument: value})
        ]


def test_a_plain_table_is_seldom_asked_about():
    asked, rng = 0, np.random.default_rng(1)
    for _ in range(2000):
        text = (table := plain_table(rng)).to_csv(index=False, float_format="%.10g")
        try:
            read = read_quietly(io.StringIO(text))
        except AmbiguousFileError:
            asked += 1
        else:
            pd.testing.assert_frame_equal(read, table, check_dtype=False)
    assert asked < 20


@pytest.mark.parametrize("rows", [8, 30, 1200])
def test_any_mix_of_habits_reads_back_the_same(rows):
    for seed in range(150 if rows < 100 else 25):
        rng = np.random.default_rng([rows, seed])
        table = measured_table(rng, rows)
        readings = answered(saved_with_habits(table, rng))
        same = [read.astype(table.dtypes, errors="ignore").equals(table) for read in readings]
        assert any(same), (seed, readings[0].attrs, readings[0].tail())


@pytest.mark.parametrize(("statistic", "label"), [("sum", "Kokku"), ("mean", "Snitt")])
def test_cases_added_under_an_old_summary_are_kept(statistic, label):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        n, added = rng.integers(8, 21), rng.integers(1, 5)
        table = pd.DataFrame({"x": rng.integers(5, 26, n), "y": rng.uniform(40, 98, n).round(1)})
        table.index = pd.Index(NAMES[:n], name="name")
        summary = table[:-added].agg([statistic]).round(2).set_axis([label])
        text = pd.concat([table[:-added], summary, table[-added:]]).to_csv(index_label="name")
        assert read_quietly(io.StringIO(text), totals="drop")["name"].tolist() == NAMES[:n], seed
