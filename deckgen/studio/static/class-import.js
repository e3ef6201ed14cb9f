// Reads a pasted or chosen list. Where it is in doubt, or would replace a class, the teacher is asked.

import { _, find, findAll, make, say } from "./page.js";
import { ask, contentOf, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

const dialog = find("#class-import");
const cells = (tag, parts) => make("tr", {}, ...parts.map((part) => make(tag, {}, part)));
const option = ([value, text]) => make("option", { value }, text);

/** With no file, it reads the list that the address names. */
function reader(file) {
  let content;
  return (columns = {}) =>
    working(async () => {
      if (!file) return ask(`/api/class?${state.queryWith(columns)}`);
      const { body, error } = await (content ??= contentOf(file, Number(find("#class").dataset.limit)));
      const query = state.queryWith({ name_column: null, level_column: null, rows: null, toggled: null, levels: null, ...columns });
      return error ? { error } : ask(`/api/class?${query}`, { method: "POST", body });
    });
}

/** Resolves to the children and whether they add to the present ones, or to nothing. */
export async function readList(file, presentCount) {
  const read = reader(file);
  let table = await read();
  if (table.error) return goTo(report("action", { ...table.error, option: "class_list" }));
  const result = (adds) => ({ children: table.children.filter(({ ticked }) => ticked), adds });
  if (!table.doubts.length && !presentCount) return result(false);

  find("#class-doubts").replaceChildren(...[...table.doubts, ...table.notes].map((text) => make("li", {}, text)));
  for (const part of findAll("[data-replaces]", dialog)) part.hidden = !presentCount;
  showColumns(table);
  showProposal(table);
  let latest = 0;
  find(".pair", dialog).oninput = async () => {
    const values = findAll(".pair select", dialog).map(({ value }) => value);
    const asked = ++latest;
    for (const button of findAll("button[value]", dialog)) button.disabled = true;
    const reply = await read({ level_column: values.pop(), name_column: values.filter(Boolean) });
    if (asked !== latest) return;
    say(find("#class-import-fault"), reply.error?.message ?? "");
    if (!reply.error) showProposal((table = reply));
  };
  dialog.returnValue = "";
  state.showDialog(dialog);
  await new Promise((closed) => (dialog.onclose = closed));
  for (const body of findAll("tbody", dialog)) body.replaceChildren();
  return dialog.returnValue && result(dialog.returnValue === "add");
}

function showColumns({ headings, sample, names, level }) {
  const choices = headings.map((heading, index) => [index + 1, heading ? `${index + 1}: ${heading}` : `${index + 1}`]);
  const selects = findAll(".pair select", dialog);
  selects.forEach((select, index) => {
    const isLevel = select === selects.at(-1);
    const none = isLevel ? [["none", _("No levels")]] : index ? [["", "–"]] : [];
    select.replaceChildren(...[...none, ...choices].map(option));
    select.value = isLevel ? level : (names[index] ?? "");
  });
  say(find("#class-import-fault"), "");
  find("#class-sample thead").replaceChildren(cells("th", [_("Row"), ...choices.map(([, text]) => text)]));
  find("#class-sample tbody").replaceChildren(...sample.map((row) => cells("td", [row.number, ...row.cells])));
}

function showProposal({ children }) {
  const enable = () => {
    for (const button of findAll("button[value]", dialog)) button.disabled = !children.some(({ ticked }) => ticked);
  };
  const row = (child) => {
    const tick = make("input", { type: "checkbox", checked: child.ticked });
    tick.oninput = () => enable((child.ticked = tick.checked));
    const level = find(`#difficulty option[value="${child.level}"]`)?.text ?? "";
    return cells("td", [child.number, make("label", { className: "switch" }, tick, child.name), level, child.doubt]);
  };
  find("#class-proposal tbody").replaceChildren(...children.map(row));
  enable();
}
