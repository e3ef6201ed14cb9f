// The class, as a table. The address holds the ticks and levels by line, and never a name.

import { give, keep, optionOf, queued, remove } from "./files.js";
import { forgetClasses, recall, remember } from "./keeping.js";
import { _, find, findAll, make, say, show } from "./page.js";
import { working } from "./server.js";
import * as state from "./state.js";

const EDITS = ["name_column", "level_column", "toggled", "levels"];
const LEVELS = findAll("#difficulty option").map(({ value, text }) => [value, text]);

let lines = []; // The text that the line numbers in the address count.
let shown = null;

const classes = () => state.all("file").filter((each) => optionOf(each) === "class_list");
export const classItems = () => [
  ...classes().map((each) => ["file", each]),
  ...EDITS.flatMap((name) => state.all(name).map((value) => [name, value])),
];
const option = ([value, text]) => make("option", { value }, text);

export function connectRegister() {
  find("#names").oninput = ({ target }) => {
    const { value } = target;
    if (value.trim()) give("class_list", [new Blob([value])], target, () => editsFor(value));
    else working(() => queued(() => remove("class_list", target)));
    if (!value.trim()) keepClasses(false);
  };
  find("#class .remove").addEventListener("click", () => keepClasses(false));
  find("#register .pair").oninput = () => {
    const [first, second, level] = findAll("#register .pair select").map(({ value }) => value);
    // The column of levels that was found must not become a part of the names.
    const found = level ? shown.names.map((index) => index + 1) : null;
    const names = first || second ? [first || (shown.names[0] ?? 0) + 1, second].filter(Boolean) : found;
    state.change({ name_column: names, level_column: level || null }, Symbol());
  };
  find("#register tbody").oninput = ({ target }) => {
    const { line } = target.closest("tr").dataset;
    const others = state.all("toggled").filter((each) => each !== line);
    const toggled = state.all("toggled").includes(line) ? others : [...others, line];
    const levels = state.asItems({ ...state.assignments("levels"), [line]: target.value || "none" });
    state.change(target.type === "checkbox" ? { toggled } : { levels }, Symbol());
  };
  find("#keep-class").oninput = ({ target }) => keepClasses(target.checked);
}

function keepClasses(isWanted) {
  remember("class", isWanted && "?");
  working(() => queued(isWanted ? keepClass : forgetClasses));
}

/** While the list is typed, each tick and level moves with its line. */
function editsFor(text) {
  const [before, after] = [lines, (lines = text.split("\n"))];
  const moved = (line) => {
    const old = before[line - 1];
    const isCorrected = before.length === after.length && before.filter((each, index) => each !== after[index]).length === 1;
    return old === after[line - 1] || isCorrected ? line : after.indexOf(old) + 1;
  };
  const levels = Object.entries(state.assignments("levels")).map(([line, level]) => moved(line) && `${moved(line)}=${level}`);
  const columns = before[0] === after[0] ? { name_column: undefined, level_column: undefined } : {};
  return { ...columns, toggled: state.all("toggled").map(moved).filter(Boolean), levels: levels.filter(Boolean) };
}

async function keepClass() {
  if (!recall("class")) return;
  remember("class", `?${new URLSearchParams(classItems())}`);
  await Promise.all(classes().map(keep));
}

/** An empty address starts with the class that was kept last. */
export function startWithKeptClass() {
  const kept = new URLSearchParams(recall("class") ?? "");
  state.change(Object.fromEntries([...kept.keys()].map((name) => [name, kept.getAll(name)])));
}

export function showRegister({ files, table, class: text }) {
  const hasClass = files.class_list.length > 0;
  if (text !== null) {
    show(find("#names"), text);
    lines = text.split(/\r?\n/);
  }
  const isFollowed = hasClass && !classes().length;
  say(find("#class-source"), isFollowed ? _("The names are those in {file}.", { file: files.class_list }) : "");
  find("#names").hidden = Boolean(table) && !text && !isFollowed; // A workbook has no text to edit.
  if (hasClass) find("[data-field=copies]").hidden = true;
  find("#register").hidden = !table;
  find("#keep-class").checked = Boolean(recall("class"));
  shown = table;
  if (!table) return;
  showColumns(table);
  showRows(table);
  if (classes().length) working(() => queued(keepClass));
}

function showColumns({ columns, names, level }) {
  const choices = columns.map((heading, index) => [index + 1, `${index + 1}: ${heading}`]);
  const [first, second] = state.all("name_column");
  const found = (indexes) => _("As found: {columns}", { columns: indexes.map((index) => index + 1).join(", ") || "–" });
  const fill = (id, extras, value) => {
    find(id).replaceChildren(...[...extras, ...choices].map(option));
    find(id).value = value ?? "";
  };
  fill("#name_column", [["", found(first ? [] : names)]], first);
  fill("#second_column", [["", "–"]], second);
  const chosen = state.get("level_column");
  fill("#level_column", [["", found(chosen || level === null ? [] : [level])], ["none", _("No levels")]], chosen);
}

function showRows({ columns, rows }) {
  const focused = findAll("#register tbody :is(input, select)").indexOf(document.activeElement);
  const others = (cells) => (columns.length > 1 ? cells : []); // A lone column is the name itself.
  const headings = [_("Line"), _("Name"), _("Level"), ...others(columns.map((heading, index) => `${index + 1}: ${heading}`))];
  find("#register thead").replaceChildren(make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text))));
  const row = ({ line, number, cells, name, level, ticked }) => {
    const tick = make("input", { type: "checkbox", checked: ticked, disabled: !name });
    const select = make("select", { ariaLabel: _("Level of {name}", { name }), disabled: !ticked }, ...[["", "–"], ...LEVELS].map(option));
    select.value = level;
    const parts = [`${number || ""}`, make("label", { className: "switch" }, tick, name), select, ...others(cells)];
    const element = make("tr", {}, ...parts.map((part) => make("td", {}, part)));
    element.dataset.line = line;
    return element;
  };
  find("#register tbody").replaceChildren(...rows.map(row));
  findAll("#register tbody :is(input, select)")[focused]?.focus({ preventScroll: true });
}
