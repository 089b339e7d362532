import numpy as np
import pandas as pd
import pytest

from regkit.exercise import Choice, Goal, Value

TEXTS = {"hints": ["gentle", "strong"], "why": "Because."}
value = Value(answer=0.47432, code="answer = 1", slips=[(0.4739, "The other one.")], **TEXTS)
choice = Choice(answer="b", slips={"a": "Not a."}, **TEXTS)
goal = Goal(needs=[], code="", **TEXTS)


@pytest.mark.parametrize(
    "answer",
    [0.47432, np.float32(0.47432), "0.4743", pd.Series([0.4743]), pd.DataFrame([0.4743]), [0.4743]],
)
def test_any_fair_form_is_right(answer):
    assert value.check(answer)


@pytest.mark.parametrize(
    ("answer", "right"), [(4156.3, True), (4160, True), (4200, True), (4000, False), (4180, False)]
)
def test_rounding_to_two_digits_is_fair_but_other_nearby_numbers_are_not(answer, right):
    assert bool(Value(answer=4156.28, code="", **TEXTS).check(answer)) is right


def test_a_count_must_be_exact():
    count = Value(answer=1234, code="", **TEXTS)
    assert count.check(1234.0)
    assert not count.check(1235)


def test_an_interval_is_two_numbers():
    interval = Value(answer=[1.5, 2.5], code="", **TEXTS)
    assert interval.check(pd.DataFrame({"lower": [1.5], "upper": [2.5]}))
    assert "2 numbers" in interval.check(1.5).message


def test_the_nearest_known_value_speaks():
    assert value.check(0.4739).message == "The other one."
    assert "sign" in value.check(-0.4743).message


@pytest.mark.parametrize("answer", ["b", "B", " (b) ", ["b"]])
def test_a_letter_in_any_dress(answer):
    assert choice.check(answer)


@pytest.mark.parametrize("exercise", [value, choice, goal])
@pytest.mark.parametrize(
    "answer", [object(), "<b>", [], {}, [[1], [1, 2]], np.nan, np.inf, len, 2j]
)
def test_check_never_raises(exercise, answer):
    assert exercise.check(answer).verdict == "wrong"


def test_hints_grow_stronger_and_then_stay():
    exercise = Choice(answer="a", slips={}, **TEXTS)
    said = [exercise.hint().message for _ in range(3)]
    assert "gentle" in said[0]
    assert "strong" in said[1]
    assert said[2] == said[1]
