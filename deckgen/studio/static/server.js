// Talking to the studio, and showing that it is working.

import { _, find, make, say } from "./page.js";

const PATIENCE = 300; // Milliseconds before the page says that it is working.

let tasks = 0;
let slow;

/** The page is busy until the task ends. */
export async function working(task) {
  if (!tasks++) {
    find("main").ariaBusy = true;
    slow = setTimeout(() => say(find("#working"), _("Working…")), PATIENCE);
  }
  try {
    return await task();
  } finally {
    if (!--tasks) {
      clearTimeout(slow);
      find("main").ariaBusy = false;
      say(find("#working"), "");
    }
  }
}

/** One run at a time, and then the newest: replies cannot overtake, and none pile up. */
export function inTurn(task) {
  let running = null;
  let wanted = false;
  const run = async () => {
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    wanted = true;
    return (running ??= working(async () => run(await null))); // It starts once `running` is set.
  };
}

/** The reply's JSON, or an `error`. With no message, the studio is not there to answer. */
export async function ask(address, options, read = (reply) => reply.json()) {
  try {
    const reply = await fetch(address, options);
    if (reply.ok) return await read(reply);
    if (reply.status === 400) return await reply.json();
    return { error: { message: _("The studio could not take that. Try something smaller.") } };
  } catch {
    dispatchEvent(new Event("unanswered"));
    return { error: { message: "" } };
  }
}

/** Save what the address gives, or return the `error` that it answers with. */
export function download(address) {
  return ask(address, {}, async (reply) => {
    const href = URL.createObjectURL(await reply.blob());
    make("a", { href, download: reply.headers.get("Content-Disposition").split('"')[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return {};
  });
}

/** A copy of the file's content, which stays good when the file moves. Or else an `error`. */
export async function contentOf(file, limit) {
  if (file.size > limit) return { error: { message: _("That is over the limit of {size} MB. Use a smaller file.", { size: limit / 1e6 }) } };
  try {
    return { body: new Blob([await file.arrayBuffer()]) };
  } catch {
    return { error: { message: _("That cannot be read. It may be a folder, or have moved. Choose the file again.") } };
  }
}
