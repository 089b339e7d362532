"""A figure as a list of shapes: matplotlib's own drawing calls, recorded so as to be replayed.

A shape is a dict of plain values. Its paths are runs of one array of 16-bit numbers, in tenths of a
pixel with y upward: (code, x, y) for each vertex of a ``path`` or ``mask``, and (x, y) for each of
the ``places`` of a marker. explore/shapes.js replays them on a canvas, and :func:`as_png` in Agg.
"""

import io
from base64 import b64decode, b64encode
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, TransformedPath
from PIL import Image

from regkit.arrays import Floats

DPI, _PARTS, _FARTHEST = 100, 10, 3200  # parts of a pixel; pixels that 16 bits then reach
Shape = dict[str, Any]
Drawing = dict[str, Any]  # its "shapes", and their "numbers" as bytes


class Recorder(RendererBase):
    """A renderer that draws nothing, and keeps what it was asked to draw."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._shapes: list[Shape] = []
        self._numbers, self._in_key = bytearray(), False

    def take(self) -> Drawing:
        """All that was drawn since the last call."""
        drawing = {"shapes": self._shapes, "numbers": bytes(self._numbers)}
        self._shapes, self._numbers = [], bytearray()
        return drawing

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        hatch = gc.get_hatch_path()
        outline = self._path(path, transform, stroke_only=rgbFace is None and hatch is None)
        self._add(gc, self._paint(gc, rgbFace), path=outline)
        if hatch is not None:  # one inch of it, repeated like a marker within the outline
            box = Bbox.intersection(path.get_extents(transform), self._page) or Bbox.unit()
            corners = np.mgrid[
                box.x0 // DPI * DPI : box.x1 : DPI, box.y0 // DPI * DPI : box.y1 : DPI
            ]
            width = self.points_to_pixels(gc.get_hatch_linewidth())
            pen = {"stroke": _hex(gc.get_hatch_color()), "width": width, "mask": outline}
            tile = self._path(hatch, Affine2D().scale(DPI), box=(0, 0, DPI, DPI))
            self._add(gc, pen, path=tile, places=self._store(corners.reshape(2, -1).T))

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        places = trans.transform(path.vertices)
        if len(places := places[(np.abs(places) < _FARTHEST).all(axis=1)]):
            marker = self._path(marker_path, marker_trans)
            self._add(gc, self._paint(gc, rgbFace), path=marker, places=self._store(places))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or prop.get_family() != ["DejaVu Sans"]:  # as outlines, which any browser has
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        bold = prop.get_weight() in ("bold", "semibold", "heavy", "black", 600, 700, 800, 900)
        size = round(self.points_to_pixels(prop.get_size_in_points()), 1)
        length = round(float(self.get_text_width_height_descent(s, prop, False)[0]), 1)
        align = {"center": 0.5, "right": 1}.get(mtext.get_ha() if mtext else "", 0)
        font = [prop.get_style(), "bold" if bold else "normal", size]
        at = [round(float(x), 1), round(float(y), 1), float(angle), length, align]
        return self._add(gc, {"fill": _hex(gc.get_rgb())}, text=s, font=font, at=at)

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        Image.fromarray(np.asarray(im)[::-1]).save(png := io.BytesIO(), "PNG")
        box = [float(x), float(y), im.shape[1], im.shape[0]]
        self._add(gc, {}, image=b64encode(png.getvalue()).decode(), at=box)

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        for corners, colours in zip(triangles_array, colors_array, strict=True):
            colour = _hex(colours.mean(axis=0))
            pen = {"fill": colour, "stroke": colour, "width": 0.5}
            self._add(gc, pen, path=self._path(Path(corners), transform))

    def open_group(self, s: str, gid: Any = None) -> None:
        self._in_key |= s == "legend"

    def close_group(self, s: str) -> None:
        self._in_key &= s != "legend"

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * DPI / 72

    @property
    def _page(self) -> Bbox:
        return Bbox.from_bounds(0, 0, self.width, self.height)

    def _paint(self, gc: GraphicsContextBase, face: Any) -> Shape:
        paint: Shape = {}
        if face is not None:
            forced = gc.get_forced_alpha() or len(face) == 3
            paint["fill"] = _hex((*face[:3], gc.get_alpha()) if forced else face)
        if gc.get_linewidth() and gc.get_rgb()[3]:
            width = round(float(self.points_to_pixels(gc.get_linewidth())), 2)
            paint |= {"stroke": _hex(gc.get_rgb()), "width": width, "cap": gc.get_capstyle()}
            paint["join"] = gc.get_joinstyle()
            if (dashes := gc.get_dashes()[1]) is not None:
                paint["dash"] = [
                    round(float(self.points_to_pixels(dash)), 3) for dash in np.ravel(dashes)
                ]
        return paint

    def _add(self, gc: GraphicsContextBase, paint: Shape, **shape: Any) -> None:
        if (box := gc.get_clip_rectangle()) is not None:
            shape["clip"] = np.round(box.extents, 1).tolist()
        if (mask := gc.get_clip_path())[0] is not None:
            shape["mask"] = self._path(*mask)
        self._shapes.append(shape | paint | ({"key": True} if self._in_key else {}))

    def _path(
        self, path: Any, transform: Any, *, stroke_only: bool = False, box: Any = None
    ) -> list[int]:
        # A line is cut where it leaves the page, and loses the vertices that it can do without.
        box = (-20, -20, self.width + 20, self.height + 20) if stroke_only else box
        simplify = stroke_only and path.codes is None
        path = path.cleaned(transform, True, box, simplify=simplify, curves=True)
        return self._store(np.column_stack([path.codes / _PARTS, path.vertices])[:-1])

    def _store(self, values: Floats) -> list[int]:
        start = len(self._numbers) // 2
        self._numbers += (
            np.rint(values.clip(-_FARTHEST, _FARTHEST) * _PARTS).astype("<i2").tobytes()
        )
        return [start, len(self._numbers) // 2]


@lru_cache(4096)
def _measure(text: str, font: FontProperties, ismath: Any) -> Any:
    return RendererAgg(1, 1, DPI).get_text_width_height_descent(text, font, ismath)


def _hex(colour: Any) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


def as_png(drawings: list[Drawing], size: list[int], zoom: int = 2) -> bytes:
    """Drawings, one over another, as a picture for a page that has no canvas."""
    agg = RendererAgg(zoom * size[0], zoom * size[1], zoom * DPI)
    for drawing in drawings:
        numbers = np.frombuffer(drawing["numbers"], "<i2")
        for shape in drawing["shapes"]:
            _replay(agg, shape, numbers, zoom)
    picture = Image.fromarray(np.asarray(agg.buffer_rgba())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _replay(agg: Any, shape: Shape, numbers: Any, zoom: int) -> None:
    def path(name: str) -> Path:
        rows = numbers[slice(*shape[name])].reshape(-1, 3)
        return Path(rows[:, 1:], rows[:, 0])

    gc, scale, points = agg.new_gc(), Affine2D().scale(zoom / _PARTS), 72 / DPI
    face = to_rgba(shape["fill"]) if "fill" in shape else None
    gc.set_foreground(shape.get("stroke", face or "none"))
    gc.set_linewidth(shape.get("width", 0) * points)
    gc.set_capstyle(shape.get("cap", "butt"))
    gc.set_dashes(0, [dash * points for dash in shape.get("dash", [])] or None)
    if "clip" in shape:
        gc.set_clip_rectangle(Bbox.from_extents(*np.multiply(shape["clip"], zoom)))
    if "mask" in shape:
        gc.set_clip_path(TransformedPath(path("mask"), scale))
    if "text" in shape:
        (x, y, angle, *_), (style, weight, size) = shape["at"], shape["font"]
        font = FontProperties("DejaVu Sans", style, weight=weight, size=size * points)
        agg.draw_text(gc, zoom * x, agg.height - zoom * y, shape["text"], font, angle)
    elif "image" in shape:
        x, y, width, height = (round(zoom * value) for value in shape["at"])
        image = Image.open(io.BytesIO(b64decode(shape["image"]))).resize((width, height))
        agg.draw_image(gc, x, y, np.asarray(image)[::-1].copy())
    elif "places" in shape:
        for place in numbers[slice(*shape["places"])].reshape(-1, 2):
            agg.draw_path(gc, path("path"), Affine2D().translate(*place) + scale, face)
    elif len(outline := path("path")):
        agg.draw_path(gc, outline, scale, face)
