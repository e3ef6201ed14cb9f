// Editions: opening a saved one, and carrying a folder's settings in the address.
// `settings` there is a copy that counts only elsewhere, since at home the file is newer.

import { classItems } from "./class.js";
import { keep, optionOf, queued } from "./files.js";
import { studio } from "./follow.js";
import { printer } from "./keeping.js";
import { _, find, say } from "./page.js";
import { ask, contentOf, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

let keptFor = null;

export function connectEditions() {
  const input = find("#edition-file");
  find("#open-edition").onclick = () => input.click();
  input.onchange = async () => {
    if (input.files.length) await openEdition(input.files[0]);
    input.value = "";
  };
}

const keepFilesOf = (query) => working(() => queued(() => Promise.all(query.getAll("file").map(keep))));

export const openEdition = (file) =>
  working(async () => {
    const { body, error } = await contentOf(file, Number(find("#edition-file").dataset.limit));
    const reply = error ? { error } : await ask("/api/edition", { method: "POST", body });
    if (reply.error) return goTo(report("action", { ...reply.error, option: "edition" }));
    const query = new URLSearchParams(reply.query);
    await keepFilesOf(query);
    for (const [name, value] of classItems()) query.append(name, value); // A class is no part of an edition.
    for (const value of state.all("back_offset")) query.append("back_offset", value);
    query.set("edition", "opened");
    state.replaceAll(query, Symbol(), reply.note);
    const offer = find("#saved-offset");
    offer.hidden = !reply.offset || reply.offset === "0,0";
    find("button", offer).onclick = () => {
      offer.hidden = printer.isTyped = true;
      state.change({ back_offset: reply.offset }, Symbol());
    };
  });

export function copyFollowedSettings() {
  const { edition, settings } = studio();
  if (!edition) return;
  const copy = new URLSearchParams(state.get("settings") ?? "");
  if (copy.has("edition") && copy.get("edition") !== edition) adopt(copy);
  // A folder without settings is named too, unless the address holds no design yet.
  const isPlain = [...new URLSearchParams(settings)].length === 1 && !state.queryWith({ settings: null });
  state.change({ settings: isPlain ? null : settings });
  if (keptFor !== settings) keepFilesOf(new URLSearchParams((keptFor = settings)));
}

/** Turn another folder's settings into choices, below those that were made on the page. */
function adopt(copy) {
  const chosen = new URLSearchParams(state.query());
  chosen.delete("settings");
  const kinds = chosen.getAll("file").map(optionOf);
  const counts = ([name, value]) => {
    if (name === "file") return !kinds.includes(optionOf(value));
    return name.startsWith("colour") ? !chosen.has("palette") : name !== "edition" && !chosen.has(name);
  };
  const adopted = new URLSearchParams([...[...copy].filter(counts), ...chosen]);
  // This folder's own settings would change the design, so they are set aside.
  if (studio().palette && !adopted.has("palette")) adopted.set("palette", "default");
  for (const [name, value] of new URLSearchParams(studio().settings)) {
    const isNamed = name === "file" ? adopted.getAll(name).map(optionOf).includes(optionOf(value)) : adopted.has(name);
    if (!isNamed && name !== "edition") adopted.append(name, name === "file" ? `${optionOf(value)}::` : "");
  }
  state.replaceAll(adopted);
}

export function showOverrides({ overrides }) {
  const names = Object.keys(overrides);
  find("#overrides").hidden = !names.length;
  say(find("#overrides span"), _("Your choice here overrides the file for: {labels}.", { labels: [...new Set(Object.values(overrides))].join(", ") }));
  find("#overrides button").onclick = () => {
    const file = state.all("file").filter((each) => !names.includes(optionOf(each)));
    const colours = names.includes("palette") ? ["colour", "colour_name", "follow", "imported", "edition"] : [];
    state.change({ ...Object.fromEntries([...names, ...colours].map((name) => [name, null])), file }, Symbol());
  };
}
