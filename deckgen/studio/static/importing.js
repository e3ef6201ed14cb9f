// Bringing colours in. `imported` in the address lists what the last import brought and nobody
// has changed since, which the next import takes away again.

import { find } from "./page.js";
import { ask, contentOf, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

let latest = 0;

const imported = () => state.get("imported")?.split(",") ?? [];

export function connectImport() {
  const [pasted, file] = [find("#pasted"), find("#file")];
  const usePasted = () => importPalette(new Blob([pasted.value]));
  find("#use-pasted").onclick = usePasted;
  pasted.onpaste = () => pasted.select(); // So that a paste replaces the one before it.
  pasted.oninput = ({ inputType }) => {
    if (inputType === "insertFromPaste" || inputType === "insertFromDrop") usePasted();
    else report("action");
  };
  find("#choose-file").onclick = () => file.click();
  file.onchange = async () => {
    if (file.files.length) await importPalette(file.files[0]);
    file.value = "";
  };
}

function without(option, roles) {
  return Object.fromEntries(Object.entries(state.assignments(option)).filter(([role]) => !roles.includes(role)));
}

export const importPalette = (file) =>
  working(async () => {
    const turn = ++latest;
    const { body, error } = await contentOf(file, Number(find("#drop").dataset.limit));
    const query = state.queryWith({ name: file.name ?? "", colour: state.asItems(without("colour", imported())) });
    const reply = error ? { error } : await ask(`/api/import?${query}`, { method: "POST", body });
    if (turn !== latest) return;
    if (reply.error) return goTo(report("action", { ...reply.error, option: "palette" }));

    const { colour, colour_name: names, symbols } = reply.options;
    const roles = Object.keys(state.asObject(colour));
    const gone = [...imported(), ...roles]; // A name goes with the colour that it belonged to.
    const values = {
      colour: [...state.asItems(without("colour", gone)), ...colour],
      colour_name: [...state.asItems(without("colour_name", gone)), ...names],
      imported: [...roles, ...(symbols ? ["symbols"] : [])].join(),
    };
    if (symbols || gone.includes("symbols")) values.symbols = symbols;
    report("action");
    find("#own-colours").open = true;
    state.change(values, Symbol(), reply.note);
  });

/** The address's `imported`, once the user has set these by hand. */
export const importedBut = (names) => imported().filter((name) => !names.includes(name)).join() || null;
