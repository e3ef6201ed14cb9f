// Bringing colours in, by pasting, dropping or choosing a file.

import { ask, find } from "./page.js";
import * as state from "./state.js";
import { report } from "./trouble.js";

const OPTIONS = ["colour", "colour_name"];

let latest = 0;
let lastImport = null; // For each option, what there was before it and what it brought.

export function connectImport() {
  const [pasted, file, drop] = ["#pasted", "#file", "#drop"].map((selector) => find(selector));
  const usePasted = () => importPalette(new Blob([pasted.value]));
  find("#use-pasted").onclick = usePasted;
  pasted.onpaste = () => pasted.select(); // So that a paste replaces the one before it.
  pasted.oninput = ({ inputType }) => inputType === "insertFromPaste" && usePasted();
  find("#choose-file").onclick = () => file.click();
  file.onchange = async () => {
    if (file.files.length) await importPalette(file.files[0]);
    file.value = "";
  };
  document.ondragover = (event) => {
    if (find("#lost").open) return;
    event.preventDefault();
    drop.classList.add("over");
  };
  document.ondragleave = () => drop.classList.remove("over");
  document.ondrop = (event) => {
    if (find("#lost").open) return;
    event.preventDefault();
    drop.classList.remove("over");
    importPalette(event.dataTransfer.files[0] ?? new Blob([event.dataTransfer.getData("text")]));
  };
}

async function importPalette(body) {
  const limit = Number(document.body.dataset.largestFile);
  if (body.size > limit) {
    return report("import", `That is over the limit of ${limit / 1e6} MB. Use a smaller file.`, "palette");
  }
  const turn = ++latest;
  const before = Object.fromEntries(OPTIONS.map((option) => [option, withoutLastImport(option)]));
  const query = new URLSearchParams(state.queryWith({ name: body.name ?? "" }));
  query.delete("colour");
  for (const item of state.asItems(before.colour)) query.append("colour", item);
  const reply = await ask(`/api/import?${query}`, { method: "POST", body });
  if (turn !== latest) return;
  if (reply.error) return report("import", reply.error.message, "palette");

  const parsed = (option) => Object.fromEntries(reply.options[option].map((item) => item.split(/=(.*)/s, 2)));
  const brought = Object.fromEntries(OPTIONS.map((option) => [option, parsed(option)]));
  // A name belonged to the colour that has just been replaced.
  const names = Object.entries(before.colour_name).filter(([slot]) => !(slot in brought.colour));
  lastImport = { before, brought };
  const values = {
    colour: state.asItems({ ...before.colour, ...brought.colour }),
    colour_name: state.asItems({ ...Object.fromEntries(names), ...brought.colour_name }),
    ...(reply.options.symbols && { symbols: "true" }),
  };
  report("import");
  state.change(values, Symbol(), reply.note);
}

/** An option's values, less those that the last import brought and nobody has changed since. */
function withoutLastImport(option) {
  const values = state.assignments(option);
  for (const [role, value] of Object.entries(lastImport?.brought[option] ?? {})) {
    if (values[role] === value) values[role] = lastImport.before[option][role];
  }
  return values;
}
