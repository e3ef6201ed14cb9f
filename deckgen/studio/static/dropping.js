// Each file that is dropped goes where it lands, if it suits that place, or else where its kind belongs.

import { importClass } from "./class.js";
import { openEdition } from "./editions.js";
import { checksumOf, familyOf, give, optionOf, slotOf } from "./files.js";
import { importPalette } from "./importing.js";
import { _, find, findAll, make } from "./page.js";
import * as state from "./state.js";
import { report } from "./trouble.js";

const PALETTE = "palette";
const PICTURES = ["logo", "figure", ...findAll("[data-file$=_picture]").map((slot) => slot.dataset.file)];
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
  // All are matched first, since the complaint that files are missing goes when one is given.
  const named = await Promise.all(files.map(namedUse));
  const fonts = []; // They are given together, as weights of a family or to stand in for one.
  for (const [index, file] of files.entries()) {
    const uses = await usesOf(file);
    const isMeant = landing && (uses.includes(landing) || (files.length === 1 && uses.at(-1) === PALETTE && !uses.includes("logo")));
    const use = isMeant && (files.length === 1 || !named[index]) ? landing : named[index];
    if (uses.includes("font") && !slotOf("font").hidden) fonts.push({ file, use, isNamed: named[index], family: await familyOf(file) });
    else await deliver(use ?? (await chooseUse(file, uses)), file);
    if (use === landing && !use?.endsWith("font")) landing = null; // It holds one file.
  }
  const families = new Set(fonts.filter(({ isNamed }) => !isNamed).map(({ family }) => family));
  for (const family of families) {
    const weights = fonts.filter((each) => each.family === family && !each.isNamed);
    const use = families.size > 1 ? await askUse(weights[0].file, ["font", "heading_font"]) : (weights[0].use ?? "font");
    for (const weight of weights) weight.use = use;
  }
  for (const use of ["font", "heading_font"]) {
    const group = fonts.filter((each) => each.use === use).map(({ file }) => file);
    if (group.length) await give(use, group);
  }
}

function deliver(use, file) {
  if (!use) return;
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
  if (is("png|jpe?g|webp|gif|svg|hei[cf]|avif|tiff?")) return [...PICTURES, PALETTE];
  if (is("zip")) return ["edition"];
  if (is("xlsx?|ods|numbers")) return ["class_list"];
  if (is("pdf") || (is("json") && (await has(/"cards"\s*:/)))) return ["from_file"];
  if (is("toml") && (await has(TEXT_TABLE))) return ["text"];
  const mayBeClass = is("csv|tsv|txt") && !(await has(/#[\da-f]{6}\b/i));
  return mayBeClass ? ["class_list", PALETTE] : [PALETTE];
}

/** The place of a file that the address or a lost deck's PDF already names. */
async function namedUse(file) {
  const [references, isMissing] = [state.all("file").filter(checksumOf), !find("#trouble").hidden];
  const digest = references.length && (await file.arrayBuffer().then((data) => crypto.subtle.digest("SHA-256", data), () => 0));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const reference = references.find((each) => hex.startsWith(checksumOf(each)));
  if (reference && isMissing) return optionOf(reference);
  const isWanted = (slot) => JSON.parse(slot.dataset.wanted).some((name) => name.split(/[/\\]/).at(-1) === file.name);
  return findAll("#wanted > .file").find(isWanted)?.dataset.file;
}

async function chooseUse(file, uses) {
  const isOffered = (use) => (use === PALETTE ? state.product() !== "lost" : !slotOf(use)?.matches(".file[hidden]"));
  const offered = uses.filter((use) => use === "from_file" || isOffered(use));
  if (!offered.length) {
    return void report("action", { message: _("{file} has no use here. To change a deck, choose “Cards” at the top.", { file: file.name }) });
  }
  const isInDoubt = uses.includes("logo") || (uses.includes(PALETTE) && state.product() !== "worksheets");
  return offered.length === 1 || !isInDoubt ? offered[0] : askUse(file, offered);
}

async function askUse(file, offered) {
  const dialog = find("#ask");
  const button = (use) => make("button", { value: use }, use === PALETTE ? _("Take its colours") : slotOf(use).dataset.label);
  find("h2", dialog).textContent = _("What is {file} for?", { file: file.name });
  find(".buttons", dialog).replaceChildren(...offered.map(button));
  dialog.returnValue = "";
  state.showDialog(dialog);
  await new Promise((closed) => (dialog.onclose = closed));
  return dialog.returnValue;
}
