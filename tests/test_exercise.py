import numpy as np
import pandas as pd
import pytest

import regkit as rk
from regkit.exercise.kinds import Choice, Goal, Model, Need, Written
from regkit.exercise.value import Value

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


@pytest.mark.parametrize(
    ("right", "given"),
    [
        *[(496.91, text) for text in ["497 g", "496,9", "about 497 g/month", "4.969e2", "497 m2"]],
        *[(right, "−29.6%") for right in (-29.62, -0.2962)],
        *[(4156.3, text) for text in ["4,156", "4.156", "4 156,3", "$4,156.3"]],
        *[([-1.41, 170.2], text) for text in ["-1.41 to 170.2", "(-1,41; 170,2)", "[-1.41,170.2]"]],
        ([120.3, 170.2], "120-170"),
    ],
)
def test_an_answer_is_read_as_a_student_would_write_it(right, given):
    assert Value(answer=right).check(given)
    assert not Value(answer=np.multiply(right, 1.3)).check(given)


def test_a_whole_result_gets_told_what_to_give():
    fit = rk.lm("volume ~ height", rk.load("trees"))
    assert ".p_value" in value.check(rk.t_test(fit, "height")).message
    assert (
        "`fit`, `lower` and `upper`"
        in value.check(fit.predict({"height": 70}, interval="confidence")).message
    )
    assert ".loc['height', 'upper']" in value.check(fit.tidy()).message
    assert "point for decimals" in value.check((496, 9)).message


def test_a_rounding_that_a_slip_shares_is_asked_for_more_digits():
    rmse = Value(answer=4.412, slips=[(4.387, "The parabola's.")])
    assert "more significant digits" in rmse.check(4.4).message
    assert (bool(rmse.check(4.41)), rmse.check(4.39).message) == (True, "The parabola's.")


def test_digits_says_how_many_must_be_right():
    slope = Value(answer=49.6856, digits=4)
    assert [bool(slope.check(v)) for v in (49.69, 49.686, 49.68, 49.7)] == [1, 1, 0, 0]
    assert "4 significant digits" in slope.check(49.7).message


def test_written_work_is_shown_a_model_and_never_called_right():
    written = Written(answer="Heavier on average.", look_for=["Units."])
    assert "Heavier" not in repr(written.check("..."))
    said = written.check("Birds with longer flippers are heavier, by some 50 g a millimetre.")
    assert (bool(said), said.done) == (False, True)
    assert all(part in repr(said) for part in ("not been marked", "Heavier on average.", "Units."))


def test_every_sound_model_passes():
    trees = rk.load("trees")
    straight = Need(lambda now: "linearity" not in now["concerns"], "It bends.", "")
    model = Model(data=trees, response="volume", needs=[straight])
    for sound in ("log(volume) ~ log(diameter)", "volume ~ poly(diameter, 2)"):
        assert model.check(rk.lm(sound, trees))
    for unsound, message in [
        (rk.lm("volume ~ diameter", trees), "It bends."),
        (rk.lm("diameter ~ volume", trees), "should be `volume`"),
        (rk.lm("volume ~ diameter", trees[:9]), "nearly all of its rows"),
        (rk.lm("log(volume) ~ log(diameter)", trees[:25]), "leaves out 6 rows"),
        ("volume ~ diameter", "a fit"),
    ]:
        assert message in model.check(unsound).message


@pytest.mark.parametrize("text", ["0.497", "0,497 g", "0 497"])
def test_no_group_of_thousands_begins_with_zero(text):
    assert not Value(answer=496.9).check(text)


def test_a_unit_is_not_praised():
    assert "not its unit" in Value(answer=496.9).check("497 kg").message
    assert "unit" not in Value(answer=496.9).check("4.969e2").message
