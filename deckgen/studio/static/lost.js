// Reprinting lost cards: the user gives the PDF or the deck file, and clicks the cards.

import { ask, download, find, findAll, inTurn, make, offerFiles, showJumps } from "./page.js";
import * as state from "./state.js";
import { showError } from "./trouble.js";

const chosen = new Set();
let step = 0;

const file = () => find("#record").files[0];
const upload = () => ({ method: "POST", body: file() });

export function connectLost() {
  find("#open-lost").onclick = () => {
    find("#lost").showModal();
    showCards();
  };
  find("#record").onchange = () => {
    chosen.clear();
    step = 0;
    showCards();
  };
  find("#lost-jump").oninput = ({ target }) => {
    step = target.selectedIndex;
    showCards();
  };
  for (const button of findAll("[data-reprint]")) {
    button.onclick = async () => {
      if (!chosen.size) {
        showError("lost", "Click the cards that you have lost.");
        return find("#lost-cards button").focus();
      }
      const query = state.queryWith({ name: file().name, ids: [...chosen].join(), layout: button.dataset.layout });
      showError("lost", (await download(`/download/reprint?${query}`, upload()))?.message ?? "");
    };
  }
}

const showCards = inTurn(async () => {
  if (!file()) return;
  const limit = Number(document.body.dataset.largestRecord);
  const reply =
    file().size > limit
      ? { error: { message: `That is over the limit of ${limit / 1e6} MB. Give a smaller file.` } }
      : await ask(`/api/lost?${state.queryWith({ name: file().name, step })}`, upload());
  showError("lost", reply.error?.message ?? "");
  find("#lost-found").hidden = Boolean(reply.error);
  if (reply.error) return;
  showJumps(find("#lost-jump"), reply.jumps, reply.step);
  offerFiles(find("#lost"), reply.byHand);
  find("#lost-advice").textContent = reply.advice.join(" ");
  find("#lost-cards").replaceChildren(...reply.pictures.map(card));
  showChosen();
});

function card({ source, label, width, height }) {
  const image = make("img", { src: source, alt: "", width, height });
  const button = make("button", { type: "button", ariaPressed: chosen.has(label) }, image, label);
  button.onclick = () => {
    if (!chosen.delete(label)) chosen.add(label);
    button.ariaPressed = chosen.has(label);
    showError("lost", "");
    showChosen();
  };
  return button;
}

function showChosen() {
  find("#lost-chosen").textContent = chosen.size ? `Chosen: ${[...chosen].join(", ")}` : "Click each card that you have lost.";
}
