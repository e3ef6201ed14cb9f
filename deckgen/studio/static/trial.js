// "Try a card": a button on each circle.

import { _, find, findAll, make } from "./page.js";

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let answered = false;

export const wasAnswered = () => answered;

export function addTargets(face, circles) {
  const started = performance.now();
  answered = false;
  circles.forEach((circle, index) => {
    const label = _("Circle {number}, {colour}, points at circle {target}", { number: index + 1, colour: circle.name, target: circle.pointsAt + 1 });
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
      const seconds = (Math.round((performance.now() - started) / 100) / 10).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1 });
      const prompt = find("#prompt");
      prompt.className = circle.right ? "right" : "wrong";
      prompt.textContent = circle.right
        ? _("Right: {answer}, in {seconds} seconds.", { answer, seconds })
        : _("Not that one. The answer is {answer}, with the tick.", { answer });
      findAll(".target", face).forEach((target, place) => target.classList.toggle("answer", circles[place].right));
      button.classList.toggle("miss", !circle.right);
      find("#next").focus();
    };
    face.append(button);
  });
}
