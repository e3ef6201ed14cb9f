// Choosing the cards that are lost, from a PDF or from the line on their box.

import { remove } from "./files.js";
import { _, find, findAll, make, say, show } from "./page.js";
import * as state from "./state.js";

export const chosen = () => state.get("lost")?.split(",").filter(Boolean) ?? [];
const matching = () => findAll("#matching select");

export function connectLost() {
  find("#chosen button").onclick = () => {
    state.change({ lost: null }, Symbol());
    find("#pictures").focus();
  };
  find("#line").oninput = ({ target }) => useLine(target.value, target);
  find("#code").oninput = ({ target }) => state.change({ code: target.value }, target);
  // The choices for number cards write the line that their box would have.
  find("#matching").oninput = ({ target: { name, value } }) => {
    const others = (state.get("line") ?? "deckgen build").replace(new RegExp(`\\s*--${name}\\s+("[^"]*"|\\S+)`), "");
    useLine(value ? `${others} --${name} ${value}` : name === "deck" ? "" : others, Symbol());
  };
}

function useLine(line, source) {
  const deckIn = (text) => text?.match(/-deck\s+(\S+)/)?.[1];
  const lost = deckIn(line) === deckIn(state.get("line")) ? state.get("lost") : null;
  if (state.get("file")?.includes("from_file:")) remove("from_file", source, { line: line || null, code: "" });
  else state.change({ line: line || null, code: line ? (state.get("code") ?? "") : null, lost, page: null }, source);
}

export function showLine() {
  const line = state.get("line") ?? "";
  show(find("#line"), line);
  show(find("#code"), state.get("code") ?? "");
  if (line) find("#no-pdf").open = true;
  for (const select of matching()) {
    select.value = line.match(`--${select.name} (\\S+)`)?.[1] ?? "";
    select.disabled = select.name !== "deck" && !matching()[0].value;
  }
}

export function cardToChoose(image, { label, about, back }) {
  const toggle = () => {
    const others = chosen().filter((id) => id !== label);
    const ids = chosen().includes(label) ? others : [...others, label];
    state.change({ lost: ids.join() || null }, Symbol());
  };
  const name = [_("Card {id}", { id: label }), about].filter(Boolean).join(": ");
  image.alt = "";
  const sides = make("span", {}, image, make("img", { src: back.source, alt: "", width: back.width, height: back.height }));
  return make("button", { type: "button", value: label, ariaLabel: name, onclick: toggle }, sides, label);
}

export function showChosen() {
  for (const button of findAll("#pictures.lost > button")) button.ariaPressed = chosen().includes(button.value);
  say(find("#chosen p"), chosen().length ? _("Chosen: {ids}", { ids: chosen().join(", ") }) : "");
  find("#chosen button").hidden = !chosen().length;
}
