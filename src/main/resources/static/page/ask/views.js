// The ways to ask. Each says which request it makes, and how the answer reads.
import { go } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { button, name, number, picker, plural } from "../core/parts.js";
import { canWrite } from "../core/service.js";
import { events } from "../events/events.js";
import { removeDocument } from "../manage/remove.js";
import { plainWords, sortPicker } from "./controls.js";
import { Downloads } from "./download.js";
import { neighbours } from "./neighbours.js";
import { documentLink, hitRows, matchRows, row } from "./rows.js";
import { narrowing, selection } from "./selection.js";

/**
 * @import {Question} from "../core/address.js"
 * @import {Parameters} from "../core/types.js"
 * @import {Scope} from "./scope.js"
 * @typedef {object} View
 * @property {string} tab
 * @property {string} label
 * @property {string} placeholder
 * @property {string} button
 * @property {string} [hint] shown instead of an answer while nothing is typed
 * @property {boolean} [completes]
 * @property {boolean} [isCharted]
 * @property {(asked: Question) => unknown} [controls]
 * @property {(asked: Question, from: Scope) => [string, Parameters]} request
 * @property {(firstPage: any, asked: Question) => unknown} summary
 * @property {(from: Scope) => unknown} [aboveRows]
 * @property {(pages: any[], asked: Question) => unknown} rows
 */

const limit = 20;
const CONTEXTS = [
  ["", "No lines around"],
  ["2", "2 lines around"],
  ["5", "5 lines around"],
];

/** `/matches` needs a query, and every document has this field. */
const EVERYTHING = "file.name:*";

/** @param {Question} asked @returns {Parameters} */
const matching = (asked) => ({
  ...selection(asked),
  ...(asked.q ? {} : { q: EVERYTHING }),
  context: asked.context,
  sortBy: asked.sort,
});

const hitsAsFile = new Downloads("hits", (asked) => [
  "rows",
  { ...selection(asked), sortBy: asked.sort },
]);
const matchesAsFile = new Downloads("matches", (asked) => ["matches", matching(asked)]);

/** @type {Record<string, View>} */
export const views = {
  events,

  lookup: {
    tab: "Look up",
    label: "Word to look up",
    placeholder: "A word, such as MapReduce or 索引",
    button: "Look up",
    hint: "Type a word to see each document that holds it, and how often.",
    completes: true,
    isCharted: true,
    request: (asked, { storeText }) => [
      // A browser takes "." and ".." for steps in the path, and a space changes no word.
      `terms/${encodeURIComponent(asked.q.replace(/^\.\.?$/, "$& "))}`,
      {
        ...narrowing(asked),
        sort: "count",
        snippets: storeText,
        match: asked.asListed && !/^\.\.?$/.test(asked.q) && "term",
        limit,
      },
    ],
    summary: ({ word, tokens, totalCount, documentCount }) =>
      html`<strong><bdi>${word}</bdi></strong>${
        documentCount === 0
          ? " is in no document"
          : ` occurs ${plural(totalCount, "time")} in ${plural(documentCount, "document")}`
      }${tokens.length > 1 ? `, as a phrase of ${tokens.length} tokens` : ""}`,
    rows: (pages) =>
      hitRows(
        pages.flatMap((page) => page.postings),
        (hit) => hit.count,
        number,
      ),
  },

  search: {
    tab: "Search",
    label: "Query",
    placeholder: 'index AND "map reduce", level:error, time*',
    button: "Search",
    isCharted: true,
    controls: (asked) =>
      html`${plainWords(asked)} ${sortPicker(asked, "Best first")} ${hitsAsFile.buttons(["csv", "jsonl"])}
        ${asked.q && !asked.sort ? html`<span class="muted">A download has all hits, in the order of adding.</span>` : nothing}`,
    request: (asked) => [
      "search",
      {
        ...selection(asked),
        sortBy: asked.sort,
        field: asked.sort.replace(/^-/, ""),
        lines: 1,
        limit,
      },
    ],
    summary: ({ total, parsed }, { q, sort }) =>
      html`${plural(total, "document")} found${q && !sort ? ", best first" : ""}${q && parsed !== q ? html`, for <code dir="ltr">${parsed}</code>` : nothing}`,
    rows: (pages, { q }) =>
      hitRows(
        pages.flatMap((page) => page.hits),
        (hit) => (q ? hit.score : 0),
        (score) => (q ? score.toFixed(2) : ""),
      ),
  },

  matches: {
    tab: "All matches",
    label: "Query",
    placeholder: "A word or a query",
    button: "Find",
    isCharted: true,
    controls: (asked) =>
      html`${plainWords(asked)} ${sortPicker(asked, "In the order of adding")}
        ${picker("Context", CONTEXTS, asked.context, (context) => go({ context }))} ${matchesAsFile.buttons(["text"])}`,
    request: (asked) => ["matches", { ...matching(asked), limit: 50 }],
    summary: ({ matches }, { q }) =>
      matches.length === 0 ? "No match" : q ? "Every match" : "The first line of each document",
    rows: (pages) => matchRows(pages.flatMap((page) => page.matches)),
  },

  neighbours,

  terms: {
    tab: "Frequent terms",
    label: "Start of the terms to list",
    placeholder: "All terms, or those that start with…",
    button: "List",
    request: (asked) => ["terms", { ...narrowing(asked), prefix: asked.q, sort: "count", limit }],
    summary: ({ terms }) => (terms.length > 0 ? "Terms by number of occurrences" : "No such terms"),
    rows(pages) {
      const terms = pages.flatMap((page) => page.terms);
      return html`<ol>${terms.map(({ term, totalCount, documentCount }) =>
        row(
          html`<span>${button(html`<bdi>${term}</bdi>`, () => go({ view: "lookup", q: term, asListed: true }), "link")}
            <span class="muted">in ${plural(documentCount, "document")}</span></span>`,
          totalCount / terms[0].totalCount,
          number(totalCount),
        ),
      )}</ol>`;
    },
  },

  documents: {
    tab: "Documents",
    label: "Start of the files’ names",
    placeholder: "All documents, or those whose file starts with…",
    button: "List",
    request: (asked) => ["documents", { ...narrowing(asked), sourcePrefix: asked.q, limit }],
    summary: ({ documents }) =>
      documents.length > 0 ? "Documents in the order of adding" : "No such documents",
    rows: (pages, asked) =>
      html`<ol>${pages
        .flatMap((page) => page.documents)
        .map(
          ({ index, id, source, tokenCount }) =>
            html`<li class="result listed">
              ${documentLink({ index, document: id }, name(id))}<span class="muted figure">${plural(tokenCount, "token")}</span>
              ${canWrite() ? button("Remove…", () => removeDocument(index ?? asked.index, id, source), "link", `Remove ${id}`) : nothing}
            </li>`,
        )}</ol>`,
  },
};
