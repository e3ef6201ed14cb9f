// The address is the only state, so reload, bookmarks, Back and Forward all work.

import { findAll, stopTyping } from "./page.js";

const SAME_EDIT = 1200; // Milliseconds. Dragging one picker is one step to undo.
const VIEWING = ["view", "vision", "page"]; // These change no card, so Undo leaves them alone.
const OWN_KEYS = Object.fromEntries(findAll("#make input").map((it) => [it.value, JSON.parse(it.dataset.ownKeys)]));
const KEPT_STEPS = 100; // Those that can still be undone after a reload.
const BETWEEN_WRITES = 120; // Browsers limit how often an address may change.

let state = new URLSearchParams(location.search);
let note = ""; // What the last import said. It is undone with the import.
let lastEdit = { source: null, time: 0 };
let [lastWrite, pendingWrite] = [0, null];
const past = history.state ?? [];
const listeners = [];

export const query = () => state.toString();
export const product = () => state.get("make") ?? "cards";
export const all = (name) => state.getAll(keyOf(name));
export const get = (name) => (all(name).length ? all(name).join(",") : null);
export const importNote = () => note;
export const canUndo = () => past.length > 0;
export const onChange = (listener) => listeners.push(listener);

/** A product may keep a choice apart from the others'. */
const keyOf = (name) => OWN_KEYS[product()]?.[name] ?? name;

/** For when the same address has come to mean something else. */
export function announce() {
  for (const listener of listeners) listener();
}

const address = () => `/${query() && "?"}${query()}${location.hash}`;

function write() {
  clearTimeout(pendingWrite);
  [lastWrite, pendingWrite] = [Date.now(), null];
  history.replaceState(past.slice(-KEPT_STEPS), "", address());
}

function moveTo(next, isNewStep) {
  if (isNewStep && pendingWrite) write();
  state = next;
  if (isNewStep) history.pushState(past.slice(-KEPT_STEPS), "", address());
  else if (Date.now() - lastWrite > BETWEEN_WRITES) write();
  else pendingWrite ??= setTimeout(write, BETWEEN_WRITES);
  announce();
}

function withValues(values, from = state) {
  const next = new URLSearchParams(from);
  for (const [choice, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const name = keyOf(choice);
    const items = [value ?? []].flat().map(String);
    if (JSON.stringify(items) === JSON.stringify(next.getAll(name))) continue; // It keeps its place.
    next.delete(name);
    for (const item of items) next.append(name, item);
  }
  return next;
}

/** Set each name to a value, a list, or null to leave it unsaid. With a source, it can be undone. */
export function change(values, source = null, newNote = note) {
  const next = withValues(values);
  if (next.toString() === query() && newNote === note) return;
  const continues = source === lastEdit.source && Date.now() - lastEdit.time < SAME_EDIT;
  const isNewStep = Boolean(source) && !continues;
  if (isNewStep) past.push({ query: query(), note });
  if (source) lastEdit = { source, time: Date.now() };
  note = newNote;
  moveTo(next, isNewStep);
}

/** The address's query, with some values changed for one request. */
export const queryWith = (values) => withValues(values).toString();

/** The `slot=value` items of a repeated option, as an object. */
export const assignments = (name) => asObject(all(name));
export const asObject = (items) => Object.fromEntries(items.map((item) => item.split(/=(.*)/s, 2)));

export function asItems(values) {
  return Object.entries(values).filter(([, value]) => value).map((entry) => entry.join("="));
}

function startAfresh(newNote) {
  lastEdit = { source: null, time: 0 };
  note = newNote;
  stopTyping();
}

export function undo() {
  if (!canUndo()) return;
  const earlier = past.pop();
  const choices = new URLSearchParams(earlier.query);
  const viewing = choices.get("make") === state.get("make") ? VIEWING : [];
  startAfresh(earlier.note);
  moveTo(withValues(Object.fromEntries(viewing.map((name) => [name, get(name)])), choices), true);
}

// Back and Forward go through the changes too, and can themselves be undone.
addEventListener("popstate", () => {
  const next = new URLSearchParams(location.search);
  if (next.toString() === query()) return;
  clearTimeout(pendingWrite);
  pendingWrite = null;
  past.push({ query: query(), note });
  startAfresh("");
  state = next;
  announce();
});
// A link within the page, or a reload, must start from the whole address.
for (const event of ["click", "beforeunload"]) addEventListener(event, () => pendingWrite && write(), true);
