// Ties the form's fields to the state. What is chosen stays in the address even if it is the
// usual, since a settings file or a record may say otherwise.

import { importedBut } from "./importing.js";
import { _, find, findAll, isTypingIn, make, say, show } from "./page.js";
import { printer, remember } from "./keeping.js";
import * as state from "./state.js";

const OTHER = "other";
const SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz";
const IS_A_CODE =
  _("That looks like the code on a card, which is no seed and deals other cards. To replace a card, choose “Lost cards” at the top.");
const DOWNLOAD_AGAIN = _("Download the PDF again. To check the offset, print a new calibration sheet.");

const fields = () => findAll(".field[data-field]");
const codeWarning = make("p", { id: "seed-warning", className: "warning", role: "status" });

export function connectFields() {
  for (const field of fields()) {
    field.addEventListener("input", ({ target }) => {
      const name = field.dataset.field;
      if (target.tagName === "SELECT") {
        const typed = find("input", field);
        typed.hidden = target.value !== OTHER;
        if (!typed.hidden) return typed.focus();
      }
      const value = target.type === "checkbox" ? String(target.checked) : target.value;
      state.change({ [name]: value, imported: importedBut([name]) }, target);
    });
  }
  find("#offset").addEventListener("input", ({ target }) => {
    // Each axis has its own field, so a comma in one can only be a decimal mark.
    const offset = findAll("#offset input").map((input) => input.value.trim().replace(",", ".") || "0");
    printer.isTyped = true;
    state.change({ back_offset: offset.join() }, target);
  });
  find("#new-puzzles").onclick = () => {
    const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
    state.change({ seed: bytes.map((byte) => SEED_LETTERS[byte % SEED_LETTERS.length]).join("") }, Symbol());
  };
  find("[data-field=seed]").append(codeWarning);
}

/** Fields show what the studio understood. One with a mistake in it shows what was typed. */
export function showFields(understood) {
  const valueOf = (name) => understood.fields[name] ?? state.get(name) ?? "";
  for (const field of fields()) showField(field, valueOf(field.dataset.field));
  for (const name of understood.idle) find(`[data-field=${name}]`).hidden = true;
  say(codeWarning, understood.seedIsCode ? IS_A_CODE : "");

  const offset = valueOf("back_offset").split(/,(.*)/s);
  findAll("#offset input").forEach((input, axis) => show(input, offset[axis] ?? ""));
  // Feeding the paper by hand takes two files, and folding needs no lining up.
  const layout = find("[data-field=layout]").hidden ? "" : valueOf("layout");
  for (const part of findAll("[data-when]")) part.hidden = (part.dataset.when === "twice") !== (layout === "fronts");
  if (layout === "fold") find("#calibration").hidden = true;
}

function showField(field, value) {
  const [select, input] = [find("select", field), find("input", field)];
  if (input.type === "radio") {
    for (const radio of findAll("input", field)) radio.checked = radio.value === value;
  } else if (input.type === "checkbox") {
    input.checked = value === "true";
  } else if (!select) {
    show(input, value);
  } else if (!isTypingIn(input) && !(input === document.activeElement && !input.value)) {
    const listed = [...select.options].some((option) => option.value === value);
    select.value = listed ? value : OTHER;
    input.hidden = listed;
    input.value = listed ? "" : value;
  }
}

/** An offset counts only once the pages have been laid out with it. */
export function showOffset({ offset, offsetWords }) {
  const isMoved = ![undefined, "0,0"].includes(offset);
  say(find("#moved"), [isMoved && offsetWords, printer.isTyped && offset && DOWNLOAD_AGAIN].filter(Boolean).join(" "));
  // Only a typed offset is kept, since that of a bookmark or a lost deck may be another printer's.
  if (printer.isTyped && offset) remember("offset", state.get("back_offset") ? isMoved && offset : printer.offset);
}
