"""The files that tests/reference/r_files.R wrote."""

import io

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from tests.support import REFERENCE

PLOTS = pd.DataFrame(
    {
        "site": ["Åre", "Δήλος", None],
        "soil": pd.Categorical(["sand", None, "clay"], ["sand", "clay"]),
        "sown": pd.to_datetime(["2024-01-31", None, "1960-03-01"]),
        "cut": pd.to_datetime(["2024-07-01 12:30", None, "2024-07-02 08:00"], utc=True),
        "plants": [4, np.nan, 6],
        "row": [1, 2, 3],
        "mass": [1.234, 2.5, np.nan],
        "wet": [True, False, True],
    }
)


def test_a_tibble_keeps_its_kinds_and_its_levels_order():
    table = rk.read_table(REFERENCE / "plots.rds")
    pd.testing.assert_frame_equal(table, PLOTS)
    assert rk.lm("mass ~ 1", table).n == 2


def test_the_first_data_frame_is_read_and_the_others_are_named():
    with pytest.warns(rk.RegkitWarning, match="data frame 'plots', not 'named'"):
        pd.testing.assert_frame_equal(rk.read_table(REFERENCE / "plots.RData"), PLOTS)
    named = rk.read_table(REFERENCE / "plots.RData", sheet="named")
    assert named["x"].to_dict() == {"Iowa": 1, "Ohio": 2}


@pytest.mark.parametrize(
    ("name", "length", "message"),
    [
        ("no_table.rds", None, "no data frame"),
        ("twice.rds", None, "more than one column named 'x'"),
        ("plots.RData", 150, "cut short"),
    ],
)
def test_refused(name, length, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.read_table(io.BytesIO((REFERENCE / name).read_bytes()[:length]))


def test_a_workspace_with_a_function_and_a_scaled_column():
    table = rk.read_table(REFERENCE / "workspace.RData")
    assert table["z"].tolist() == [-1, 0, 1]
    assert table["plot"].dropna().to_dict() == {0: "b", 2: "a"}
