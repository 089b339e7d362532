from itertools import count

from regkit.progress_bar import progress


def test_a_quick_run_prints_nothing(capsys):
    assert list(progress(range(5), "Counting")) == [0, 1, 2, 3, 4]
    assert capsys.readouterr() == ("", "")


def test_a_long_run_shows_a_bar_from_where_it_has_got_to(capsys, monkeypatch):
    monkeypatch.setattr("regkit.progress_bar.monotonic", count().__next__)  # a second a step
    assert list(progress(range(5), "Counting")) == [0, 1, 2, 3, 4]
    assert "Counting:  40%" in capsys.readouterr().err


def test_a_run_within_a_run_gets_no_second_bar(capsys, monkeypatch):
    monkeypatch.setattr("regkit.progress_bar.monotonic", count(step=3).__next__)
    assert [k for _ in progress("ab", "Outer") for k in progress([1, 2], "Inner")] == [1, 2, 1, 2]
    shown = capsys.readouterr().err
    assert "Outer" in shown
    assert "Inner" not in shown
