// The pictures, their pager, and "Try a card".

import { find, findAll, make, showJumps } from "./page.js";
import * as state from "./state.js";

const NOTHING = {
  rules: "These choices print no rules.",
  try: "Tick a game of puzzles to try a card.",
};
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let answered = false;

export async function showStage({ pictures, puzzle, step, steps, jumps = [] }, view) {
  const pages = view === "sheets" || view === "rules";
  const figures = await Promise.all(pictures.map((picture) => figure(picture, pages)));
  const stage = find("#pictures");
  const hadFocus = stage.contains(document.activeElement);
  stage.className = view;
  stage.replaceChildren(...figures);
  const prompt = find("#prompt");
  prompt.className = "";
  prompt.textContent = puzzle?.prompt ?? (pictures.length ? "" : NOTHING[view]);
  if (puzzle) addTargets(figures[1], puzzle.circles);
  // After an answer, Enter on "Next" leads straight back to the circles.
  const playing = puzzle && answered && document.activeElement === find("#next");
  if (hadFocus || playing) (find("button", stage) ?? stage).focus();
  answered = false;

  find("#pager").hidden = steps < 2;
  showJumps(find("#jump"), jumps, step);
  find("#jump").oninput = ({ target }) => state.change({ page: target.selectedIndex });
  find("#previous").onclick = () => state.change({ page: (step + steps - 1) % steps });
  find("#next").onclick = () => state.change({ page: (step + 1) % steps });
}

async function figure({ source, label, width, height, round }, isPage) {
  const image = make("img", { src: source, alt: label, width, height });
  await image.decode(); // So that the old picture stays until the new one can be shown.
  if (!isPage) return make("figure", { className: round ? "round" : "" }, image);
  const enlarge = () => {
    find("#large-heading").textContent = label;
    find("#large div").replaceChildren(image.cloneNode());
    find("#large").showModal();
  };
  const button = make("button", { type: "button", onclick: enlarge, ariaLabel: `Enlarge ${label}` }, image);
  return make("figure", {}, make("figcaption", {}, label), button);
}

function addTargets(face, circles) {
  const started = performance.now();
  circles.forEach((circle, index) => {
    const label = `Circle ${index + 1}, ${circle.name}, points at circle ${circle.pointsAt + 1}`;
    const button = make("button", { type: "button", className: "target", ariaLabel: label });
    const percent = (share) => `${100 * share}%`;
    Object.assign(button.style, { left: percent(circle.x), top: percent(circle.y), width: percent(circle.size * 1.12) });
    button.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      findAll(".target", face).at((index + ARROWS[event.key]) % circles.length).focus();
    };
    button.onclick = () => {
      if (answered) return;
      answered = true;
      const answer = circles.find((each) => each.right).name;
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      const prompt = find("#prompt");
      prompt.className = circle.right ? "right" : "wrong";
      prompt.textContent = circle.right
        ? `Right: ${answer}, in ${seconds} seconds.`
        : `Not that one. The answer is ${answer}, now ringed.`;
      findAll(".target", face).forEach((target, place) => target.classList.toggle("answer", circles[place].right));
      find("#next").focus();
    };
    face.append(button);
  });
}
