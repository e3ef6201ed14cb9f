// Keeps an eye on the studio: whether it still runs, and the files that it follows.
// Followed colours are copied into the address, so that a bookmark does not depend on their file.

import { _, find, say } from "./page.js";
import { ask } from "./server.js";
import * as state from "./state.js";
import { reportAll } from "./trouble.js";

const EVERY = { following: 300, otherwise: 1000 }; // Milliseconds.
const STOPPED = _("The studio has stopped. Start it again, and this page will go on.");

let known = {};
let [wasAway, returns] = [false, 0];

export const studio = () => known;

/** It changes whenever the same address may give something else. */
export const epoch = () => `${known.instance} ${known.version} ${returns}`;

export function isFollowing() {
  const palette = state.get("palette");
  return !palette || palette === known.palette || state.get("follow") === known.edition;
}

export function copyFollowedPalette() {
  if (isFollowing()) state.change({ palette: known.palette || null, follow: known.palette ? known.edition : null });
}

addEventListener("unanswered", () => {
  wasAway = true;
  reportAll("server", { server: STOPPED });
});

export async function follow() {
  const [now, before] = [await ask("/api/followed"), epoch()];
  if (!now.error) {
    known = now;
    if (wasAway) returns++;
    wasAway = false;
  }
  if (epoch() !== before) {
    reportAll("server", {});
    reportAll("followed", { followed: now.fault });
    say(find("#following"), now.files.length ? _("The page follows {files} as you save.", { files: now.files.join(", ") }) : "");
    Object.assign(find("#followed"), { hidden: !now.source, textContent: now.source?.split(/[/\\]/).at(-1) });
    state.announce();
  }
  setTimeout(follow, known.files?.length ? EVERY.following : EVERY.otherwise);
}
