"""An author's own explorer, as a function and as a subclass."""

import pytest

import regkit as rk
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Pointer, Reading, live


def sliders():
    return {name: controls.slider(name, 0, 4, 1, step=0.1) for name in ("top", "height")}


def test_a_scene_is_drawn_again_only_for_the_controls_that_it_names():
    scenes = []

    def scene(ax, top):
        scenes.append(top)
        ax.set(ylim=(0, top))
        return lambda height: Reading(f"{height} of {ax.get_ylim()[1]}", share=height / top)

    explorer = live(scene, sliders())
    assert explorer.set(height=2).set(top=4).set(height=3).readout == "3.0 of 4.0"
    assert (scenes, explorer.numbers) == ([1, 4], {"share": 0.75})


def test_a_still_figure_leaves_the_live_one_alone():
    def scene(ax):
        return lambda height: Reading(f"{len(ax.plot(0, height) and ax.lines)}")

    explorer = live(scene, sliders())
    figure = explorer.figure()
    assert explorer.set(height=3).readout == "1"
    assert [line.get_ydata()[0] for line in figure.axes[0].lines] == [1]


def test_dragging_and_clicking():
    def scene(ax):
        ax.set(xlim=(0, 1), ylim=(0, 10))

        def frame(height):
            drag, click = (lambda _, x, y: {"height": y}), (lambda *_: {"top": height})
            return Reading(""), Pointer([(0.5, height)], drag, click)

        return frame

    explorer = live(scene, sliders())
    left, bottom, _, top, _ = explorer._canvas.scene["panels"][0]
    for share, height in [(0.3, 3), (0.9, 4)]:  # the slider ends at 4
        place = [left, bottom + share * (top - bottom)]
        explorer._canvas.pointer = {"handle": 0, "place": place, "time": share}
        assert explorer["height"] == pytest.approx(height)
    explorer._canvas._handle_custom_msg(
        {"click": [left + 9, bottom + 9], "handle": 0, "after": {}}, []
    )
    assert explorer["top"] == 4


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (lambda ax: None, "return frame"),
        (lambda ax: lambda: None, "return Reading"),
        (lambda ax: lambda heigth: Reading(""), "Did you mean 'height'"),
        (lambda left, right: lambda: Reading(""), "no panel is left"),
    ],
)
def test_an_authors_slip_is_named(scene, message):
    with pytest.raises(rk.RegkitError, match=message):
        live(scene, sliders())


class Careless(Explorer):
    """It calls super first, and names nothing in redraw_on."""

    def __init__(self):
        super().__init__(sliders())
        self.unit = "m"

    def still(self, ax):
        ax.set(xlim=(0, self["top"]), ylim=(0, self.controls["height"].value))

    def moving(self, ax):
        return Reading(f"{ax.get_xlim()[1]:g} by {ax.get_ylim()[1]:g} {self.unit}")


def test_a_subclass_needs_no_special_order_and_never_goes_stale():
    assert Careless().set(top=3).set(height=2).readout == "3 by 2 m"


def test_a_click_that_overtakes_the_end_of_a_drag_still_comes_after_it():
    explorer = rk.explore.outlier_drag()
    panel, canvas = explorer._stage.axes[0], explorer._canvas
    place = panel.transData.transform((200, 4000)).tolist()
    let_go = {"handle": 3, "place": place, "time": 1, "resting": True}
    canvas._handle_custom_msg({"click": place, "handle": 5, "after": let_go}, [])
    canvas.set_state({"pointer": let_go})
    assert explorer.controls["row"].index == 5
    assert explorer.handles()[3] == pytest.approx([200, 4000])
