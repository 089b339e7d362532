"""What every explorer owes its user. A new one is tested here as soon as it is in __all__."""

import inspect
import re

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

import regkit as rk
from regkit.explore.controls import extremes
from regkit.explore.explorer import Explorer, Reading
from tests.fits import awkward_fits

EXPLORERS = {name: getattr(rk.explore, name) for name in rk.explore.__all__}
ON_DATA = [name for name, make in EXPLORERS.items() if "fit" in inspect.signature(make).parameters]


def frame(explorer):
    return explorer._canvas.frame


def assert_sound(explorer):
    assert not frame(explorer)["failed"], explorer.readout
    assert frame(explorer)["readout"] == explorer.readout
    assert not re.search(r"\b(nan|inf|None)\b|np\.", explorer.readout)


@pytest.mark.parametrize("name", EXPLORERS)
def test_each_control_moves_the_picture_and_reset_restores_it(name):
    settings = dict(mpl.rcParams.copy().items()) | {"backend": None}
    explorer = EXPLORERS[name]()
    start = frame(explorer)
    assert explorer.untouched
    for control in explorer.controls.values():
        pictures = {start["numbers"] + explorer._canvas.scene["numbers"]}
        for value in extremes(control):
            control.value = value  # as the browser does
            assert_sound(explorer)
            pictures.add(frame(explorer)["numbers"] + explorer._canvas.scene["numbers"])
        assert len(pictures) > 1, control
        assert frame(explorer.reset()) == start
    data, _ = explorer._repr_mimebundle_()
    assert data["text/plain"] == explorer.readout
    assert data["image/png"].startswith(b"\x89PNG")
    assert isinstance(explorer.figure(), Figure)
    assert dict(mpl.rcParams.copy().items()) | {"backend": None} == settings


@pytest.mark.parametrize("name", ON_DATA)
@pytest.mark.parametrize("kind", awkward_fits())
def test_any_fit_is_drawn_or_refused_with_a_reason(name, kind):
    try:
        explorer = EXPLORERS[name](awkward_fits()[kind])
    except rk.RegkitError as error:
        assert kind not in ("large", "odd names", "gaps and repeated labels"), error
        assert "needs" in str(error)
        return
    for end in (0, -1):
        assert_sound(explorer)
        explorer.set(**{key: extremes(control)[end] for key, control in explorer.controls.items()})
    assert_sound(explorer)


@pytest.mark.parametrize(
    "name", ["cluster_drag", "overfitting", "reweighting", "three_groups", "weight_power"]
)
def test_an_explorer_that_ignores_weights_says_so(name):
    assert "weights are set aside" in EXPLORERS[name](awkward_fits()["weighted, some zero"]).readout


@pytest.mark.parametrize("name", ON_DATA)
def test_a_table_is_not_a_fit(name):
    with pytest.raises(rk.RegkitError, match=r"rk\.lm"):
        EXPLORERS[name](rk.load("trees"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"z": 1}, "no control 'z'"),
        ({"x": 1e9}, "from 144.5 to 245.5"),
        ({"row": -1}, "row cannot"),
    ],
)
def test_set_refuses_what_a_control_cannot_take(values, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.explore.outlier_drag().set(**values)


class Brittle(Explorer):
    def __init__(self):
        self.frames = 0
        super().__init__({name: rk.explore.controls.slider(name, 0, 2, 1) for name in "ab"})

    def still(self, ax):
        ax.set(xlim=(0, 2))

    def moving(self, ax):
        self.frames += 1
        return Reading(f"{1 / self['a']}")


def test_set_draws_once():
    assert Brittle().set(a=2, b=2).frames == 2


def test_a_failure_is_raised_by_set_and_shown_after_a_slider_move():
    explorer = Brittle()
    with pytest.raises(ZeroDivisionError):
        explorer.set(a=0)
    explorer.reset().controls["a"].value = 0
    assert frame(explorer)["failed"]
    assert "ZeroDivisionError" in frame(explorer)["readout"]
    explorer.controls["a"].value = 2
    assert (frame(explorer)["failed"], explorer.readout) == (False, "0.5")


@pytest.mark.parametrize("name", EXPLORERS)
def test_no_slider_makes_the_axes_jump(name):
    explorer = EXPLORERS[name]()
    scene = explorer._canvas.scene
    for control in explorer.controls.values():
        for value in extremes(control) if "Slider" in type(control).__name__ else []:
            control.value = value
            assert explorer._canvas.scene is scene, control
