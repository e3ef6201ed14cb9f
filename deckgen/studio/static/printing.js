// The downloads, and what there is to say about them.

import { filesSent } from "./files.js";
import { _, find, findAll, make, say } from "./page.js";
import { download, working } from "./server.js";
import * as state from "./state.js";
import { goTo, report } from "./trouble.js";

export function connectPrinting() {
  for (const button of findAll("[data-download]")) {
    button.onclick = ({ detail: clicks }) => clicks > 1 || button.ariaDisabled === "true" || save(button, button.dataset.download, { layout: button.dataset.layout });
  }
  find("#copy").onclick = copyCommand;
}

export async function save(button, kind, values) {
  button.ariaDisabled = true; // A disabled button would drop the focus.
  const { error } = await working(async () => {
    await filesSent();
    return download(`/download/${kind}?${state.queryWith(values)}`);
  });
  button.ariaDisabled = false;
  const place = report("action", error);
  if (error) goTo(place);
}

export function showTold({ summary, advice: [contents, ...advice] = [], notes = [], warnings = [], command = "" }) {
  say(find("#summary"), summary ?? "");
  say(find("#contents"), contents ?? "");
  for (const [name, lines] of Object.entries({ advice, notes, warnings })) {
    find(`#${name}`).replaceChildren(...lines.map((line) => make("li", {}, line)));
  }
  say(find("#command"), command);
  find("#by-command").hidden = !command;
  find("#command-files").hidden = !state.get("file");
}

async function copyCommand() {
  const button = find("#copy");
  try {
    await navigator.clipboard.writeText(find("#command").textContent);
    button.textContent = _("Copied");
  } catch {
    getSelection().selectAllChildren(find("#command"));
    button.textContent = _("Press Ctrl+C");
  }
  setTimeout(() => (button.textContent = _("Copy")), 2500);
}
