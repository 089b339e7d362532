// Paints the kernel's frames and reports the pointer. Places are fractions of the picture, y up.

const REACH = { mouse: 14, pen: 18, touch: 26 }; // pixels within which a handle can be grabbed
const SLACK = 3; // pixels that a click may slip before it is a drag
const REST = 250; // milliseconds without a frame before asking for a sharp one

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

async function decode({ image, sharp }) {
  // A Blob makes a trip to another process, which takes longer than drawing the frame did.
  if (!window.ImageDecoder) return createImageBitmap(new Blob([image]));
  const decoder = new ImageDecoder({ data: image, type: sharp ? "image/png" : "image/jpeg" });
  return (await decoder.decode().finally(() => decoder.close())).image;
}

function render({ model, el }) {
  const stage = add(el, "div", "regkit-stage");
  const canvas = add(stage, "canvas", "");
  const ring = add(stage, "div", "regkit-handle");
  const readout = add(el, "p", "regkit-readout tex2jax_ignore mathjax_ignore");
  ring.hidden = true;
  canvas.role = "img";
  readout.role = "status";

  let frame = model.get("frame");
  let [received, painted] = [0, 0];
  let [visible, resting, press] = [false, null, null];
  stage.style.maxWidth = `${frame.size[0]}px`;
  canvas.style.aspectRatio = frame.size.join("/");

  function askForSharpFrame() {
    const pixels = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    if (visible && pixels) model.send({ pixels });
  }

  function askAfterRest() {
    clearTimeout(resting);
    resting = setTimeout(askForSharpFrame, REST);
  }

  async function paint() {
    const [next, number] = [model.get("frame"), ++received];
    clearTimeout(resting);
    const bitmap = await decode(next);
    if (number > painted) {
      [frame, painted] = [next, number];
      // Resizing blanks a canvas, so it happens in the same step as painting.
      const [width, height] = frame.pixels;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
      canvas.ariaLabel = readout.textContent = frame.readout;
      canvas.dataset.sharp = frame.sharp;
      readout.classList.toggle("failed", frame.failed);
      if (!frame.sharp && number === received) askAfterRest();
    }
    bitmap.close();
  }

  function placeOf(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  }

  function handleNear(event) {
    const [x, y] = placeOf(event);
    let [nearest, least] = [null, REACH[event.pointerType] ?? REACH.mouse];
    frame.handles.forEach(([handleX, handleY], handle) => {
      const distance = Math.hypot(
        (handleX - x) * canvas.clientWidth,
        (handleY - y) * canvas.clientHeight,
      );
      if (distance < least) [nearest, least] = [handle, distance];
    });
    return nearest;
  }

  function showRing(place, held) {
    ring.hidden = !place;
    ring.classList.toggle("held", held);
    if (!place) return;
    const { width, height } = canvas.getBoundingClientRect();
    ring.style.transform = `translate(${place[0] * width}px, ${(1 - place[1]) * height}px)`;
  }

  function hover(event) {
    const handle = handleNear(event);
    showRing(frame.handles[handle], false);
    const live = handle !== null || (frame.clickable && !frame.handles.length);
    canvas.style.cursor = !live ? "" : frame.draggable ? "grab" : "pointer";
  }

  function drag(event) {
    press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    if (!press.moved || press.handle === null || !frame.draggable) return;
    const [left, bottom, right, top] = frame.bounds;
    const [x, y] = placeOf(event);
    const place = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, bottom), top)];
    showRing(place, true); // drawn here, so that it keeps up however far away the kernel is
    canvas.style.cursor = "grabbing";
    model.set("pointer", { handle: press.handle, place, time: press.time });
    model.save_changes();
  }

  function letGo() {
    press = null;
    showRing(null, false);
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
    if (press?.moved) drag(event);
    else if (press && frame.clickable) model.send({ click: placeOf(event), handle: press.handle });
    letGo();
  };
  canvas.onpointercancel = canvas.onpointerleave = letGo;
  // A finger on a handle drags it. Anywhere else it scrolls the page.
  const holdPage = (event) => frame.draggable && press?.handle != null && event.preventDefault();
  canvas.addEventListener("touchstart", holdPage, { passive: false });

  const onScreen = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    askForSharpFrame();
  });
  const resized = new ResizeObserver(askAfterRest);
  onScreen.observe(canvas);
  resized.observe(canvas);
  addEventListener("resize", askAfterRest); // zooming changes the density but not the width
  model.on("change:frame", paint);
  paint();

  return () => {
    onScreen.disconnect();
    resized.disconnect();
    removeEventListener("resize", askAfterRest);
    model.off("change:frame", paint);
    clearTimeout(resting);
  };
}

export default { render };
