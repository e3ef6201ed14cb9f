// The pictures, and "Try a card".

import { find, findAll, make } from "./page.js";
import * as state from "./state.js";

const NOTHING = {
  rules: "These options print no rules.",
  try: "Choose a deck of puzzles to try a card.",
};

export async function showStage({ pictures, puzzle, step, steps }, view) {
  const figures = await Promise.all(pictures.map(figure));
  const stage = find("#pictures");
  stage.className = view;
  stage.replaceChildren(...figures);
  const prompt = find("#prompt");
  prompt.className = "";
  prompt.textContent = puzzle ? puzzle.prompt : pictures.length ? "" : NOTHING[view];
  if (puzzle) addTargets(figures[1], puzzle.circles);

  find("#pager").hidden = steps < 2;
  find("#position").textContent = `${step + 1} of ${steps}`;
  find("#previous").onclick = () => state.change({ page: (step + steps - 1) % steps });
  find("#next").onclick = () => state.change({ page: (step + 1) % steps });
}

async function figure({ source, label, width, height, round }) {
  const image = make("img", { src: source, alt: label, width, height });
  await image.decode(); // So that the old picture stays until the new one can be shown.
  return make("figure", { className: round ? "round" : "" }, image);
}

function addTargets(face, circles) {
  const started = performance.now();
  circles.forEach((circle, index) => {
    const label = `Circle ${index + 1}, ${circle.name}, points at circle ${circle.pointsAt + 1}`;
    const button = make("button", { type: "button", className: "target", ariaLabel: label });
    const percent = (share) => `${100 * share}%`;
    Object.assign(button.style, {
      left: percent(circle.x),
      top: percent(circle.y),
      width: percent(circle.size * 1.12),
    });
    button.onclick = () => {
      const answer = circles.find((each) => each.right).name;
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      const prompt = find("#prompt");
      prompt.className = circle.right ? "right" : "wrong";
      prompt.textContent = circle.right
        ? `Right: ${answer}, in ${seconds} seconds.`
        : `Not that one. The answer is ${answer}, now ringed.`;
      findAll(".target", face).forEach((target, place) => {
        target.disabled = true;
        target.classList.toggle("answer", circles[place].right);
      });
      find("#next").focus();
    };
    face.append(button);
  });
}
