// The view of what follows, precedes or surrounds a word or a phrase.
import { go } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { number, picker, plural } from "../core/parts.js";
import { Downloads } from "./download.js";
import { row } from "./rows.js";
import { selection } from "./selection.js";

/** @import {Question} from "../core/address.js" @import {Parameters} from "../core/types.js" */

/** @type {[key: string, label: string, parameters: Parameters][]} */
const REACHES = [
  ["", "The next word", {}],
  ["after2", "The next 2 words", { width: 2 }],
  ["after3", "The next 3 words", { width: 3 }],
  ["before1", "The word before", { side: "before" }],
  ["before2", "The 2 words before", { side: "before", width: 2 }],
  ["around", "Within 5 words, commonest first", { window: 5 }],
  ["typical", "Within 5 words, most typical first", { window: 5, sort: "logDice" }],
];

/** @param {Question} asked @returns {Parameters} */
const counting = (asked) => ({
  ...selection(asked),
  ...REACHES.find(([key]) => key === asked.reach)?.[2],
});

const asFile = new Downloads("neighbours", (asked) => ["neighbours", counting(asked)]);

/** @type {import("./views.js").View} */
export const neighbours = {
  tab: "Neighbours",
  label: "Word or phrase",
  placeholder: "A word or a phrase, such as: in the",
  button: "Count",
  hint: "Type a word or a phrase to see what stands beside it.",
  controls: (asked) =>
    html`${picker(
      "Which neighbours",
      REACHES.map(([key, label]) => [key, label]),
      asked.reach,
      (reach) => go({ reach }),
    )}
      ${asked.q ? asFile.buttons(["csv"]) : nothing}`,
  request: (asked) => ["neighbours", { ...counting(asked), limit: 20 }],
  summary: ({ totalCount }, { q }) =>
    html`<strong><bdi>${q}</bdi></strong> occurs ${plural(totalCount, "time")}`,
  rows(pages) {
    /** @type {{text: string, count: number, logDice?: number}[]} */
    const all = pages.flatMap((page) => page.neighbours);
    const most = Math.max(...all.map(({ count }) => count));
    return html`<ol>${all.map(({ text, count, logDice }) =>
      row(
        html`<span>${text ? html`<bdi>${text}</bdi>` : html`<i class="muted">the edge of the text</i>`}
          ${logDice === undefined ? nothing : html`<span class="muted">logDice ${logDice.toFixed(1)}</span>`}</span>`,
        count / most,
        number(count),
      ),
    )}</ol>`;
  },
};
