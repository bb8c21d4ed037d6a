// What is asked lives in the address alone, so that links, Back and Forward all work.
import { redraw } from "./draw.js";

/** @import {Parameters} from "./types.js" */

/** @param {Parameters} parameters Those with no value are left out. */
export function encode(parameters) {
  const encoded = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    for (const each of [value].flat()) if (each) encoded.append(name, String(each));
  }
  return encoded;
}

export function question() {
  const address = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const text = (name) => address.get(name) ?? "";
  return {
    index: text("index") || "default",
    // Further indexes that are asked too. Changes go to the first alone.
    also: address.getAll("also"),
    view: text("view"),
    q: text("q"),
    plain: address.has("plain"),
    asListed: address.has("asListed"),
    lenient: address.has("lenient"),
    filter: address.getAll("filter"),
    // The field that the range, the chart and the order go by, if not the commonest field of times.
    time: text("time"),
    from: text("from"),
    to: text("to"),
    follow: address.has("follow"),
    column: address.getAll("column"),
    sort: text("sort"),
    context: text("context"),
    reach: text("reach"),
    // The field that statistics are grouped by, and the one that they are of.
    by: text("by"),
    of: text("of"),
    // The lesson's input.
    sentences: text("sentences"),
    reducers: text("reducers"),
    // The document that is open, its index if there are several, and its line.
    open: text("open"),
    in: text("in"),
    line: text("line"),
  };
}

/** @typedef {ReturnType<typeof question>} Question */

export const CLOSED = { open: "", in: "", line: "" };

/** @param {Partial<Question>} changes */
export const linkTo = (changes) => `#${encode({ ...question(), ...changes })}`;

/** @param {Partial<Question>} changes */
export function go(changes) {
  location.hash = linkTo(changes);
  redraw();
}

/** Like `go`, but Back passes over the present place. @param {Partial<Question>} changes */
export function replace(changes) {
  location.replace(linkTo(changes));
  redraw();
}

window.addEventListener("hashchange", redraw);
