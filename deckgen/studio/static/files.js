// The user's own files. The studio holds their content, and the address names it.

import { studio } from "./follow.js";
import { find, findAll, say, show } from "./page.js";
import { ask, contentOf, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

const sent = new Map(); // From each reference to its content, and the studio that has it.
let sending = Promise.resolve();
let slotsInUse = 0;

export let given = 0; // A file that is given again changes no address.

const slotOf = (option) => find(`[data-file="${option}"]`);
const optionOf = (reference) => reference.split(":")[0];

/** In the order asked, so that an earlier file cannot land on a later one. */
const queued = (task) => (sending = sending.then(task));

export function connectFiles() {
  for (const slot of findAll("[data-file]")) {
    const [option, input] = [slot.dataset.file, find("[type=file]", slot)];
    find(".remove", slot).onclick = () => {
      remove(option, Symbol());
      find(".pick, textarea", slot).focus();
    };
    if (!input) continue;
    find(".pick", slot).onclick = () => input.click();
    input.onchange = async () => {
      await give(option, [...input.files]);
      input.value = "";
    };
  }
  find("#names").oninput = ({ target }) => {
    if (target.value.trim()) give("class_list", [new Blob([target.value])], target);
    else working(() => queued(() => remove("class_list", target)));
  };
}

export function give(option, files, source = Symbol()) {
  const slot = slotOf(option);
  const chosen = find("[multiple]", slot) ? files : files.slice(0, 1);
  return working(() =>
    queued(async () => {
      const references = [];
      for (const file of chosen) {
        const { body, error } = await contentOf(file, Number(slot.dataset.limit));
        const reply = error ? { error } : await send(option, file.name ?? "", body);
        if (reply.error) return goTo(report("action", { ...reply.error, option }));
        references.push(reply.file);
      }
      if (!references.length) return;
      given++;
      put(option, references, source);
      state.announce();
    }),
  );
}

async function send(option, name, body) {
  const reply = await ask(`/api/files/${option}?${new URLSearchParams({ name })}`, { method: "POST", body });
  if (!reply.error) sent.set(reply.file, { name, body, instance: studio().instance });
  return reply;
}

function put(option, references, source) {
  const others = state.all("file").filter((each) => optionOf(each) !== option);
  const anotherDeck = option === "from_file" && !state.all("file").includes(references[0]);
  state.change({ file: [...others, ...references], ...(anotherDeck && { lost: null, page: null }) }, source);
}

/** An empty reference sets aside a file that the settings give. */
function remove(option, source) {
  put(option, studio().files?.length ? [`${option}::`] : [], source);
}

/** Resolves when the studio has all that this page can give it, also after a restart. */
export const filesSent = () =>
  queued(async () => {
    for (const reference of state.all("file")) {
      const file = sent.get(reference);
      if (file && file.instance !== studio().instance) await send(optionOf(reference), file.name, file.body);
    }
  });

export function showFiles({ files, wanted, class: names }) {
  const reprinting = state.product() === "lost";
  const home = find(reprinting ? "#wanted" : "#slots");
  for (const slot of findAll(":is(#slots, #wanted) > .file")) {
    if (slot.parentElement !== home) home.append(slot);
    if (reprinting) slot.hidden = !wanted[slot.dataset.file];
  }
  for (const slot of findAll("[data-file]")) {
    const option = slot.dataset.file;
    const [about, needed] = [find("[data-empty]", slot), wanted[option]?.join(", ")];
    slot.classList.toggle("filled", files[option].length > 0);
    find(".remove", slot).hidden = !files[option].length;
    if (about) say(about, files[option].join(", ") || (needed ? `Printed with ${needed}` : about.dataset.empty));
  }
  const inUse = findAll("#slots > .filled").length;
  if (inUse > slotsInUse) find("#own-files").open = true;
  slotsInUse = inUse;
  const hasClass = files.class_list.length > 0;
  if (names !== null) show(find("#names"), names);
  say(find("#class-source"), hasClass && names === "" ? `The names are those in ${files.class_list}.` : "");
  if (hasClass) find("[data-field=copies]").hidden = true;
}
