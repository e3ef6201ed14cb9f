// The class, as one table. Each edit writes it back as a list, which the address names by checksum.

import { readList } from "./class-import.js";
import { checksumOf, give, keep, optionOf, queued, remove } from "./files.js";
import { forgetClasses, recall, remember } from "./keeping.js";
import { _, find, findAll, make, say, show } from "./page.js";
import { save } from "./printing.js";
import { working } from "./server.js";
import * as state from "./state.js";

const READING = ["name_column", "level_column", "rows", "toggled", "levels"];
// These decide the puzzles, so that tomorrow's key fits today's sheets.
const DEAL = ["deck", "seed", "difficulty", "arrangement", "card", "count", "puzzles", "task", "operations"];
const LEVELS = [["", "–"], ...findAll("#difficulty option").map(({ value, text }) => [value, text])];

let children = [];
let writing = 0; // Edits that the address does not have yet.
const keptVersions = new Set(); // Of this visit, so that Undo does not part a class from its keeping.

const isClass = (reference) => optionOf(reference) === "class_list" && checksumOf(reference);
const current = () => state.all("file").find(isClass);
const itemsOf = (names) => names.flatMap((name) => state.all(name).map((value) => [name, value]));
const keptItems = () => new URLSearchParams(recall("class") ?? "");
const isKept = () => Boolean(recall("class") && current()) && [...keptVersions, keptItems().get("file")].includes(current());

export const classItems = () => [
  ...state.all("file").filter((each) => optionOf(each) === "class_list").map((each) => ["file", each]),
  ...itemsOf(READING),
];

export function connectClass() {
  const box = find("#names");
  box.oninput = () => box.value.includes("\n") && addTyped(box);
  box.onchange = () => addTyped(box);
  find("#class_list-file").onchange = async ({ target }) => {
    if (target.files.length) await importClass(target.files[0]);
    target.value = "";
  };
  find("#class .remove").onclick = () => write([]);
  find("#check-class").onclick = () => importClass(null);
  find("#tick-all").oninput = ({ target }) => write(children.map((child) => ({ ...child, ticked: target.checked })));
  find("#keep-class").oninput = ({ target }) => (target.checked ? keepClass() : forgetClass());
}

/** One line is one more child, and several are a list. Text that is not taken returns to the box. */
async function addTyped(box) {
  const text = box.value.trim();
  box.value = "";
  if (text && !(await importClass(new Blob([text]), !text.includes("\n")))) box.value ||= text;
}

let importing = Promise.resolve();

/** Fill the table from a file, or with none, from the list that the address names. */
export function importClass(file, isAddition = false) {
  importing = importing.then(async () => {
    const list = await readList(file, file && !isAddition ? children.length : 0);
    if (!list) return false;
    const earlier = [...children];
    const updated = (child) => {
      const index = earlier.findIndex(({ name }) => name === child.name);
      const [known] = index < 0 ? [child] : earlier.splice(index, 1);
      return { ...child, level: child.level || known.level, ticked: known.ticked };
    };
    await write(isAddition || list.adds ? [...children, ...list.children] : list.children.map(updated));
    return true;
  });
  return importing;
}

async function write(next) {
  const wasKept = isKept() || (writing > 0 && find("#keep-class").checked);
  children = next;
  if (!next.length) {
    if (wasKept) forgetClass();
    find("#names").focus();
    return working(() => queued(() => remove("class_list", Symbol())));
  }
  if (wasKept) keptVersions.add(current());
  const lines = next.map(({ name, level }) => `"${name.replaceAll('"', '""')}",${level}\n`);
  const ticked = next.flatMap(({ ticked }, index) => (ticked ? [index + 2] : []));
  const rows = ticked.length === next.length ? `2-${next.length + 1}` : ticked.join() || "1";
  writing++;
  showChildren();
  await give("class_list", [new Blob(["Name,Level\n", ...lines])], Symbol(), () => ({ rows }));
  writing--;
  if (wasKept) keepClass();
  state.announce();
}

function keepClass() {
  const deal = state.product() === "worksheets" ? itemsOf(DEAL) : [...keptItems()].filter(([name]) => DEAL.includes(name));
  remember("class", `?${new URLSearchParams([...classItems(), ...deal])}`);
  const reference = current();
  if (reference) working(() => queued(() => keep(reference)));
}

function forgetClass() {
  keptVersions.clear();
  remember("class", null);
  working(() => queued(forgetClasses));
}

/** An empty address starts with the class that was kept last. */
export function startWithKeptClass() {
  const kept = keptItems();
  state.change(Object.fromEntries([...kept.keys()].map((name) => [name, kept.getAll(name)])));
}

export function showClass({ files, table }) {
  if (writing || state.product() !== "worksheets") return;
  const [hasClass, isInDoubt] = [files.class_list.length > 0, table?.doubts.length > 0];
  const isFollowed = hasClass && !current();
  say(find("#class-source"), isFollowed ? _("The names are those in {file}.", { file: files.class_list }) : "");
  if (hasClass) find("[data-field=copies]").hidden = true;
  find("#check-class").hidden = !isInDoubt;
  find("#keep-class").checked = isKept();
  find("#keep-class").closest("label").hidden = isFollowed;
  children = table && !isInDoubt ? table.children : [];
  showChildren();
  if (isKept()) keepClass();
}

/** Rows are updated in place, so that the focus and any typing stay. */
function showChildren() {
  const body = find("#register tbody");
  for (const part of findAll("#register, #class-keeping")) part.hidden = !children.length;
  while (body.rows.length > children.length) body.deleteRow(-1);
  while (body.rows.length < children.length) body.append(makeRow(body.rows.length));
  children.forEach(({ name, level, ticked }, index) => {
    const [tick, text, select, print, drop] = findAll("input, select, button", body.rows[index]);
    Object.assign(tick, { checked: ticked, ariaLabel: name });
    Object.assign(select, { value: level, ariaLabel: _("Level of {name}", { name }) });
    show(text, name);
    text.ariaLabel = _("Name in row {number}", { number: index + 2 });
    print.title = print.ariaLabel = _("Download only the sheet of {name}", { name });
    drop.title = drop.ariaLabel = _("Remove {name}", { name });
  });
  const count = children.filter(({ ticked }) => ticked).length;
  Object.assign(find("#tick-all"), { checked: count > 0, indeterminate: count > 0 && count < children.length });
}

function makeRow(index) {
  const edit = (change) => write(children.with(index, { ...children[index], ...change }));
  const options = LEVELS.map(([value, text]) => make("option", { value }, text));
  const rename = ({ target }) => (target.value.trim() ? edit({ name: target.value.trim() }) : (target.value = children[index].name));
  const controls = [
    make("input", { type: "checkbox", oninput: ({ target }) => edit({ ticked: target.checked }) }),
    make("input", { type: "text", spellcheck: false, maxLength: 60, onchange: rename }),
    make("select", { oninput: ({ target }) => edit({ level: target.value }) }, ...options),
    make("button", { type: "button", onclick: ({ target }) => save(target, "pdf", { child: children[index].number }) }, "↓"),
    make("button", { type: "button", onclick: () => write(children.toSpliced(index, 1)) }, "×"),
  ];
  return make("tr", {}, ...controls.map((control) => make("td", {}, control)));
}
