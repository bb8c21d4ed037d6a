// Controls that several views have.
import { go } from "../core/address.js";
import { picker, tick } from "../core/parts.js";
import { fields } from "./schema.js";

/** @import {Question} from "../core/address.js" */

/** @param {Question} asked */
export const plainWords = (asked) =>
  tick("Plain words, no operators", asked.plain, (plain) => go({ plain }));

/** @param {Question} asked @param {string} unsorted what to call the view's own order */
export function sortPicker(asked, unsorted) {
  const orders = fields().flatMap(({ name }) => [
    [`-${name}`, `${name}, descending`],
    [name, `${name}, ascending`],
  ]);
  return picker("Order", [["", unsorted], ...orders], asked.sort, (sort) => go({ sort }));
}
