// Mistakes: each shows beside its field, and at the top of the window, where it is always in view.

import { find, findAll, say } from "./page.js";

// The first that has anything to say gets the top of the window.
const SOURCES = ["server", "action", "fields", "followed", "pictures", "told"];

const current = new Map(); // From what raised them, to messages by the names of their places.

/** With no messages, the source's earlier ones go. */
export function reportAll(source, messages) {
  if (!Object.keys({ ...current.get(source), ...messages }).length) return; // As on nearly every change.
  current.set(source, messages);
  const shown = new Map(); // A message that two sources give stands at the first one's place.
  for (const [place, message] of SOURCES.flatMap((each) => Object.entries(current.get(each) ?? {}))) {
    if (message && !shown.has(place) && ![...shown.values()].includes(message)) shown.set(place, message);
  }
  for (const beside of findAll(".error")) {
    const message = shown.get(beside.id.replace(/-error$/, "")) ?? "";
    say(beside, message);
    for (const input of findAll(`[aria-describedby~="${beside.id}"]`)) input.ariaInvalid = Boolean(message);
  }
  const [place, message] = [...shown][0] ?? [];
  const bar = find("#trouble");
  bar.hidden = !message;
  say(find("span", bar), message ?? "");
  find("button", bar).hidden = !controlAt(place);
  find("button", bar).onclick = () => goTo(place);
  return place;
}

/** Returns the place of the most pressing mistake. */
export const report = (source, error) => reportAll(source, error ? { [error.option]: error.message } : {});

export function goTo(place) {
  const control = controlAt(place);
  if (!control) return;
  for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}

function controlAt(place) {
  const controls = findAll(`[aria-describedby~="${CSS.escape(`${place}-error`)}"]`).filter((each) => !each.closest("[hidden]"));
  const typed = controls.find((each) => each.matches("[type=text]")) ?? controls[0];
  return typed?.matches("fieldset") ? find("input", typed) : typed;
}
