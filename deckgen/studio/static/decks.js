// The games, and the single decks of a game that has several.

import { find, findAll } from "./page.js";
import * as state from "./state.js";

const decksOf = (game) => game.dataset.decks.split(",");
const singles = (game) => findAll(`[data-of="${game.dataset.game}"]`);

let tickedFor = state.get("deck") && state.product();

export function connectDecks() {
  find("#deck").addEventListener("input", ({ target }) => {
    const game = target.dataset.game ? target : find(`[data-game="${target.dataset.of}"]`);
    if (game === target) for (const box of singles(game)) box.checked = false;
    else game.checked = singles(game).some((box) => box.checked);
    // A lesson is mostly about one game, so the first that is chosen replaces what was ticked.
    if (state.product() !== "cards" && tickedFor !== state.product() && game.checked) {
      for (const other of findAll("[data-game]")) other.checked = other === game;
    }
    tickedFor = state.product();
    const names = findAll("[data-game]:checked").flatMap((game) => {
      const ticked = singles(game).filter((box) => box.checked);
      return ticked.length ? ticked.map((box) => box.dataset.deck) : [game.dataset.game];
    });
    state.change({ deck: names.length ? names : "none", page: null }, Symbol());
  });
}

/** While a game is whole, none of its decks is ticked. So a click on one chooses that one. */
export function showDecks({ decks, fields }) {
  const named = fields.deck?.split(",") ?? [];
  for (const game of findAll("[data-game]")) {
    game.checked = decksOf(game).some((deck) => decks.includes(deck));
    const isWhole = named.includes(game.dataset.game) || named.includes("all");
    for (const box of singles(game)) {
      box.checked = named.includes(box.dataset.deck) && !(isWhole && "bundled" in box.dataset);
      if (box.checked) box.closest("details").open = true;
    }
  }
}
