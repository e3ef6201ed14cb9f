// Each file that is dropped goes where it lands, if it suits that place, or else where its kind belongs.

import { importClass } from "./class.js";
import { openEdition } from "./editions.js";
import { checksumOf, give, optionOf, slotOf } from "./files.js";
import { importPalette } from "./importing.js";
import { _, find, findAll, make } from "./page.js";
import * as state from "./state.js";
import { report } from "./trouble.js";

const PALETTE = "palette";
const PICTURES = ["logo", ...findAll("[data-file$=_picture]").map((slot) => slot.dataset.file)];
const TEXT_TABLE = new RegExp(`^\\s*(code\\s*=|\\[?(${document.body.dataset.textTables})[\\].])`, "m");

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
    sort(files, zone && (zone.dataset.file ?? PALETTE));
  };
}

async function sort(files, landing) {
  const fonts = new Map(); // They are given together, so that one family can stand in for another.
  for (const file of files) {
    const uses = await usesOf(file);
    const isMeant = landing && (uses.includes(landing) || (files.length === 1 && uses.at(-1) === PALETTE && !uses.includes("logo")));
    const use = isMeant ? landing : ((await namedUse(file)) ?? (await chooseUse(file, uses)));
    if (use?.endsWith("font")) fonts.set(use, [...(fonts.get(use) ?? []), file]);
    else if (use) await deliver(use, file);
    if (isMeant && !use.endsWith("font")) landing = null; // It holds one file.
  }
  for (const [use, group] of fonts) await give(use, group);
}

function deliver(use, file) {
  if (use === "edition") return openEdition(file);
  const product = { from_file: "lost", class_list: "worksheets" }[use];
  if (product) state.change({ make: product }, Symbol());
  if (use === "class_list") return importClass(file);
  return use === PALETTE ? importPalette(file) : give(use, [file]);
}

/** What a file of this kind can be, the likeliest first. */
async function usesOf(file) {
  const is = (endings) => new RegExp(`\\.(${endings})$`, "i").test(file.name);
  const has = async (pattern) => pattern.test(await file.slice(0, 200_000).text().catch(() => ""));
  if (is("ttf|otf|ttc|woff2?")) return ["font", "heading_font"];
  if (is("png|jpe?g|webp|gif|svg|hei[cf]")) return [...PICTURES, PALETTE];
  if (is("zip")) return ["edition"];
  if (is("xlsx?|ods|numbers")) return ["class_list"];
  if (is("pdf") || (is("json") && (await has(/"cards"\s*:/)))) return ["from_file"];
  if (is("toml") && (await has(TEXT_TABLE))) return ["text"];
  const mayBeClass = is("csv|tsv|txt") && !(await has(/#[\da-f]{6}\b/i));
  return mayBeClass ? ["class_list", PALETTE] : [PALETTE];
}

/** The place of a file that the address or a lost deck's PDF already names. */
async function namedUse(file) {
  const references = state.all("file").filter(checksumOf);
  const digest = references.length && (await file.arrayBuffer().then((data) => crypto.subtle.digest("SHA-256", data), () => 0));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const reference = references.find((each) => hex.startsWith(checksumOf(each)));
  if (reference && !find("#trouble").hidden) return optionOf(reference);
  const isWanted = (slot) => JSON.parse(slot.dataset.wanted).some((name) => name.split(/[/\\]/).at(-1) === file.name);
  return findAll("#wanted > .file").find(isWanted)?.dataset.file;
}

async function chooseUse(file, uses) {
  const isOffered = (use) => (use === PALETTE ? state.product() !== "lost" : !slotOf(use)?.matches(".file[hidden]"));
  // The rarer places would crowd the question. A picture for one of them is dropped on it.
  const offered = uses.filter((use) => use === "from_file" || (isOffered(use) && !slotOf(use)?.closest("#places")));
  if (!offered.length) {
    return void report("action", { message: _("{file} has no use here. To change a deck, choose “Cards” at the top.", { file: file.name }) });
  }
  const isInDoubt = uses.includes("logo") || (uses.includes(PALETTE) && state.product() !== "worksheets");
  if (offered.length === 1 || !isInDoubt) return offered[0];
  const dialog = find("#ask");
  const button = (use) => make("button", { value: use }, use === PALETTE ? _("Take its colours") : slotOf(use).dataset.label);
  find("h2", dialog).textContent = _("What is {file} for?", { file: file.name });
  find(".buttons", dialog).replaceChildren(...offered.map(button));
  dialog.returnValue = "";
  state.showDialog(dialog);
  await new Promise((closed) => (dialog.onclose = closed));
  return dialog.returnValue;
}
