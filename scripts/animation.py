"""Record the README's drag in real JupyterLab: python -m scripts.animation"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

import regkit as rk
from scripts.browser import explorer, open_lab, pixel

GIF = Path(__file__).parents[1] / "docs" / "drag.gif"
ROUTE = np.array([(217, 5850), (198, 6900), (150, 6800), (160, 2400), (241, 2000), (217, 5850)])
FRAMES_A_LEG = 9


def main() -> None:
    twin, frames = rk.explore.outlier_drag(), []
    with open_lab() as lab, lab.notebook("00-start.ipynb") as page:
        output = explorer(page)
        page.mouse.move(*pixel(output, twin, *ROUTE[0]))
        page.mouse.down()
        for place in np.linspace(ROUTE[:-1], ROUTE[1:], FRAMES_A_LEG, axis=1).reshape(-1, 2):
            page.mouse.move(*pixel(output, twin, *place))
            page.wait_for_timeout(500)
            frames.append(Image.open(io.BytesIO(output.screenshot())).convert("RGB"))
    palette = frames[0].quantize(64, Image.Quantize.MAXCOVERAGE)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(GIF, save_all=True, append_images=others, duration=110, loop=0)


if __name__ == "__main__":
    main()
