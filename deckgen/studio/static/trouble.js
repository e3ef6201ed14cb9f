// Mistakes: each shows beside its field, and at the top of the window, where it is always in view.

import { find, findAll } from "./page.js";

const current = new Map(); // From what raised it, to its message and the name of its place.

export function showError(place, message) {
  const beside = document.getElementById(`${place}-error`);
  if (!beside) return;
  beside.textContent = message;
  for (const input of findAll(`[aria-describedby~="${beside.id}"]`)) {
    input.setAttribute("aria-invalid", Boolean(message));
  }
}

/** With no message, the source's earlier mistake goes. */
export function report(source, message = "", place = null) {
  if (current.has(source)) showError(current.get(source).place, "");
  current.delete(source);
  if (message) current.set(source, { message, place });
  for (const each of current.values()) showError(each.place, each.message);
  const bar = find("#trouble");
  const latest = current.get("server") ?? [...current.values()].at(-1);
  bar.hidden = !latest;
  if (!latest) return;
  if (find("span", bar).textContent !== latest.message) find("span", bar).textContent = latest.message;
  find("button", bar).hidden = !controlAt(latest.place);
  find("button", bar).onclick = () => goTo(latest.place);
}

export function goTo(place) {
  const control = controlAt(place);
  if (!control) return;
  if (control.closest("details")) control.closest("details").open = true;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}

function controlAt(place) {
  const controls = findAll(`[aria-describedby~="${place}-error"]`).filter((each) => !each.hidden);
  const typed = controls.find((each) => each.matches("[type=text]")) ?? controls[0];
  return typed?.matches("fieldset") ? find("input", typed) : typed;
}
