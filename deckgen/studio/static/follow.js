// Keeps an eye on the studio: whether it still runs, and the palette file that it follows.
// The file's colours go into the address, so a bookmark or a download never depends on the file.

import { ask, NO_ANSWER } from "./page.js";
import * as state from "./state.js";
import { report } from "./trouble.js";

const EVERY = { following: 300, otherwise: 1500 }; // Milliseconds.

let known = null;

export const followedPalette = () => known?.palette ?? null;

export async function follow(refresh) {
  const now = await ask("/api/followed");
  report("server", now.error ? NO_ANSWER : "");
  if (!now.error) {
    const earlier = known;
    known = now;
    const showsFile = earlier ? earlier.source === now.source && state.get("palette") === earlier.palette : !state.get("palette");
    if (now.palette && showsFile) state.change({ palette: now.palette });
    if (now.fault !== earlier?.fault) report("followed", now.fault, "followed");
    if (earlier && earlier.instance !== now.instance) refresh();
  }
  setTimeout(follow, known?.palette ? EVERY.following : EVERY.otherwise, refresh);
}
