// The pickers, the palettes, and the check's verdict.

import { epoch, isFollowing, studio } from "./follow.js";
import { importedBut } from "./importing.js";
import { _, find, findAll, make, show } from "./page.js";
import { ask, inTurn } from "./server.js";
import * as state from "./state.js";

const UNTOUCHED = { palette: null, follow: null, colour: null, colour_name: null, symbols: null, imported: null };
const VERDICTS = {
  good: _("Good: the colours stay apart for all four kinds of vision."),
  weak: _("Weak: some players will mix colours up."),
  unplayable: _("These colours cannot be played."),
};

let judged = null;

const colouring = () => JSON.stringify([epoch(), state.product(), ...Object.keys(UNTOUCHED).map(state.all)]);

export function connectColours() {
  for (const row of findAll(".colour")) {
    row.addEventListener("input", ({ target }) => {
      const option = target.matches(".name") ? "colour_name" : "colour";
      assign(option, { [row.dataset.role]: target.value.trim() }, target);
    });
  }
  const use = (name) => {
    const followed = studio().palette && { palette: studio().palette, follow: studio().edition };
    state.change({ ...UNTOUCHED, ...(name ? { palette: name } : followed) }, Symbol(), "");
  };
  for (const button of findAll("[data-palette]")) button.onclick = () => use(button.dataset.palette);
  find("#reset").onclick = () => use(null);
  find("#own-colours").open = Boolean(state.get("colour"));
}

function assign(option, values, source) {
  const items = state.asItems({ ...state.assignments(option), ...values });
  const imported = option === "colour" ? importedBut(Object.keys(values)) : undefined;
  state.change({ [option]: items, imported }, source);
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
  const chosen = isFollowing() && studio().source ? "" : (state.get("palette") ?? "default");
  for (const button of findAll("[data-palette]")) {
    button.ariaPressed = button.dataset.palette === chosen && !state.get("colour");
  }
}

/** A verdict never stands beside other colours than its own. */
export function withdrawVerdict() {
  if (judged === colouring()) return;
  judged = null;
  replaceVerdict("checking", [make("p", {}, _("Checking the colours…"))]);
}

export const showVerdict = inTurn(async () => {
  const asked = colouring();
  if (judged === asked) return;
  const check = await ask(`/api/check?${state.query()}`);
  if (asked !== colouring()) return;
  if (check.error) return replaceVerdict("", []);
  judged = asked;
  const named = (slot, names = check.names) => check.shown_names[names[slot]];
  const reasons = check.faults.length ? check.faults : check.weak.slice(0, 3).map(({ said }) => `${said}.`);
  const offer = (text, onclick) => make("button", { type: "button", onclick }, text);
  const fix = Object.entries(check.mend).map(([slot, value]) => _("{colour} to {value}", { colour: named(slot), value }));
  const renamed = Object.keys(check.mend_names).map((slot) => _("Then {colour} is called {name}.", { colour: named(slot), name: named(slot, check.mend_names) }));
  const renames = Object.keys(check.better_names).map((slot) => _("{colour} “{name}”", { colour: named(slot), name: named(slot, check.better_names) }));
  const bySymbols = check.symbols && check.verdict === "good";
  const parts = [
    make("strong", {}, bySymbols ? _("Good: symbols tell the colours apart.") : VERDICTS[check.verdict]),
    ...reasons.map((line) => make("p", {}, line)),
    check.symbols_help && offer(_("Keep them, and add symbols"), () => state.change({ symbols: "true" }, Symbol())),
    fix.length && offer(_("Fix it: {changes}", { changes: fix.join(", ") }), () => assign("colour", check.mend, Symbol())),
    fix.length && renamed.length && make("p", {}, renamed.join(" ")),
    check.clash && make("p", {}, _("Warning: {text}", { text: check.clash })),
    renames.length && offer(_("Call {changes}", { changes: renames.join(", ") }), () => assign("colour_name", check.better_names, Symbol())),
  ];
  replaceVerdict(check.verdict, parts.filter(Boolean));
});

function replaceVerdict(kind, parts) {
  const box = find("#verdict");
  if (box.contains(document.activeElement)) box.focus(); // Its buttons are about to go.
  box.className = kind;
  box.replaceChildren(...parts);
}
