// Stands in for the kernel: looks up the recorded frame for the controls. It follows canvas.js.

async function unpack(text) {
  const packed = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const recording = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)));
  for (const drawing of [...recording.scenes, ...recording.frames])
    drawing.numbers = bytes.subarray(end + drawing.numbers[0], end + drawing.numbers[1]);
  return recording;
}

function play(el, { controls, clicks, complete, scenes, frames }) {
  let [at, changed] = [controls.map((control) => control.start), () => {}];
  const indexOf = (places) => places.reduce((sum, place, k) => sum * controls[k].names.length + place, 0);
  const everyPlace = controls.reduce((all, { names }) => all.flatMap((head) => names.map((_, k) => [...head, k])), [[]]);

  el.replaceChildren();
  const panel = add(el, "div", "controls");
  const showers = controls.map(({ label, kind, names }, k) => {
    const row = Object.assign(add(panel, "label", kind), { textContent: label });
    const input = add(row, kind === "select" ? "select" : "input", "");
    const shown = kind === "range" ? add(row, "span", "") : {};
    if (kind === "select") input.append(...names.map((name, place) => new Option(name, place)));
    else Object.assign(input, { type: kind, min: 0, max: names.length - 1 });
    input.oninput = () => move(at.with(k, Number(kind === "checkbox" ? input.checked : input.value)));
    return () => {
      input[kind === "checkbox" ? "checked" : "value"] = at[k];
      input.ariaValueText = shown.textContent = names[at[k]];
    };
  });
  const reset = Object.assign(add(panel, "button", ""), { textContent: "Reset" });
  reset.onclick = () => move(controls.map((control) => control.start));

  function move(places) {
    at = places;
    showers.forEach((show) => show());
    changed();
  }

  // Only a handle that some recorded frame puts elsewhere can be dragged.
  const moves = frames[0].handles.map((place, k) => frames.some((frame) => String(frame.handles[k]) !== String(place)));

  function drag({ handle, place: [x, y] }) {
    const cost = (places) => {
      const [u, v] = frames[indexOf(places)].handles[handle] ?? [Infinity, Infinity];
      const others = places.some((place, k) => controls[k].kind !== "range" && place !== at[k]);
      const steps = places.reduce((sum, place, k) => sum + Math.abs(place - at[k]) / controls[k].names.length, 0);
      return others ? Infinity : Math.hypot(u - x, v - y) + 4 * steps;
    };
    move(everyPlace.reduce((best, places) => (cost(places) < cost(best) ? places : best), at));
  }

  function click({ click: [x, y], handle }) {
    const panel = model.get("scene").panels.findIndex(([x0, y0, x1, y1]) => x0 < x && x < x1 && y0 < y && y < y1);
    move(Object.assign([...at], clicks[handle === null ? `p${panel}` : `h${handle}`]));
  }

  const model = {
    get(name) {
      const frame = frames[indexOf(at)];
      if (name === "scene") return scenes[frame.scene];
      const usable = (place, k) => ((frame.draggable && moves[k]) || clicks[`h${k}`] ? place : [-999, -999]);
      return { ...frame, handles: frame.handles.map(usable), clickable: Object.keys(clicks).length > 0 };
    },
    set: (_, pointer) => drag(pointer),
    send: click,
    save_changes() {},
    on: (_, update) => (changed = update),
  };
  render({ model, el });
  move(at);
  const fewer = complete ? "steps" : "steps and controls";
  add(el, "p", "caption").textContent = `This copy has fewer ${fewer} than the picture in JupyterLab.`;
}

// A script can be loaded from a local folder, where fetch cannot.
const comingIntoView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      comingIntoView.unobserve(target);
      add(document.body, "script", "").src = `recordings/${target.dataset.recording}.js`;
    }
  },
  { rootMargin: "600px" },
);
document.querySelectorAll("[data-recording]").forEach((el) => comingIntoView.observe(el));
window.recorded = async (name, text) => play(document.querySelector(`[data-recording="${name}"]`), await unpack(text));
