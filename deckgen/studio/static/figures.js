// The row of figures, and one's own figure beside an arrow that shows which way it faces.

import { remove } from "./files.js";
import { find, findAll } from "./page.js";

const ARROWS = { right: "→", left: "←", up: "↑", down: "↓" };

export function connectFigures() {
  for (const button of findAll("[data-figure]")) {
    button.onclick = () => remove("figure", Symbol(), { figure: button.dataset.figure, facing: null });
  }
}

export function showFigures({ fields, files, figure }) {
  const chosen = files.figure.length ? "" : fields.figure || "circle";
  for (const button of findAll("[data-figure]")) button.ariaPressed = button.dataset.figure === chosen;
  const own = find("#own-figure");
  own.hidden = !figure;
  if (figure) find("img", own).src = figure;
  own.dataset.facing = fields.facing;
  find("span", own).textContent = ARROWS[fields.facing];
}
