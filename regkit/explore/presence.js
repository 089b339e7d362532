// Says when the widget around it is no longer live, and lets the keyboard in and out of it.

const PATIENCE = 1500; // milliseconds to wait for the kernel
const AGAIN = "Choose Run ▸ Run All Cells in the menu. Your changes are kept.";
const NOTICES = {
  replaced: "This is an old copy, which exercises no longer see. Run this cell again.",
  gone: `This is not live: Python has stopped or restarted. ${AGAIN}`,
  silent: `This is not live now: Python is busy, or has stopped. If no cell is running: ${AGAIN}`,
};
const KEYS = "Tab: next control. Arrows: change it. Escape: back to the notebook.";
const LIST_KEYS = " To choose several in a list, hold Ctrl or ⌘: arrows move, and Space chooses.";

function render({ model, el }) {
  const [notice, keys] = ["regkit-notice", "regkit-keys"].map((className) =>
    el.appendChild(Object.assign(document.createElement("p"), { className })),
  );
  el.classList.add("regkit-presence");
  let [trouble, waiting, asked] = [null, null, -Infinity];

  function say(now = trouble) {
    trouble = trouble === "gone" ? trouble : now;
    notice.textContent = NOTICES[model.get("replaced") ? "replaced" : trouble] ?? "";
    notice.role = notice.textContent ? "alert" : null;
  }

  function askKernel({ timeStamp }) {
    if (trouble === "gone" || timeStamp - asked < PATIENCE) return;
    asked = timeStamp;
    waiting ??= setTimeout(() => say("silent"), PATIENCE);
    model.send({});
  }

  function heard() {
    waiting = clearTimeout(waiting);
    say(null);
  }

  const kernel = model.widget_manager?.kernel; // JupyterLab's. Elsewhere, silence must tell.
  const watchKernel = () => {
    if (kernel.isDisposed || /restarting|dead/.test(kernel.status)) say("gone");
    else if (kernel.connectionStatus !== "connected") say("silent");
    else if (!waiting) say(null);
  };
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  signals.forEach((signal) => signal.connect(watchKernel));

  function onKey(event) {
    const cell = el.closest(".jp-Cell");
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    const last = event.target.matches(".regkit-reset") && event.key === "Tab" && !modified;
    const exit = event.key === "Escape" ? cell : last ? cell?.nextElementSibling : null;
    if (exit) {
      exit.focus();
      event.preventDefault();
    }
    // JupyterLab would take the keys that are meant for a control as its own shortcuts.
    const choosing = event.target.matches("select[multiple]") && /^(Arrow| |a$)/.test(event.key);
    if (!modified || choosing) event.stopPropagation();
  }

  const onPage = new ResizeObserver(() => {
    const whole = el.closest(".regkit-live");
    if (!whole) return;
    whole.addEventListener("keydown", onKey);
    for (const kind of ["pointerdown", "keydown", "focusin"]) whole.addEventListener(kind, askKernel, true);
    whole.addEventListener("focusin", ({ target }) => {
      // ipywidgets gives a slider's handle no name for a screen reader.
      if (target.role === "slider") target.ariaLabel = target.closest(".widget-slider").querySelector("label").textContent;
      keys.textContent = KEYS + (target.matches("select[multiple]") ? LIST_KEYS : "");
    });
    onPage.disconnect();
  });
  onPage.observe(el);
  model.on("msg:custom", heard);
  model.on("change:replaced", () => say());
  say();

  return () => {
    onPage.disconnect();
    signals.forEach((signal) => signal.disconnect(watchKernel));
    clearTimeout(waiting);
  };
}

export default { render };
