// Shows the kernel's frames and reports the pointer. It follows shapes.js, which paints them.

const REACH = { mouse: 14, pen: 18, touch: 26 }; // pixels within which a handle can be grabbed
const SLACK = 3; // pixels that a click may slip before it is a drag
const REST = 250; // milliseconds without a move before the sliders catch up with a drag

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function render({ model, el }) {
  const stage = add(el, "div", "regkit-stage");
  const [still, canvas] = ["regkit-still", "regkit-moving"].map((name) => add(stage, "canvas", name));
  const ring = add(stage, "div", "regkit-handle");
  const readout = add(el, "p", "regkit-readout tex2jax_ignore mathjax_ignore");
  ring.hidden = true;
  [still.ariaHidden, canvas.role, readout.role] = [true, "img", "status"];

  let [frame, scene, layout, dark] = [model.get("frame"), model.get("scene"), null, false];
  let [resting, press] = [null, null];
  stage.style.maxWidth = `${scene.size[0]}px`;
  stage.style.aspectRatio = scene.size.join("/");

  // All that a change of size, zoom or theme needs is here, so the kernel never hears of one.
  function showScene() {
    scene = model.get("scene");
    const width = stage.clientWidth || layout?.width; // JupyterLab hides it while a theme loads
    if (!width) return;
    layout = { ...arrange(scene, width), width };
    dark = getComputedStyle(readout).color.match(/[\d.]+/)[0] > 150;
    Object.assign(stage.style, { aspectRatio: "auto", height: `${layout.height}px` });
    for (const layer of [still, canvas]) {
      layer.width = Math.round(width * devicePixelRatio);
      layer.height = Math.round(layout.height * devicePixelRatio);
    }
    paint(still, scene, layout, dark, showScene);
    showFrame();
  }

  function showFrame() {
    frame = model.get("frame");
    if (layout) paint(canvas, frame, layout, dark, showFrame);
    canvas.dataset.painted = Boolean(layout);
    canvas.ariaLabel = readout.textContent = frame.readout;
    readout.classList.toggle("failed", frame.failed);
  }

  function pointOf(event) {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  const firstPanel = () => layout.tileAt(scene.panels[0]);

  function handleNear(event) {
    const [x, y] = pointOf(event);
    let [nearest, least] = [null, REACH[event.pointerType] ?? REACH.mouse];
    frame.handles.map(firstPanel().toPage).forEach(([handleX, handleY], handle) => {
      const distance = Math.hypot(handleX - x, handleY - y);
      if (distance < least) [nearest, least] = [handle, distance];
    });
    return nearest;
  }

  function showRing(place, held) {
    ring.hidden = !place;
    ring.classList.toggle("held", held);
    if (place) ring.style.transform = `translate(${firstPanel().toPage(place).join("px, ")}px)`;
  }

  function hover(event) {
    const handle = handleNear(event);
    showRing(frame.handles[handle], false);
    const live = handle !== null || (frame.clickable && !frame.handles.length);
    canvas.style.cursor = !live ? "" : frame.draggable ? "grab" : "pointer";
  }

  function report(pointer) {
    model.set("pointer", pointer);
    model.save_changes();
  }

  function drag(event, done = false) {
    press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    if (!press.moved || press.handle === null || !frame.draggable) return;
    const [left, bottom, right, top] = scene.panels[0];
    const [x, y] = firstPanel().toFigure(pointOf(event));
    const place = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, bottom), top)];
    showRing(place, true); // drawn here, so that it keeps up however far away the kernel is
    canvas.style.cursor = "grabbing";
    const pointer = { handle: press.handle, place, time: press.time, resting: done };
    report(pointer);
    clearTimeout(resting);
    if (!done) resting = setTimeout(() => report({ ...pointer, resting: true }), REST);
  }

  function letGo() {
    press = null;
    if (layout) showRing(null, false);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    press = { handle: handleNear(event), x: event.clientX, y: event.clientY, time: event.timeStamp };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => event.isPrimary && (press ? drag(event) : hover(event));
  canvas.onpointerrawupdate = (event) => event.isPrimary && press && drag(event); // a frame sooner
  canvas.onpointerup = (event) => {
    if (!event.isPrimary) return;
    const point = pointOf(event);
    if (press?.moved) drag(event, true);
    else if (press && frame.clickable) {
      const click = layout.tileOnPage(point).toFigure(point);
      model.send({ click, handle: press.handle, after: model.get("pointer") });
    }
    letGo();
  };
  canvas.onpointercancel = canvas.onpointerleave = letGo;
  // A finger on a handle drags it. Anywhere else it scrolls the page.
  const holdPage = (event) => frame.draggable && press?.handle != null && event.preventDefault();
  canvas.addEventListener("touchstart", holdPage, { passive: false });

  const resized = new ResizeObserver(() => stage.clientWidth && stage.clientWidth !== layout?.width && showScene());
  resized.observe(stage);
  const themed = new MutationObserver(showScene);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  addEventListener("resize", showScene); // zooming changes the density but not the width
  const update = () => (model.get("scene") === scene ? showFrame() : showScene());
  model.on("change:frame change:scene", update);
  showFrame();

  return () => {
    resized.disconnect();
    themed.disconnect();
    removeEventListener("resize", showScene);
    model.off("change:frame change:scene", update);
    clearTimeout(resting);
  };
}

export default { render };
