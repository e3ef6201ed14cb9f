// Ties the form's fields to the state.

import { find, findAll, offerFiles, show } from "./page.js";
import * as state from "./state.js";

const OTHER = "other";
const SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz";

const decksOf = (box) => box.dataset.decks.split(",");
let decks = [];

export function connectFields() {
  for (const field of findAll("[data-usual][data-field]")) {
    field.addEventListener("input", ({ target }) => {
      const { field: name, usual } = field.dataset;
      if (target.tagName === "SELECT") {
        const typed = find("input", field);
        typed.hidden = target.value !== OTHER;
        if (!typed.hidden) return typed.focus();
      }
      const value = target.type === "checkbox" ? String(target.checked) : target.value;
      state.change({ [name]: value === usual ? null : value, page: null }, target);
    });
  }
  find("#deck").addEventListener("input", chooseDecks);
  find("#offset").addEventListener("input", ({ target }) => {
    // Each axis has its own field, so a comma in one can only be a decimal mark.
    const offset = findAll("#offset input").map((input) => input.value.trim().replace(",", ".") || "0").join();
    state.change({ back_offset: offset === find("#offset").dataset.usual ? null : offset }, target);
  });
  find("#view").addEventListener("input", ({ target }) => state.change({ view: target.value, page: null }));
  find("#vision").oninput = ({ target }) => state.change({ vision: target.value });
  find("#new-puzzles").onclick = () => {
    const letters = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => SEED_LETTERS[byte % 31]);
    state.change({ seed: letters.join("") }, Symbol());
  };
}

function chooseDecks({ target }) {
  decks = decks.filter((deck) => !decksOf(target).includes(deck));
  if (target.checked) decks.push(...decksOf(target));
  const names = findAll("[data-game]").flatMap((game) => {
    const ticked = decksOf(game).filter((deck) => decks.includes(deck));
    return ticked.length === decksOf(game).length ? [game.dataset.game] : ticked;
  });
  state.change({ deck: names.length ? names : "none", page: null }, Symbol());
}

/** Fields show what the studio understood. One with a mistake in it shows what was typed. */
export function showFields(understood) {
  const valueOf = (name) => understood.fields[name] ?? state.get(name) ?? "";
  for (const field of findAll("[data-usual][data-field]")) showField(field, valueOf(field.dataset.field));
  decks = understood.decks;
  for (const box of findAll("[data-decks]")) {
    const ticked = decksOf(box).filter((deck) => decks.includes(deck)).length;
    box.checked = ticked === decksOf(box).length;
    box.indeterminate = ticked > 0 && !box.checked;
  }
  const offset = valueOf("back_offset").split(/,(.*)/s);
  findAll("#offset input").forEach((input, axis) => show(input, offset[axis] ?? ""));
  offerFiles(find("#print"), ["fronts", "backs"].includes(valueOf("layout")));
}

export function showViewing() {
  const views = findAll("#view input");
  (views.find((each) => each.value === state.get("view")?.toLowerCase()) ?? views[0]).checked = true;
  find("#vision").value = state.get("vision")?.toLowerCase() ?? "normal";
}

function showField(field, value) {
  const [select, input] = [find("select", field), find("input", field)];
  if (input.type === "radio") {
    for (const radio of findAll("input", field)) radio.checked = radio.value === value.replace("backs", "fronts");
  } else if (input.type === "checkbox") {
    input.checked = value === "true";
  } else if (!select) {
    show(input, value);
  } else if (input !== document.activeElement) {
    const listed = [...select.options].some((option) => option.value === value);
    select.value = listed ? value : OTHER;
    input.hidden = listed;
    input.value = listed ? "" : value;
  }
}
