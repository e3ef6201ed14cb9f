// Keeps the page in step with the state: the controls and the pictures first, and then the rest.

import { connectClass, showClass, startWithKeptClass } from "./class.js";
import { connectColours, showColours, showVerdict, withdrawVerdict } from "./colours.js";
import { connectDecks, showDecks } from "./decks.js";
import { connectDropping } from "./dropping.js";
import { connectEditions, copyFollowedSettings, showOverrides } from "./editions.js";
import { connectFields, showFields, showOffset } from "./fields.js";
import { connectFigures, showFigures } from "./figures.js";
import { connectFiles, filesSent, given, showFiles } from "./files.js";
import { copyFollowedPalette, epoch, follow } from "./follow.js";
import { connectImport } from "./importing.js";
import { printer } from "./keeping.js";
import { connectLost, showChosen, showLine } from "./lost.js";
import { find, say, stopTyping } from "./page.js";
import { connectPrinting, showTold } from "./printing.js";
import { ask, inTurn } from "./server.js";
import { cardWidth, clearStage, connectPager, showStage } from "./stage.js";
import * as state from "./state.js";
import { report, reportAll } from "./trouble.js";
import { connectViewing, showProduct, showViewing, startLocally, tidyAddress, view } from "./viewing.js";

const NO_BEARING = { imported: null, export: null, base_url: null };

/** What each part depends on, and what it showed last. A part that is up to date is left alone. */
const questions = {
  pictures: () => state.queryWith({ ...NO_BEARING, lost: null, width: cardWidth(view()), part: "pictures" }),
  told: () => state.queryWith({ ...NO_BEARING, view: null, vision: null, page: null, part: "told" }),
};
const shown = { pictures: null, told: null, product: null };
const due = (part) => `${epoch()} ${given} ${questions[part]()}`;

function markStale() {
  for (const part of ["pictures", "told"]) document.body.classList.toggle(`stale-${part}`, shown[part] !== due(part));
}

const refreshControls = inTurn(async () => {
  await filesSent();
  const asked = state.query();
  const understood = await ask(`/api/understood?${asked}`);
  if (understood.error || asked !== state.query()) return;
  showProduct();
  for (const showPart of [showFields, showDecks, showColours, showFiles, showFigures, showClass, showOverrides]) showPart(understood);
  reportAll("fields", understood.mistakes);
});

const refreshPictures = inTurn(async () => {
  await filesSent();
  const [asked, askedTold, askedView, product] = [due("pictures"), due("told"), view(), state.product()];
  if (shown.pictures !== asked) {
    const reply = await ask(`/api/preview?${questions.pictures()}`);
    if (product !== state.product()) return;
    // While a picker is dragged, a picture a moment old is welcome. An old error is not.
    if (!reply.error) {
      await showStage(reply, askedView);
      showChosen();
      shown.pictures = asked;
      if (reply.summary) accept(reply, askedTold);
    }
    if (asked !== due("pictures")) return;
    if (reply.error && product === "lost") clearStage(); // They may be another deck's cards.
    report("pictures", reply.error);
    markStale();
    if (reply.seed && state.get("seed")?.toLowerCase() === "random") {
      stopTyping();
      return state.change({ seed: reply.seed });
    }
  }
  if (shown.pictures === asked) refreshTold();
  showVerdict();
});

const refreshTold = inTurn(async () => {
  const asked = due("told");
  if (shown.told === asked) return showOffset(shown.summary);
  const reply = await ask(`/api/preview?${questions.told()}`);
  if (asked !== due("told")) return;
  if (!reply.error) accept(reply, asked);
  report("told", reply.error);
  markStale();
});

function accept(told, asked) {
  showTold(told);
  showOffset(told);
  Object.assign(shown, { told: asked, summary: told });
}

function update() {
  tidyAddress();
  state.change({ usual_offset: printer.offset }); // It belongs to the printer, whatever the bookmark.
  copyFollowedSettings();
  copyFollowedPalette();
  if (shown.product !== state.product()) {
    Object.assign(shown, { pictures: null, told: null, product: state.product() });
    clearStage();
    showTold({});
    showProduct();
  }
  showViewing();
  showLine();
  showChosen();
  withdrawVerdict();
  markStale();
  if (shown.told !== due("told")) showOffset({});
  for (const source of ["action", "pictures", "told"]) report(source);
  say(find("#import-note"), state.importNote());
  find("#undo").ariaDisabled = !state.canUndo(); // A disabled button would drop the focus.
  refreshPictures();
  refreshControls();
}

connectViewing();
connectDecks();
connectFields();
connectColours();
connectImport();
connectFiles();
connectFigures();
connectClass();
connectEditions();
connectDropping();
connectPager();
connectLost();
connectPrinting();
find("#undo").onclick = state.undo;
const isFreshStart = !state.query();
await follow();
if (isFreshStart) {
  startLocally();
  startWithKeptClass();
}
state.onChange(update);
new ResizeObserver(() => shown.pictures !== due("pictures") && refreshPictures()).observe(find("#pictures"));
update();
