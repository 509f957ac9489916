// Searching by file: drop, paste or choose. The server keeps no upload, so this tab keeps the files.

import { byId, h, notice, toast } from "./dom.js";
import * as format from "./format.js";
import { go } from "./router.js";

const uploads = new Map(); // key in the address -> File[]

export const uploadedFiles = (key) => uploads.get(key);

const picker = h("input", { type: "file", multiple: true, hidden: true });

export const chooseFiles = () => picker.click();

export const searchHasEnded = () =>
  notice(
    "upload",
    "This search has ended",
    "Uploads are not kept, so only the tab that made this search could show it.",
    h("button.button.primary", { onclick: chooseFiles }, "Choose the file again"),
  );

/** The server says if they are several models, and the search then becomes a check. */
export function searchBy(files) {
  // Not a counter: after a reload, an old address must not show another file's results.
  const key = Date.now().toString(36) + uploads.size;
  uploads.set(key, files);
  go(`#/upload/${key}`);
}

/** `library()` promises the current summary, which holds the server's limits. */
export function acceptUploads(library) {
  async function search(fileList) {
    const files = [...fileList];
    if (!files.length) return;
    const { max_upload_bytes: limit } = await library().catch(() => ({}));
    if (files.reduce((sum, file) => sum + file.size, 0) > limit)
      toast(`That is more than the upload limit of ${format.bytes(limit)}.`);
    else searchBy(files);
  }

  document.body.append(picker);
  picker.addEventListener("change", () => {
    search(picker.files);
    picker.value = "";
  });
  addEventListener("paste", (event) => search(event.clipboardData.files));

  const overlay = byId("drop");
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) overlay.hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    overlay.hidden = true;
    const isFolder = (item) => item.webkitGetAsEntry()?.isDirectory;
    if ([...event.dataTransfer.items].some(isFolder)) {
      toast("Drop the files, and not their folder. To add a folder, run shapeseek serve FOLDER.");
    } else search(event.dataTransfer.files);
  });
}
