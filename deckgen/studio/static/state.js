// The address is the only state, so reload, bookmarks, Back and Forward all work.

import { findAll, stopTyping } from "./page.js";

const SAME_EDIT = 1200; // Milliseconds. Dragging one picker is one step to undo.
const VIEWING = ["view", "vision", "page"]; // These change no card, so Undo leaves them alone.
const OWN_KEYS = Object.fromEntries(findAll("#make input").map((it) => [it.value, JSON.parse(it.dataset.ownKeys)]));
const BETWEEN_WRITES = 120; // Browsers limit how often an address may change.

let state = new URLSearchParams(location.search);
let note = ""; // What the last import said. It is undone with the import.
let lastEdit = { source: null, time: 0 };
let [lastWrite, pendingWrite] = [0, null];
let depth = history.state?.depth ?? 0; // How many changes lie behind this entry of the history.
let oldest = 0;
let undoing = null;
const listeners = [];

export const query = () => state.toString();
export const product = () => state.get("make") ?? "cards";
export const all = (name) => state.getAll(keyOf(name));
export const get = (name) => (all(name).length ? all(name).join(",") : null);
export const importNote = () => note;
// A browser keeps only so many entries, and drops the oldest.
export const canUndo = () => depth > oldest && (globalThis.navigation?.canGoBack ?? true);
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
  history.replaceState({ ...history.state, depth, note }, "", address());
}

function moveTo(next, isNewStep, newNote) {
  if (isNewStep && pendingWrite) write();
  [state, note] = [next, newNote];
  if (isNewStep) history[history.state?.ofDialog ? "replaceState" : "pushState"]({ depth: ++depth, note }, "", address());
  else if (Date.now() - lastWrite > BETWEEN_WRITES) write();
  else pendingWrite ??= setTimeout(write, BETWEEN_WRITES);
  oldest = Math.max(oldest, depth - history.length + 1);
  announce();
}

function withValues(values) {
  const next = new URLSearchParams(state);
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
export const change = (values, source = null, newNote = note) => replaceAll(withValues(values), source, newNote);

export function replaceAll(next, source = null, newNote = note) {
  if (next.toString() === query() && newNote === note) return;
  const continues = source === lastEdit.source && Date.now() - lastEdit.time < SAME_EDIT;
  const isNewStep = Boolean(source) && !continues;
  if (source) lastEdit = { source, time: Date.now() };
  moveTo(next, isNewStep, newNote);
}

/** The address's query, with some values changed for one request. */
export const queryWith = (values) => withValues(values).toString();

/** The `slot=value` items of a repeated option, as an object. */
export const assignments = (name) => asObject(all(name));
export const asObject = (items) => Object.fromEntries(items.map((item) => item.split(/=(.*)/s, 2)));

export function asItems(values) {
  return Object.entries(values).filter(([, value]) => value).map((entry) => entry.join("="));
}

/** Undo is Back, except that the view stays. So Forward redoes, and Back never brings a change back. */
export function undo() {
  if (!canUndo()) return;
  undoing = state;
  history.back();
}

/** A dialog gets an entry in the history, so that Back closes it and changes nothing else. */
export function showDialog(dialog) {
  if (pendingWrite) write();
  if (!history.state?.ofDialog) history.pushState({ depth, note, ofDialog: true }, "", address());
  dialog.showModal();
}

addEventListener("popstate", ({ state: entry }) => {
  const dialogs = findAll("dialog[open]");
  for (const dialog of dialogs) dialog.close();
  if (!entry && `${new URLSearchParams(location.search)}` === query() && location.hash) return write(); // A typed #part.
  if ((entry?.depth ?? 0) === depth) {
    if (!dialogs.length && !entry?.ofDialog) history.back(); // It only left a closed dialog's entry.
    return;
  }
  clearTimeout(pendingWrite);
  [pendingWrite, depth, note] = [null, entry?.depth ?? 0, entry?.note ?? ""];
  lastEdit = { source: null, time: 0 };
  stopTyping();
  const [viewed, language] = [undoing, state.get("usual_lang")];
  [state, undoing] = [new URLSearchParams(location.search), null];
  state = withValues({ usual_lang: language }); // The page's language is no step to undo.
  if (viewed && viewed.get("make") === state.get("make")) {
    state = withValues(Object.fromEntries(VIEWING.map((name) => [name, viewed.get(name)])));
  }
  write();
  announce();
});
// Undo, or a reload, must start from the whole address.
export const flush = () => pendingWrite && write();
for (const event of ["click", "beforeunload"]) addEventListener(event, flush, true);
