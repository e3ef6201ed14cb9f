// Choosing the cards that are lost.

import { find, findAll, make, say } from "./page.js";
import * as state from "./state.js";

export const chosen = () => state.get("lost")?.split(",").filter(Boolean) ?? [];

export function connectLost() {
  find("#chosen button").onclick = () => {
    state.change({ lost: null }, Symbol());
    find("#pictures").focus();
  };
}

export function cardToChoose(image, { label, about }) {
  const toggle = () => {
    const others = chosen().filter((id) => id !== label);
    const ids = chosen().includes(label) ? others : [...others, label];
    state.change({ lost: ids.join() || null }, Symbol());
  };
  const name = [`Card ${label}`, about].filter(Boolean).join(": ");
  image.alt = "";
  return make("button", { type: "button", value: label, ariaLabel: name, onclick: toggle }, image, label);
}

export function showChosen() {
  for (const button of findAll("#pictures.lost > button")) button.ariaPressed = chosen().includes(button.value);
  say(find("#chosen p"), chosen().length ? `Chosen: ${chosen().join(", ")}` : "");
  find("#chosen button").hidden = !chosen().length;
}
