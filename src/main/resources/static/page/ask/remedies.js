// Why an answer failed, with a button for each way out.
import { go, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { button } from "../core/parts.js";
import { refresh } from "./scope.js";

/**
 * @import {Question} from "../core/address.js"
 * @typedef {[label: string, changes: Partial<Question>]} Remedy
 */

/** @type {Remedy} */
const ONE_INDEX = ["Ask only the first index", { also: [] }];
/** @type {Remedy} */
const ANY_TIME = ["Clear the time range", { from: "", to: "" }];
/** @type {Remedy} */
const NO_FILTERS = ["Remove the filters", { filter: [] }];
/** @type {Remedy} */
const AS_TYPED = ["Search for the words as typed", { plain: true }];
/** @type {Remedy} */
const NO_FIELDS = ["Reset the columns and the order", { column: [], sort: "", by: "", of: "" }];

/** @type {Map<string, Remedy[]>} */
const REMEDIES = new Map([
  ["unreadable_value", [["Leave such values out", { lenient: true }]]],
  ["query_syntax", [AS_TYPED, ANY_TIME, NO_FILTERS]],
  ["invalid_bound", [ANY_TIME, NO_FILTERS]],
  ["no_such_field", [NO_FIELDS, ANY_TIME, NO_FILTERS]],
  ["fields_not_stored", [NO_FIELDS, NO_FILTERS]],
  ["settings_conflict", [ONE_INDEX]],
  ["index_not_found", [ONE_INDEX]],
  ["too_many_indexes", [ONE_INDEX]],
]);

/** @param {Remedy} remedy */
function changesAnything([, changes]) {
  const asked = question();
  return JSON.stringify({ ...asked, ...changes }) !== JSON.stringify(asked);
}

/** @param {{error: string, code: string}} answer @param {string} [id] */
export function failure({ error, code }, id) {
  if (!error) return nothing;
  const remedies = REMEDIES.get(code)?.filter(changesAnything);
  return html`<div class="error failure" role="alert">
    <p id=${id ?? nothing}>${error} ${code === "invalid_bound" && changesAnything(ANY_TIME) ? "From and To take a time such as 2026-12-02 09:00." : ""}</p>
    ${remedies?.map(([label, changes]) => button(label, () => go(changes))) ?? button("Try again", refresh)}
  </div>`;
}
