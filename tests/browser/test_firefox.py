"""The start page in a stock Firefox, which Playwright cannot drive. It speaks WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time
from contextlib import closing

import pytest
import websocket

import regkit as rk
from regkit.cli.lab import START_ADDRESS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


@pytest.fixture
def send(tmp_path):
    if FIREFOX is None:
        pytest.skip("needs firefox-esr on the PATH")
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    firefox = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        address = next(m[0] for line in firefox.stderr if (m := re.search(r"ws://\S+", line)))
        with closing(
            websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
        ) as link:

            def send(method, **params):
                link.send(json.dumps({"id": 1, "method": method, "params": params}))
                answer = json.loads(link.recv())
                assert answer["type"] == "success", answer
                return answer["result"]

            send("session.new", capabilities={})
            yield send
    finally:
        firefox.terminate()
        firefox.communicate()


def test_a_penguin_is_dragged(lab, send):
    context = send("browsingContext.create", type="tab")["context"]

    def value_of(code):
        """As soon as it has one."""
        for _ in range(600):
            found = send(
                "script.evaluate", expression=code, target={"context": context}, awaitPromise=True
            )
            if value := found.get("result", {}).get("value"):
                return value
            time.sleep(0.2)
        pytest.fail(f"Never true: {code}")

    send("browsingContext.setViewport", context=context, viewport={"width": 1280, "height": 1000})
    address = f"http://127.0.0.1:{lab.port}{START_ADDRESS}?reset&token={lab.token}"
    send("browsingContext.navigate", context=context, url=address, wait="complete")
    value_of(f"{KERNEL}?.status === 'idle'")
    value_of("jupyterapp.commands.execute('notebook:run-all-cells').then(() => true)")
    canvas = "document.querySelector('canvas[data-painted=true]')"
    value_of(f"{canvas} && !{canvas}.scrollIntoView({{block: 'center'}})?.x")
    time.sleep(1)
    box = json.loads(value_of(f"JSON.stringify({canvas}.getBoundingClientRect())"))
    twin = rk.explore.outlier_drag(measures=False)
    x, y = twin._stage.axes[0].transData.transform((twin["x"], twin["y"]))
    moves = [
        {"type": "pointerMove", "x": round(box["left"] + x), "y": round(box["bottom"] - y)},
        {"type": "pointerDown", "button": 0},
        {
            "type": "pointerMove",
            "x": round(box["right"]),
            "y": round(box["bottom"]),
            "duration": 300,
        },
        {"type": "pointerUp", "button": 0},
    ]
    send(
        "input.performActions",
        context=context,
        actions=[{"type": "pointer", "id": "mouse", "actions": moves}],
    )
    corner = twin.set(x=twin.controls["x"].max, y=twin.controls["y"].min)
    assert value_of(f"{canvas}.ariaLabel === {json.dumps(corner.readout)}")
    value_of("jupyterapp.serviceManager.sessions.shutdownAll().then(() => true)")
