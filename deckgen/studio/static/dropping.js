// A file that is dropped goes where it lands, or else where its kind belongs.

import { give } from "./files.js";
import { importPalette } from "./importing.js";
import { findAll } from "./page.js";
import * as state from "./state.js";

const KINDS = { font: /\.(ttf|otf|ttc|woff2?)$/i, logo: /\.(png|jpe?g|webp|svg)$/i, from_file: /\.pdf$/i };

let fromThisPage = false; // Such as a picture or some text, dragged by mistake.

const zoneAt = (target) => target.closest?.("[data-file], #drop");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

function light(zone) {
  for (const each of findAll("[data-file], #drop")) each.classList.toggle("over", each === zone);
}

export function connectDropping() {
  document.ondragstart = () => (fromThisPage = true);
  document.ondragend = () => (fromThisPage = false);
  document.ondragleave = () => light(null);
  document.ondragover = (event) => {
    if (fromThisPage || !hasFiles(event)) return;
    event.preventDefault();
    light(zoneAt(event.target));
  };
  document.ondrop = (event) => {
    light(null);
    const [zone, files] = [zoneAt(event.target), [...event.dataTransfer.files]];
    if (fromThisPage || !files.length) return; // Text goes into the field that it is dropped on.
    event.preventDefault();
    const option = zone ? zone.dataset.file : likelyUse(files[0]);
    if (!option) return importPalette(files[0]);
    if (option === "from_file") state.change({ make: "lost" }, Symbol());
    give(option, files);
  };
}

function likelyUse({ name }) {
  const kind = Object.keys(KINDS).find((each) => KINDS[each].test(name));
  if (kind) return kind;
  if (state.product() === "lost") return "from_file";
  return state.product() === "worksheets" && /\.(csv|tsv|txt)$/i.test(name) ? "class_list" : null;
}
