// The address is the only state, so reload and bookmarks work.

const SAME_EDIT = 1200; // Milliseconds. Dragging one picker is one step to undo.
const VIEWING = ["view", "vision", "page"]; // These change no card, so Undo leaves them alone.
const WRITE_AFTER = 150; // Browsers limit how often an address may change.

let state = new URLSearchParams(location.search);
let lastEdit = { source: null, time: 0 };
let pendingWrite;
let note = ""; // What the last import said. It is undone with the import.
const past = [];
const listeners = [];

export const query = () => state.toString();
export const get = (name) => (state.has(name) ? state.getAll(name).join(",") : null);
export const importNote = () => note;
export const canUndo = () => past.length > 0;
export const onChange = (listener) => listeners.push(listener);

function replace(next) {
  state = next;
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => history.replaceState(null, "", `/?${state}${location.hash}`), WRITE_AFTER);
  for (const listener of listeners) listener();
}

/** Set each name to a value, a list, or null for its usual. With a source, it can be undone. */
export function change(values, source = null, newNote = note) {
  const next = new URLSearchParams(state);
  for (const [name, value] of Object.entries(values)) {
    next.delete(name);
    for (const item of [value ?? []].flat()) next.append(name, item);
  }
  if (next.toString() === query() && newNote === note) return;
  if (source) {
    const continues = source === lastEdit.source && Date.now() - lastEdit.time < SAME_EDIT;
    if (!continues) past.push({ query: query(), note });
    lastEdit = { source, time: Date.now() };
  }
  note = newNote;
  replace(next);
}

/** The `slot=value` items of a repeated option, as an object. */
export function assignments(name) {
  return Object.fromEntries(state.getAll(name).map((item) => item.split(/=(.*)/s, 2)));
}

export function asItems(values) {
  return Object.entries(values).filter(([, value]) => value).map((entry) => entry.join("="));
}

export function assign(name, values, source) {
  change({ [name]: asItems({ ...assignments(name), ...values }) }, source);
}

/** The address's query, with some values changed for one request. */
export function queryWith(values) {
  const changed = new URLSearchParams(state);
  for (const [name, value] of Object.entries(values)) if (value !== undefined) changed.set(name, value);
  return changed.toString();
}

export function undo() {
  lastEdit = { source: null, time: 0 };
  if (!canUndo()) return;
  const earlier = past.pop();
  const next = new URLSearchParams(earlier.query);
  for (const name of VIEWING) {
    if (state.has(name)) next.set(name, state.get(name));
    else next.delete(name);
  }
  note = earlier.note;
  replace(next);
}
