// Builds elements. Strings always become text, never markup, because a level supplies some of them.

import { cssColour } from "./data.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {number} colour @param {string} group */
export function swatch(colour, group) {
  const made = element("span", `swatch ${group}`);
  made.style.background = cssColour(colour);
  return made;
}

/** @param {() => void} act @param {(Node | string)[]} children */
export function row(act, ...children) {
  const made = element("button", "row", ...children);
  made.addEventListener("click", act);
  return made;
}

/** The terms and values of a description list, less those with no value. @param {Record<string, string | null | undefined>} values */
export function facts(values) {
  return Object.entries(values).flatMap(([term, value]) =>
    value ? [element("dt", "", term), element("dd", "", value)] : [],
  );
}

/** @param {HTMLElement} button @param {boolean} isPressed */
export const press = (button, isPressed) => button.setAttribute("aria-pressed", String(isPressed));
