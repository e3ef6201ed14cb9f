// The pictures, and their pager.

import { cardToChoose } from "./lost.js";
import { _, find, make, say } from "./page.js";
import * as state from "./state.js";
import { addTargets, wasAnswered } from "./trial.js";

const NOTHING = {
  rules: _("These choices print no rules."),
  try: _("Tick a game of puzzles to try a card."),
  lost: _("Give the PDF that you printed, or the line from the box, and the cards will show here."),
};
const OF_CARDS = ["faces", "backs", "try"];
const NARROW_CARD = 200; // A stage too narrow for three has two of up to this width.
const WIDTH_STEP = 20; // So that not every pixel of a resize asks for new pictures.

let steps = 1;

/** How many of the screen's pixels a face or a back can take across. They stand three or more to a row. */
export function cardWidth(view) {
  if (!["faces", "backs"].includes(view)) return null;
  const width = Math.max(NARROW_CARD, find("#pictures").offsetWidth / 3) * devicePixelRatio;
  return WIDTH_STEP * Math.ceil(width / WIDTH_STEP);
}

export function connectPager() {
  // From the address and not from the picture, so that quick clicks all count.
  const turn = (by) => state.change({ page: (Number(state.get("page")) + by + steps) % steps });
  find("#previous").onclick = () => turn(-1);
  find("#next").onclick = () => turn(1);
  find("#jump").oninput = ({ target }) => state.change({ page: target.selectedIndex });
}

export async function showStage(reply, view) {
  const { pictures, puzzle, prompt, jumps = [] } = reply;
  const images = await Promise.all(pictures.map(imageOf));
  const framed = view === "lost" ? cardToChoose : OF_CARDS.includes(view) ? card : page;
  const figures = images.map((image, index) => framed(image, pictures[index]));
  const stage = find("#pictures");
  const hadFocus = stage.contains(document.activeElement);
  // After an answer, Enter on "Next" leads straight back to the circles.
  const playing = puzzle && wasAnswered() && document.activeElement === find("#next");
  stage.className = framed === page ? `pages ${view}` : view;
  stage.replaceChildren(...figures);
  if (puzzle) addTargets(figures[1], puzzle.circles);
  if (hadFocus || playing) (find("button", stage) ?? stage).focus();

  const unprinted = reply.printed === false ? _("To print it, tick “Box and leaflet”.") : "";
  find("#prompt").className = !pictures.length ? "nothing" : unprinted && "aside";
  say(find("#prompt"), prompt ?? (pictures.length ? unprinted : NOTHING[view]));

  steps = reply.steps;
  find("#pager").hidden = steps < 2;
  const jump = find("#jump");
  if (jumps.join() !== [...jump.options].map((option) => option.text).join()) {
    jump.replaceChildren(...jumps.map((label) => make("option", {}, label)));
  }
  jump.selectedIndex = reply.step;
}

/** Pictures of one product never stand beside the controls of another. */
export function clearStage() {
  find("#pictures").replaceChildren();
  find("#pager").hidden = true;
  say(find("#prompt"), "");
}

async function imageOf({ source, label, width, height }) {
  const image = make("img", { src: source, alt: label, width, height, draggable: false });
  await image.decode(); // So that the old picture stays until the new one can be shown.
  return image;
}

const card = (image, { round }) => make("figure", { className: round ? "round" : "" }, image);

function page(image, { label }) {
  const enlarge = () => {
    find("#large-heading").textContent = label;
    const frame = find("#large div");
    frame.replaceChildren(image.cloneNode());
    state.showDialog(find("#large"));
    // On a phone only a small part shows, and a page's corners are blank.
    const spare = frame.scrollWidth - frame.clientWidth;
    frame.scrollTo(spare / 2, spare > frame.clientWidth / 2 ? (frame.scrollHeight - frame.clientHeight) / 2 : 0);
  };
  const button = make("button", { type: "button", onclick: enlarge, ariaLabel: _("Enlarge {label}", { label }) }, image);
  return make("figure", {}, make("figcaption", {}, label), button);
}
