// Crop a photo to its object, by dragging a frame or with the arrow keys.

import { byId, fill, h, toast } from "./dom.js";

const STEP = 0.02;
const LEAST = 0.03;
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

async function cropped(image, { x, y, width, height }, name) {
  const [wide, high] = [image.naturalWidth, image.naturalHeight];
  const shrink = Math.min(1, 2048 / Math.max(width * wide, height * high));
  const [across, down] = [width * wide, height * high].map((side) => Math.ceil(side * shrink));
  const canvas = new OffscreenCanvas(across, down);
  const source = [x * wide, y * high, width * wide, height * high];
  canvas.getContext("2d").drawImage(image, ...source, 0, 0, across, down);
  return new File([await canvas.convertToBlob()], `${name.replace(/\.[^.]*$/, "")}.png`);
}

/** Resolves with the cropped picture, or with nothing if the user gives up. */
export async function crop(file) {
  const image = h("img", { src: URL.createObjectURL(file), alt: "", draggable: "false" });
  try {
    await image.decode();
  } catch {
    return toast(`This browser cannot show ${file.name}, so crop it in another program.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  let box, anchor; // as shares of the picture
  function place({ x, y, width, height }) {
    [width, height] = [width, height].map((side) => clamp(side, LEAST, 1));
    box = { x: clamp(x, 0, 1 - width), y: clamp(y, 0, 1 - height), width, height };
    const [left, top, wide, high] = Object.values(box).map((share) => `${100 * share}%`);
    Object.assign(frame.style, { left, top, width: wide, height: high });
  }
  function pointAt({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
  }
  function onpointerdown(event) {
    anchor = pointAt(event);
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  function onpointermove(event) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [[x, y], [fromX, fromY]] = [pointAt(event), anchor];
    const [width, height] = [Math.abs(x - fromX), Math.abs(y - fromY)];
    place({ x: Math.min(x, fromX), y: Math.min(y, fromY), width, height });
  }
  function onkeydown(event) {
    if (!MOVES[event.key]) return;
    event.preventDefault();
    const [across, down] = MOVES[event.key].map((way) => way * STEP);
    if (event.shiftKey) place({ ...box, width: box.width + across, height: box.height + down });
    else place({ ...box, x: box.x + across, y: box.y + down });
  }
  const hint = "Drag a frame around the object. Arrow keys move it, and with Shift resize it.";
  const frame = h("div.frame", { tabindex: 0, role: "group", "aria-label": hint, onkeydown });
  place({ x: 0.1, y: 0.1, width: 0.8, height: 0.8 });

  const dialog = byId("crop");
  const button = (selector, value, text) =>
    h(selector, { onclick: () => dialog.close(value) }, text);
  fill(
    dialog,
    h("div.photo", { onpointerdown, onpointermove }, image, frame),
    h("p.muted", {}, hint),
    h(
      "div.actions",
      {},
      button("button.button.primary", "crop", "Search"),
      button("button.button", "", "Cancel"),
    ),
  );
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue ? cropped(image, box, file.name) : undefined;
}
