// What is being made, and how it is looked at.

import { find, findAll, show } from "./page.js";
import * as state from "./state.js";

const LETTER_COUNTRIES = /-(BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)(-|$)/i;

let isFresh = false;

const choicesOf = (name) => findAll(`#${name} :is(input, option)`).map((each) => each.value);

export const view = () => (state.product() === "cards" ? (state.get("view") ?? "faces") : state.product());

export function connectViewing() {
  find("#make").oninput = ({ target }) => {
    state.change({ make: target.value, page: null }, Symbol());
    for (const column of findAll("main, #choices, #print")) column.scrollTop = 0;
  };
  find("#view").oninput = ({ target }) => state.change({ view: target.value, page: null });
  find("#vision").oninput = ({ target }) => state.change({ vision: target.value });
  find("#export").oninput = ({ target }) => state.change({ export: target.value });
  find("#base_url").oninput = ({ target }) => state.change({ base_url: target.value }, target);
  find("#page-language").oninput = ({ target }) => {
    document.cookie = `language=${target.value}; max-age=${400 * 86400}; path=/; samesite=strict`;
    if (isFresh || state.get("usual_lang")) state.change({ usual_lang: target.value });
    state.flush();
    location.reload();
  };
  for (const link of findAll("header a")) {
    link.onclick = (event) => {
      event.preventDefault(); // It would be a step in the history, with nothing to undo.
      Object.assign(find(link.hash), { tabIndex: -1 }).focus({ preventScroll: true });
      find(link.hash).scrollIntoView();
    };
  }
}

/** An old or hand-written address may hold what no control could put right. */
export function tidyAddress() {
  const values = {};
  for (const name of ["make", "view", "vision", "export"]) {
    values[name] = choicesOf(name).find((each) => each === state.get(name)?.toLowerCase()) ?? null;
  }
  if (!/^\d{1,5}$/.test(state.get("page"))) values.page = null;
  if (state.get("layout")?.toLowerCase() === "backs") values.layout = "fronts";
  state.change(values);
}

/** Only on a fresh start: a bookmark without them has always meant A4 and English. They are no choices. */
export function startLocally() {
  isFresh = true;
  const { lang } = document.documentElement;
  state.change({ usual_paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : null, usual_lang: lang === "en" ? null : lang });
}

export function showViewing() {
  find(`#make [value="${state.product()}"]`).checked = true;
  find(`#view [value="${state.get("view") ?? "faces"}"]`).checked = true;
  for (const name of ["vision", "export"]) find(`#${name}`).value = state.get(name) ?? choicesOf(name)[0];
  find("#hosting").hidden = state.get("export") !== "tts";
  show(find("#base_url"), state.get("base_url") ?? "");
}

export function showProduct() {
  for (const part of findAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(state.product());
}
