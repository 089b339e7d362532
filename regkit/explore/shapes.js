// Replays the shapes that plot/shapes.py recorded. A point is [x, y] in pixels: in the figure with
// y upward, or on the page with y downward.

const PARTS = 10; // of a pixel, in the recorded numbers
const SMALLEST_SCALE = 0.87; // below it, the smallest labels would be under 10 px high
const KEY = { sample: 34, gap: 10, line: 18 }; // pixels, for a key that is set under its panel
const FONTS = '"DejaVu Sans", Verdana, sans-serif';
const CAPS = { projecting: "square", round: "round" };
const pictures = new Map();

/** Where each panel goes on a page so wide. On a narrow one they stack, and text keeps its size. */
function arrange(scene, width) {
  const [across, up] = scene.size;
  const scale = width / across;
  if (scale >= SMALLEST_SCALE) {
    const toPage = ([x, y]) => [x * scale, (up - y) * scale];
    const toFigure = ([x, y]) => [x / scale, up - y / scale];
    const whole = { toPage, toFigure, left: 0, right: width };
    return { scale, height: up * scale, tileAt: () => whole, tileOnPage: () => whole };
  }
  const [before, after, below, above] = scene.margins;
  const usual = across / scene.columns;
  const columns = Math.min(Math.max(Math.floor((1.35 * width) / usual), 1), scene.columns);
  const room = width / columns;
  const tiles = scene.panels.map(([x0, y0, x1, y1, keepsShape], k) => {
    const kx = (room - before - after) / (x1 - x0);
    const ky = keepsShape ? kx : 1;
    const [left, tall] = [(k % columns) * room, (y1 - y0) * ky];
    const tile = { left, right: left + room, tall: above + tall + below };
    tile.distance = ([x, y]) =>
      Math.hypot(Math.max(x0 - before - x, x - x1 - after, 0), Math.max(y0 - below - y, y - y1 - above, 0));
    // Only the inside of a panel is stretched. Its margins hold text, and stay as they are.
    const stretch = (value, end, factor) => {
      const inside = Math.min(Math.max(value, 0), end);
      return inside * factor + value - inside;
    };
    tile.toPage = ([x, y]) => [left + before + stretch(x - x0, x1 - x0, kx), tile.top + above + stretch(y1 - y, y1 - y0, ky)];
    tile.toFigure = ([x, y]) => [x0 + (x - left - before) / kx, y1 - (y - tile.top - above) / ky];
    return tile;
  });
  const least = (measure) => tiles.reduce((best, tile) => (measure(tile) < measure(best) ? tile : best));
  const tileAt = (point) => least((tile) => tile.distance(point));

  // A key would cover a small panel, so its entries go in rows underneath.
  const keys = new Map();
  let entry = [];
  for (const shape of scene.shapes.filter((shape) => shape.key)) {
    if (!shape.fill?.startsWith("#ffffff") || shape.places) entry.push(shape); // not its frame
    if (shape.text === undefined) continue;
    const [x, y, , length] = shape.at;
    const tile = tileAt([x, y]);
    if (!(tile.cursor + KEY.sample + length < room)) [tile.cursor, tile.tall] = [0, tile.tall + KEY.line];
    const [left, down] = [tile.left + tile.cursor + KEY.sample, tile.tall - 6];
    const place = { ...tile, toPage: ([u, v]) => [left + u - x, tile.top + down + y - v] };
    entry.splice(0).forEach((part) => keys.set(part, place));
    tile.cursor += KEY.sample + length + KEY.gap;
  }
  let height = 0;
  for (let first = 0; first < tiles.length; first += columns) {
    const row = tiles.slice(first, first + columns);
    row.forEach((tile) => (tile.top = height));
    height += Math.max(...row.map((tile) => tile.tall));
  }
  const tileOnPage = ([x, y]) => tiles.findLast((tile) => x >= tile.left && y >= tile.top) ?? tiles[0];
  return { scale: 1, height, tileAt, tileOnPage, keys };
}

/** For a dark page: greys are turned over, and colours keep their hues but become light. */
function forDark(colour) {
  const [r, g, b, alpha] = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  const lift = Math.max(150 - (0.3 * r + 0.59 * g + 0.11 * b), 0) / 190;
  const change = most - least < 30 ? (v) => 255 - 0.933 * v : (v) => v + (255 - v) * lift;
  return `rgb(${[r, g, b].map(change).join(" ")} / ${alpha / 255})`;
}

