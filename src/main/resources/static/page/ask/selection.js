// Puts the question in the terms of the service's API.
import { go, question } from "../core/address.js";
import { toggled } from "../core/parts.js";
import { timeField, viewName } from "./schema.js";

/** @import {Question} from "../core/address.js" @import {Parameters} from "../core/types.js" */

/** @param {string} text */
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** A field's name as a filter spells it. @param {string} name */
const fieldName = (name) => (/^\p{L}[\p{L}\d_.]*$/u.test(name) ? name : quoted(name));

/** @param {string} field @param {string} value */
export const equality = (field, value) => `${fieldName(field)}:=${quoted(value)}`;

/** @param {string} condition */
export const addFilter = (condition) => go({ filter: toggled(question().filter, condition, true) });

/** @param {Question} asked */
function timeConditions({ from, to }) {
  const field = fieldName(timeField() ?? "time");
  /** @param {string} time */
  const bound = (time) => {
    if (/^now([+-]\w+)?$/.test(time)) return time;
    // The page says that its times are in UTC, and the service asks for that to be spelled out.
    return quoted(/[ T]\d\d?:[\d:.,]+$/.test(time) ? `${time} UTC` : time);
  };
  // A range to a day takes all of that day in. One to a moment ends just before it.
  const upTo = to.includes(":") ? "<" : "<=";
  return [from && `${field}:>=${bound(from)}`, to && `${field}:${upTo}${bound(to)}`];
}

/** The filters and the time range. @param {Question} asked @returns {Parameters} */
export const narrowing = (asked) => ({
  filter: [...asked.filter, ...timeConditions(asked)],
  lenient: asked.lenient,
});

/** What the box says, as a word or as a query. @param {Question} asked @returns {Parameters} */
export function wording({ q, asListed, plain }) {
  const view = viewName();
  if (!q || ["terms", "documents", "lesson"].includes(view)) return {};
  if (view === "lookup" || view === "neighbours" || (asListed && view === "matches")) {
    return { word: q, match: asListed && "term" };
  }
  return { q, syntax: plain && "plain", operator: view === "events" && "and" };
}

/** All that selects the question's documents. @param {Question} asked @returns {Parameters} */
export const selection = (asked) => ({ ...wording(asked), ...narrowing(asked) });
