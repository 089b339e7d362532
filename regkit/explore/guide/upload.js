// Sends a chosen file to the kernel in pieces. Jupyter drops any one message above 10 MB.

const PIECE = 2_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button mod-primary",
    textContent: "Upload a file",
  });
  el.append(input, button);
  button.onclick = () => input.click();

  let file;
  async function send(start) {
    const piece = await file.slice(start, start + PIECE).arrayBuffer();
    button.textContent = `Uploading: ${Math.round((100 * start) / (file.size || 1))}%`;
    model.send({ name: file.name, size: file.size, start }, undefined, [piece]);
  }
  function finish() {
    [file, input.value, button.textContent] = [null, "", "Upload a file"];
  }

  input.onchange = () => (file = input.files[0]) && send(0).catch(finish);
  // The kernel asks for each piece, and so can turn down a file that is too large.
  model.on("msg:custom", ({ next }) => (file && next ? send(next).catch(finish) : finish()));
}

export default { render };