function outline(numbers, [start, end], toPage) {
  const path = new Path2D();
  const at = (k) => toPage([numbers[k + 1] / PARTS, numbers[k + 2] / PARTS]);
  for (let k = start; k < end; k += 3) {
    const code = numbers[k]; // matplotlib's own
    if (code === 1) path.moveTo(...at(k));
    else if (code === 2) path.lineTo(...at(k));
    else if (code === 3) path.quadraticCurveTo(...at(k), ...at((k += 3)));
    else if (code === 4) path.bezierCurveTo(...at(k), ...at((k += 3)), ...at((k += 3)));
    else path.closePath();
  }
  return path;
}

function write(pen, { text, font: [style, weight, size], at: [x, y, angle, length, align] }, tile, scale) {
  const held = angle ? 0 : align * length; // the point of the text that stays with the panel
  let [left, baseline] = tile.toPage([x + held, y]);
  let room = length * scale;
  if (!angle) {
    room = Math.min(room, tile.right - tile.left);
    left = Math.max(Math.min(left - held * scale, tile.right - room), tile.left);
  } else if (angle === 90) baseline = tile.toPage([x, y + length / 2])[1] + room / 2;
  pen.font = `${style} ${weight} ${size * scale}px ${FONTS}`;
  pen.translate(left, baseline);
  pen.rotate((-angle * Math.PI) / 180);
  pen.fillText(text, 0, 0, room + 1);
}

/** Paint a drawing on a cleared canvas. `again` is called when an image in it has loaded. */
function paint(canvas, { shapes, numbers: bytes }, layout, dark, again) {
  const numbers = new Int16Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength));
  const [pen, { scale }] = [canvas.getContext("2d"), layout];
  const density = canvas.width / layout.width;
  const pair = (k) => [numbers[k] / PARTS, numbers[k + 1] / PARTS];
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, layout.width, layout.height + 1);
  for (const shape of shapes) {
    const { clip, places, path } = shape;
    const anchor = clip ? [(clip[0] + clip[2]) / 2, (clip[1] + clip[3]) / 2] : (shape.at ?? pair(places?.[0] ?? path[0] + 1));
    const tile = layout.keys?.get(shape) ?? layout.tileAt(anchor);
    // Where panels are moved, the white under them and under a key would fall in the wrong place.
    if (layout.keys && !places && !layout.keys.has(shape) && (shape.key ? shape.fill?.startsWith("#ffffff") : shape.fill === "#ffffffff" && !clip)) continue;
    pen.save();
    if (clip) {
      const [[x0, y0], [x1, y1]] = [tile.toPage(clip.slice(0, 2)), tile.toPage(clip.slice(2))];
      pen.beginPath();
      pen.rect(x0, y0, x1 - x0, y1 - y0);
      pen.clip();
    }
    if (shape.mask) pen.clip(outline(numbers, shape.mask, tile.toPage));
    const tint = (colour = "#00000000") => (dark ? forDark(colour) : colour);
    Object.assign(pen, { fillStyle: tint(shape.fill), strokeStyle: tint(shape.stroke), lineWidth: shape.width * scale });
    Object.assign(pen, { lineCap: CAPS[shape.cap] ?? "butt", lineJoin: shape.join ?? "miter" });
    pen.setLineDash(shape.dash?.map((dash) => dash * scale) ?? []);
    const draw = (path) => {
      if (shape.fill) pen.fill(path);
      if (shape.stroke) pen.stroke(path);
    };
    if (shape.text !== undefined) write(pen, shape, tile, scale);
    else if (shape.image) {
      const [x, y, width, height] = shape.at;
      const [[x0, y0], [x1, y1]] = [tile.toPage([x, y + height]), tile.toPage([x + width, y])];
      if (pictures.size > 40) pictures.clear();
      if (pictures.has(shape.image)) pen.drawImage(pictures.get(shape.image), x0, y0, x1 - x0, y1 - y0);
      else pictures.set(shape.image, Object.assign(new Image(), { onload: again, src: `data:image/png;base64,${shape.image}` }));
    } else if (places) {
      const marker = outline(numbers, path, ([x, y]) => [x * scale, -y * scale]);
      for (let k = places[0]; k < places[1]; k += 2) {
        const [x, y] = tile.toPage(pair(k));
        pen.setTransform(density, 0, 0, density, density * x, density * y);
        draw(marker);
      }
    } else draw(outline(numbers, path, tile.toPage));
    pen.restore();
  }
}
