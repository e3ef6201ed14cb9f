// Small helpers. Text only ever goes into the page as text.

export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Show a value, unless the user is in the middle of typing one there. */
export function show(input, value) {
  if (input !== document.activeElement || input.type === "color") input.value = value;
}

export const NO_ANSWER = "The studio has stopped. Start it again, and this page will go on.";

/** The reply's JSON, or an `error` to show. */
export async function ask(address, options) {
  try {
    const reply = await fetch(address, options);
    if (reply.ok || reply.status === 400) return await reply.json();
    return { error: { message: "The studio could not take that. Try something smaller." } };
  } catch {
    return { error: { message: NO_ANSWER } };
  }
}

/** Save what the address gives, or return the error that it answers with. */
export async function download(address, options) {
  const reply = await fetch(address, options).catch(() => null);
  if (!reply) return { message: NO_ANSWER };
  if (!reply.ok) return (await reply.json().catch(() => ({}))).error ?? { message: "That did not work." };
  const href = URL.createObjectURL(await reply.blob());
  make("a", { href, download: reply.headers.get("Content-Disposition").split('"')[1] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return null;
}

/** Feeding the paper by hand takes two files, and the other ways take one. */
export function offerFiles(within, byHand) {
  for (const button of findAll("[data-when]", within)) {
    button.hidden = (button.dataset.when === "twice") !== byHand;
  }
}

export function showJumps(select, labels, step) {
  if (labels.join() !== [...select.options].map((option) => option.text).join()) {
    select.replaceChildren(...labels.map((label) => make("option", {}, label)));
  }
  select.selectedIndex = step;
}

/** One request at a time, and then the newest: replies cannot overtake, and none pile up. */
export function inTurn(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
