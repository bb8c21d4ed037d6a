// The three ways to query. `load` fetches one page, and gives its summary, rows and cursor.
import { element, isolated, number, plural } from "./dom.js";

const PAGE = 20;

export const views = {
  lookup: {
    label: "Word to look up",
    placeholder: "A word, such as MapReduce or 索引",
    button: "Look up",
    hint: "Type a word to see each document that holds it, and how often.",
    completes: true,
    async load({ text, index, get, scale }) {
      // A browser takes "." and ".." for steps in the path, and a space changes no word.
      const word = text.replace(/^\.\.?$/, "$& ");
      const page = await get(`terms/${encodeURIComponent(word)}`, {
        sort: "count",
        snippets: index.storeText,
        limit: PAGE,
      });
      const rows = page.postings.map(({ document, count, snippets }) =>
        row(isolated(document, "name"), scale(count), number(count), snippets),
      );
      return { summary: lookupSummary(page), rows, next: page.next };
    },
  },

  search: {
    label: "Query",
    placeholder: 'index AND "map reduce"',
    button: "Search",
    hint: 'Rank documents by words, AND, OR, NOT, "phrases", "near words"~3, prefix* and fuzzy~.',
    hasSyntax: true,
    async load({ text, plain, get, scale }) {
      const page = await get("search", { q: text, syntax: plain && "plain", limit: PAGE });
      const rows = page.hits.map(({ document, score, snippets }) =>
        row(isolated(document, "name"), scale(score), score.toFixed(2), snippets),
      );
      const summary = [`${plural(page.total, "document")} found, best first`];
      return { summary, rows, next: page.next };
    },
  },

  terms: {
    label: "Start of the terms to list",
    placeholder: "All terms, or those that start with…",
    button: "List",
    async load({ text, get, scale, lookUp }) {
      const page = await get("terms", { prefix: text, sort: "count", limit: PAGE });
      const rows = page.terms.map(({ term, totalCount, documentCount }) => {
        const name = element(
          "span",
          {},
          element("button", { className: "link", onclick: () => lookUp(term) }, isolated(term)),
          element("span", { className: "muted" }, ` in ${plural(documentCount, "document")}`),
        );
        return row(name, scale(totalCount), number(totalCount));
      });
      const summary = [rows.length > 0 ? "Terms by number of occurrences" : "No such terms"];
      return { summary, rows, next: page.next };
    },
  },
};

function lookupSummary({ word, tokens, totalCount, documentCount }) {
  return [
    element("strong", {}, isolated(word)),
    documentCount === 0
      ? " is in no document"
      : ` occurs ${plural(totalCount, "time")} in ${plural(documentCount, "document")}`,
    tokens.length > 1 ? `, as a phrase of ${tokens.length} tokens` : "",
  ];
}

function row(name, share, figure, snippets) {
  return element(
    "li",
    { className: "result" },
    name,
    element("meter", { value: share, ariaHidden: "true" }),
    element("span", { className: "figure" }, figure),
    ...(snippets ?? []).map(snippet),
  );
}

// Only the match's own line: the lines around it would run together, and repeat the next snippet.
function snippet({ before, match, after, line }) {
  const start = before.split(/[\r\n]/).at(-1);
  const end = after.split(/[\r\n]/)[0];
  return element(
    "div",
    { className: "snippet" },
    element("span", { className: "line" }, `line ${number(line)}`),
    element("p", { dir: "auto" }, start, element("mark", {}, match), end),
  );
}
