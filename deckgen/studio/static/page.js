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
  if (input !== typingIn || input.type === "color") input.value = value;
}

/** After Undo or Back, even the field that has the focus must follow. */
export const stopTyping = () => (typingIn = null);
export const isTypingIn = (input) => input === typingIn;

let typingIn = null;
addEventListener("input", ({ target }) => (typingIn = target), true);
addEventListener("focusout", stopTyping);

const catalogue = JSON.parse(find("#catalogue").textContent);

/** Translate a text, and fill in its {placeholders}. */
export const _ = (text, values = {}) => (catalogue[text] ?? text).replace(/\{(\w+)\}/g, (whole, name) => values[name]);

/** A live region is read out again whenever it is written to. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
