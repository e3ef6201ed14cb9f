// Keeps the page in step with the state.

import { connectColours, placeOfColourError, showColours, showVerdict } from "./colours.js";
import { connectFields, showFields, showViewing } from "./fields.js";
import { follow } from "./follow.js";
import { connectImport } from "./importing.js";
import { connectLost } from "./lost.js";
import { ask, download, find, findAll, inTurn, make } from "./page.js";
import { showStage } from "./stage.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

function placeOf(error) {
  const inColours = error.option?.startsWith("colour") || error.message.includes("cannot be played");
  return inColours ? placeOfColourError(error) : error.option;
}

function showTold({ cards, sheets, advice: [pages, ...advice], notes, warnings, command }) {
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  find("#summary").textContent = `${count(cards, "card")}, on ${count(sheets, "sheet")} of paper. ${pages}`;
  for (const [name, lines] of Object.entries({ advice, notes, warnings })) {
    find(`#${name}`).replaceChildren(...lines.map((line) => make("li", {}, line)));
  }
  find("#command").textContent = command;
}

const showUnderstood = inTurn(async () => {
  const asked = state.query();
  const understood = await ask(`/api/understood?${asked}`);
  if (understood.error || asked !== state.query()) return;
  showFields(understood);
  showColours(understood);
  await showVerdict();
});

const refresh = inTurn(async () => {
  const [asked, view] = [state.query(), state.get("view")?.toLowerCase() ?? "faces"];
  document.body.classList.add("stale");
  const reply = await ask(`/api/preview?${asked}`);
  if (!reply.error) {
    await showStage(reply, view);
    showTold(reply);
  }
  // While a picker is dragged, a picture a moment old is welcome. Stale fields and errors are not.
  if (asked !== state.query()) return;
  document.body.classList.toggle("stale", Boolean(reply.error));
  report("preview", reply.error?.message, reply.error && placeOf(reply.error));
  if (reply.seed && state.get("seed")?.toLowerCase() === "random") {
    find("#seed").value = reply.seed;
    state.change({ seed: reply.seed });
  }
  showUnderstood();
});

async function save({ download: kind, layout }) {
  const error = await download(`/download/${kind}?${state.queryWith({ layout, copies: find("#copies").value })}`);
  report("download", error?.message, error && placeOf(error));
  if (error) goTo(placeOf(error));
}

async function copyCommand() {
  const button = find("#copy");
  try {
    await navigator.clipboard.writeText(find("#command").textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(find("#command"));
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 2500);
}

function update() {
  showViewing();
  for (const source of ["download", "import"]) report(source);
  find("#import-note").textContent = state.importNote();
  find("#undo").ariaDisabled = !state.canUndo(); // A disabled button would drop the focus.
  refresh();
}

connectFields();
connectColours();
connectImport();
connectLost();
for (const button of findAll("[data-download]")) button.onclick = () => save(button.dataset);
find("#copy").onclick = copyCommand;
find("#undo").onclick = state.undo;
await follow(refresh);
state.onChange(update);
showUnderstood();
update();
