// The user's own files. The address names them, the studio holds them, and the browser keeps them.

import { studio } from "./follow.js";
import { forgetAll, keepFile, keptFile, recall } from "./keeping.js";
import { _, find, findAll, say } from "./page.js";
import { ask, contentOf, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

const AS_PRINTED = document.body.dataset.asPrinted.split(" ");

const known = new Map(); // From each reference to its content, and the studio that has it.
const homes = new Map(findAll(".slots > .file").map((slot) => [slot, slot.parentElement]));
const offered = new Set();
let sending = Promise.resolve();
let slotsInUse = [];
let fits = {};

export let given = 0; // A file that is given again changes no address.

export const slotOf = (option) => find(`[data-file="${option}"]`);
export const optionOf = (reference) => reference.split(":")[0];
export const checksumOf = (reference) => reference.split(":")[1];

/** In the order asked, so that an earlier file cannot land on a later one. */
export const queued = (task) => (sending = sending.then(task));

export function connectFiles() {
  for (const slot of findAll("[data-file]")) {
    const [option, input] = [slot.dataset.file, find("[type=file]", slot)];
    find(".remove", slot).onclick = () => {
      remove(option, Symbol());
      find(".pick, .pick-list", slot).focus();
    };
    find(".pick, .pick-list", slot).onclick = () => input.click();
    input.onchange = async () => {
      await give(option, [...input.files]);
      input.value = "";
    };
  }
  for (const select of findAll(".fit")) {
    select.oninput = () => {
      const all = { ...fits, [select.dataset.place]: select.value };
      state.change({ fit: Object.entries(all).map((entry) => entry.filter(Boolean).join("=")) }, Symbol());
    };
  }
  find("#forget").onclick = () =>
    working(async () => {
      await queued(forgetAll);
      known.clear();
      await ask("/api/forget", { method: "POST" });
      const next = [...new URLSearchParams(state.query())].filter(([name, value]) => !(name.endsWith("file") && checksumOf(value)));
      state.replaceAll(new URLSearchParams(next));
      state.change({ name_column: null, level_column: null, rows: null });
      state.announce();
      say(find("#forgotten"), _("This browser and the studio now keep no files, no class and no offset."));
    });
}

/** `changes` returns any other values of the address that go with these files. */
export function give(option, files, source = Symbol(), changes = () => ({})) {
  const slot = slotOf(option);
  const chosen = find("[multiple]", slot) ? files : files.slice(0, 1);
  return working(() =>
    queued(async () => {
      const references = new Set();
      for (const file of chosen) {
        const { body, error } = await contentOf(file, Number(slot.dataset.limit));
        const reply = error ? { error } : await send(option, file.name ?? "", body);
        if (reply.error) return goTo(report("action", { ...reply.error, option }));
        for (const each of [...reply.joins, reply.file]) references.add(each);
        if (option !== "class_list") await keep(reply.file);
      }
      if (!references.size) return;
      given++;
      // The address keeps its own name for a file that it was missing.
      const named = state.all("file").filter((each) => optionOf(each) === option).map(checksumOf);
      const isNew = ![...references].every((each) => named.includes(checksumOf(each)));
      if (isNew || option === "class_list") put(option, [...references], source, changes());
      say(find("#forgotten"), "");
      state.announce();
    }),
  );
}

async function send(option, name, body) {
  const reply = await ask(`/api/files/${option}?${state.queryWith({ name })}`, { method: "POST", body });
  if (!reply.error) known.set(checksumOf(reply.file), { body, instance: studio().instance });
  return reply;
}

/** The name of a font's family, or "" if it is none. */
export async function familyOf(file) {
  const { body } = await contentOf(file, Number(slotOf("font").dataset.limit));
  return (body && (await send("font", file.name, body)).family) ?? "";
}

/** Keep a file in the browser, unless it is a class that the teacher has not asked to keep. */
export async function keep(reference) {
  if (optionOf(reference) === "class_list" && !recall("class")?.includes(checksumOf(reference))) return;
  if (!checksumOf(reference) || (await keptFile(reference))) return;
  const held = () => ask(`/api/held/${checksumOf(reference)}`, {}, (reply) => reply.blob());
  const body = known.get(checksumOf(reference))?.body ?? (await held());
  if (!body.error) await keepFile(reference, body);
}

/** What was chosen for one deck or class does not pass to the next. */
function resets(option, isGiven) {
  if (option === "class_list") return { name_column: null, level_column: null, rows: null, toggled: null, levels: null, page: null };
  if (option === "figure") return { figure: null, facing: null };
  if (option !== "from_file") return {};
  // Empty, they start as in the PDF. Left out, they follow the other tabs.
  const printing = AS_PRINTED.map((name) => [name, isGiven ? "" : null]);
  return { lost: null, page: null, line: null, code: null, ...Object.fromEntries(printing) };
}

function put(option, references, source, changes) {
  const others = state.all("file").filter((each) => optionOf(each) !== option);
  state.change({ file: [...others, ...references], ...resets(option, references.some(checksumOf)), ...changes }, source);
}

/** An empty reference sets aside a file that the settings give. */
export function remove(option, source, changes) {
  put(option, studio().files?.length && option !== "from_file" ? [`${option}::`] : [], source, changes);
}

/** Resolves when the studio has all that this browser can give it, also after a restart. */
export const filesSent = () =>
  queued(async () => {
    for (const reference of state.all("file").filter(checksumOf)) {
      const file = known.get(checksumOf(reference)) ?? { body: await keptFile(reference) };
      if (file.body && file.instance !== studio().instance) await send(optionOf(reference), "", file.body);
    }
  });

/** Give a lost deck the files that it was printed with, if they are kept. A removed one stays out. */
async function offerKept(wantedFiles) {
  const pdf = state.all("file").find((each) => optionOf(each) === "from_file");
  for (const [option, references] of Object.entries(wantedFiles)) {
    if (offered.has(`${pdf} ${option}`) || state.all("file").map(optionOf).includes(option)) continue;
    offered.add(`${pdf} ${option}`);
    if ((await Promise.all(references.map(keptFile))).every(Boolean)) put(option, references, null);
  }
}

export function showFiles({ files, wanted, wantedFiles, fits: understood }) {
  fits = understood;
  for (const select of findAll(".fit")) select.value = fits[select.dataset.place] ?? fits[""] ?? "cover";
  if (Object.keys(wantedFiles).length) working(() => queued(() => offerKept(wantedFiles)));
  const reprinting = state.product() === "lost";
  for (const [slot, home] of homes) {
    const { file: option } = slot.dataset;
    const place = reprinting ? find("#wanted") : home;
    if (slot.parentElement !== place) place.append(slot);
    // A line names no files, so the usual ones are offered, and any that is in use shows.
    const mayBeNeeded = state.get("line") && (["logo", "back_picture"].includes(option) || files[option].length);
    if (reprinting) slot.hidden = !(wanted[option] || mayBeNeeded);
  }
  for (const slot of findAll("[data-file]")) {
    const option = slot.dataset.file;
    const [about, needed] = [find("[data-empty]", slot), wanted[option]?.join(", ")];
    slot.dataset.wanted = JSON.stringify(wanted[option] ?? []);
    slot.classList.toggle("filled", files[option].length > 0);
    find(".remove", slot).hidden = !files[option].length;
    if (about) say(about, files[option].join(", ") || (needed ? _("Printed with {files}", { files: needed }) : about.dataset.empty));
  }
  const inUse = findAll(".slots > .filled");
  for (const slot of inUse.filter((each) => !slotsInUse.includes(each))) {
    if (slot.closest("#own-files")) find("#own-files").open = slot.closest("details").open = true;
  }
  slotsInUse = inUse;
}
