import pytest

import regkit as rk
from tests.support import ROOT

BUNDLED = rk.datasets().query("bundled")


@pytest.mark.parametrize("name", BUNDLED.index)
def test_a_set_is_as_the_catalogue_says_and_is_credited(name):
    table, lacking = rk.load(name), BUNDLED.columns[BUNDLED.loc[name].isna()].tolist()
    assert not lacking, f"Give {name} its {lacking} in data/catalogue.toml."
    assert len(table) == BUNDLED.loc[name, "rows"]
    assert table.index.is_unique
    assert set(table.attrs["labels"]) <= set(table)
    assert f"| {name} |" in (ROOT / "data" / "README.md").read_text(encoding="utf-8"), (
        f"Give {name} a row in data/README.md."
    )


def test_each_load_is_fresh():
    first = rk.load("trees")
    first.iloc[0, 0] = -1
    first.attrs["labels"].clear()
    assert rk.load("trees").iloc[0, 0] == 8.3
    assert rk.load("trees").attrs["labels"]


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(rk.RegkitError, match="Did you mean 'penguins'"):
        rk.load("pengiuns")
