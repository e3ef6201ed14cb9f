// The pickers, the palettes, and the check's verdict.

import { followedPalette } from "./follow.js";
import { ask, find, findAll, make, show } from "./page.js";
import * as state from "./state.js";

const UNTOUCHED = { palette: null, colour: null, colour_name: null, symbols: null };
const VERDICTS = {
  good: "Good: the colours stay apart for all four kinds of vision.",
  weak: "Weak: some players will mix colours up.",
  unplayable: "These colours cannot be played.",
};

export function connectColours() {
  for (const row of findAll(".colour")) {
    row.addEventListener("input", ({ target }) => {
      const option = target.matches(".name") ? "colour_name" : "colour";
      state.assign(option, { [row.dataset.role]: target.value.trim() }, target);
    });
  }
  const use = (palette) => state.change({ ...UNTOUCHED, palette: palette || followedPalette() }, Symbol(), "");
  for (const button of findAll("[data-palette]")) button.onclick = () => use(button.dataset.palette);
  find("#reset").onclick = () => use(null);
}

/** The row whose value an error quotes, or else the verdict. */
export function placeOfColourError({ message, option }) {
  const typed = Object.entries(state.assignments(option));
  const quoted = typed.find(([, value]) => message.startsWith(`'${value.slice(0, 40)}`));
  return quoted?.[0] ?? "colour";
}

/** What the user typed stays in its field, even while it is a mistake. */
export function showColours({ colours, values, names }) {
  const [typedValues, typedNames] = ["colour", "colour_name"].map(state.assignments);
  for (const row of findAll(".colour")) {
    const { role } = row.dataset;
    show(find("[type=color]", row), colours[role]);
    show(find(".value", row), typedValues[role] ?? values[role]);
    if (role in names) show(find(".name", row), typedNames[role] ?? names[role]);
  }
  const chosen = state.get("palette") ?? "default";
  for (const button of findAll("[data-palette]")) {
    const same = (button.dataset.palette || followedPalette()) === chosen;
    button.setAttribute("aria-pressed", same && !state.get("colour"));
  }
}

export async function showVerdict() {
  const check = await ask(`/api/check?${state.query()}`);
  const box = find("#verdict");
  if (check.error) return box.replaceChildren();
  const named = (role) => check.names[role] ?? role;
  const reasons = check.faults.length ? check.faults : check.weak.slice(0, 3).map(({ said }) => `${said}.`);
  const offer = (text, onclick) => make("button", { type: "button", onclick }, text);
  const mend = Object.entries(check.mend).map(([slot, value]) => `${named(slot)} to ${value}`);
  const renames = Object.entries(check.better_names).map(([slot, name]) => `${named(slot)} “${name}”`);
  const bySymbols = check.symbols && check.verdict === "good";
  const parts = [
    make("strong", {}, bySymbols ? "Good: symbols tell the colours apart." : VERDICTS[check.verdict]),
    ...reasons.map((line) => make("p", {}, line)),
    check.symbols_help && offer("Keep them, and add symbols", () => state.change({ symbols: "true" }, Symbol())),
    mend.length && offer(`Mend it: ${mend.join(", ")}`, () => state.assign("colour", check.mend, Symbol())),
    renames.length &&
      offer(`Call ${renames.join(", ")}`, () => state.assign("colour_name", check.better_names, Symbol())),
  ];
  if (box.contains(document.activeElement)) box.focus(); // Its buttons are about to go.
  box.className = check.verdict;
  box.replaceChildren(...parts.filter(Boolean));
}
