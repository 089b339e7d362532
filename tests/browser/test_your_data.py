"""Chapter 15 in real JupyterLab: from an uploaded file to a downloaded report."""

import numpy as np
import pytest
from playwright.sync_api import expect

from regkit.wording import number
from scripts.browser import cell, command, reload, run_cell
from tests.fits import table


@pytest.fixture(scope="module")
def guide(lab):
    with lab.notebook("15-your-data.ipynb") as page:
        assert page.locator("[data-mime-type*='error']").count() == 0
        page.set_default_timeout(40_000)
        expect.set_options(timeout=40_000)
        yield page.locator(".jp-OutputArea-output:has(.regkit-results)").first


def upload(guide, name, contents):
    guide.get_by_role("button", name="1 Data").click()
    with guide.page.expect_file_chooser() as chooser:
        guide.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": contents})


def test_a_european_file_reaches_a_report(guide, lab, tmp_path):
    data = table().round(3)[["y", "x", "z"]].set_axis(["Größe <cm>", "Preis $", "z"], axis=1)
    text = "Meine Daten\n" + data.to_csv(index=False, sep=";", decimal=",") + "Summe;640,5;200,1\n"
    upload(guide, "größe.csv", text.encode("cp1252"))
    guide.get_by_role("button", name="Leave it out").click()
    expect(guide).to_contain_text("größe.csv has 40 rows and 3 columns")

    guide.get_by_role("button", name="2 Fit").click()
    guide.get_by_label("Response, y").select_option("Größe <cm>")
    guide.get_by_label("Predictor, x").select_option("Preis $")
    expect(guide).to_contain_text(number(np.polyfit(data["Preis $"], data["Größe <cm>"], 1)[0]))
    guide.get_by_role("button", name="3 Check").click()
    expect(guide).to_contain_text("Linearity")
    guide.get_by_role("button", name="4 Transform").click()
    guide.get_by_label("Transform y").select_option("log")
    expect(guide).to_contain_text('rk.lm("log(`Größe <cm>`) ~ `Preis $`", data)')
    guide.get_by_role("button", name="5 Compare").click()
    expect(guide).to_contain_text("RMSE")
    guide.get_by_role("button", name="6 Predict").click()
    guide.get_by_role("textbox").fill("5")
    guide.get_by_role("textbox").press("Enter")
    line = np.polyfit(data["Preis $"], np.log(data["Größe <cm>"]), 1)
    expect(guide).to_contain_text(predicted := number(np.exp(np.polyval(line, 5))))

    guide.get_by_role("button", name="7 Report").click()
    guide.get_by_label("Question").fill("Is <b>bigger</b> dearer?")
    expect(guide.get_by_label("Question")).to_have_value("Is <b>bigger</b> dearer?")
    guide.get_by_role("button", name="Make the report").click()
    with guide.page.expect_download() as download:
        guide.get_by_role("link", name="Download the report").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert saved.read_bytes() == (lab.folder / "report.html").read_bytes()

    report = guide.page.context.new_page()
    report.goto(saved.as_uri())
    expect(report.get_by_role("heading", level=1)).to_have_text("Is <b>bigger</b> dearer?")
    expect(report.locator("body")).to_contain_text(predicted)
    drawn = report.evaluate("[...document.images].map(image => image.naturalWidth > 0)")
    assert drawn == [True] * 4
    report.close()


def test_a_file_larger_than_one_message_arrives_whole(guide, lab):
    contents = b"x,y,note\n" + b"".join(
        b"%d,%d,%s\n" % (k, k % 7, b"a" * 6000) for k in range(2000)
    )
    upload(guide, "long.csv", contents)
    expect(guide).to_contain_text("long.csv has 2,000 rows")
    assert (lab.folder / "uploads" / "long.csv").read_bytes() == contents


def test_the_work_survives_a_refusal_a_reload_and_a_second_run(guide):
    page, words = guide.page, "Larger x goes with larger y."

    def assert_as_it_was():
        guide.get_by_role("button", name="7 Report").click()
        expect(guide.get_by_label("Conclusion")).to_have_value(words)
        expect(guide).to_contain_text('rk.read_table("uploads/first.csv"')
        expect(guide).to_contain_text('rk.lm("x ~ z", data)')

    upload(guide, "first.csv", first := table()[["x", "z", "y"]].to_csv(index=False).encode())
    expect(guide).to_contain_text("first.csv has 40 rows")
    guide.get_by_role("button", name="2 Fit").click()
    guide.get_by_label("Response, y").select_option("x")
    guide.get_by_role("button", name="7 Report").click()
    guide.get_by_label("Conclusion").fill(words)

    upload(guide, "empty.csv", b"")
    expect(guide).to_contain_text("the analysis is still of first.csv")
    assert_as_it_was()
    command(page, "docmanager:save")
    reload(page)
    expect(cell(page, "explore.analysis")).to_contain_text("open on first.csv")
    expect(cell(page, "explore.analysis")).to_contain_text(words)
    run_cell(page, "explore.analysis")
    assert_as_it_was()

    upload(guide, "second.csv", table(30)[["x", "z", "y"]].to_csv(index=False).encode())
    expect(guide).to_contain_text("second.csv has 30 rows")
    guide.get_by_role("button", name="7 Report").click()
    expect(guide.get_by_label("Conclusion")).to_have_value("")
    run_cell(page, "explore.analysis")
    upload(guide, "first.csv", first)
    expect(guide).to_contain_text("first.csv has 40 rows")
    assert_as_it_was()
