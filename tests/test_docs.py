"""The manual's code runs, and its list of names is the package's."""

import re
from pathlib import Path

import pytest

import regkit as rk

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
CODE = {name: re.findall(r"```python\n(.*?)```", text, re.S) for name, text in PAGES.items()}
API = PAGES["api.md"]


@pytest.mark.parametrize("page", [name for name, blocks in CODE.items() if blocks])
@pytest.mark.filterwarnings("ignore::regkit.RegkitWarning")
def test_a_pages_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rk.load("trees").to_csv("survey.csv", index=False)
    names = {"rk": rk}
    for block in CODE[page]:
        exec(block, names)


def section(title):
    return API.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_the_api_page_lists_the_exported_names_and_no_others():
    assert set(re.findall(r"\brk\.(\w+)", API)) == set(rk.__all__)
    plots = set(re.findall(r"`(\w+)`", section("Plots").split("| Topic")[1]))
    assert plots == set(rk.plot.__all__) - {"panels", "style"}
    explorers = section("Explorers").split("| Chapter")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)\(", explorers)) == set(rk.explore.__all__)


def test_tab_completion_offers_only_what_is_documented():
    fit, robust = (way("volume ~ height", rk.load("trees")) for way in (rk.lm, rk.robust))
    documented = set(re.findall(r"\w+", API + PAGES["robust.md"] + PAGES["check.md"]))
    for thing in (rk, rk.plot, rk.explore, fit, robust, rk.check(fit), rk.bootstrap(fit)):
        assert set(dir(thing)) <= documented
        assert all(hasattr(thing, name) for name in dir(thing))


def test_a_guess_at_a_plots_name_is_not_taken_for_a_module():
    with pytest.raises(AttributeError, match=r"regkit.plot has no 'influence'\. (Did|Choose)"):
        rk.plot.influence(None)


@pytest.mark.parametrize("page", PAGES)
def test_each_file_that_a_page_names_exists(page):
    paths = re.findall(r"`((?:regkit|tests|benchmarks|scripts)/[\w/]+\.py)`", PAGES[page])
    assert [path for path in paths if not (ROOT / path).exists()] == []
