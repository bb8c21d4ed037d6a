// The rows of a list of results. Each leads to its document.
import { linkTo } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { name, number } from "../core/parts.js";

/** @import {Found, Hit, Line, Match, Snippet} from "../core/types.js" */

/** The part of the address that opens a document. @param {Found} found @param {number} [line] */
export const placeOf = ({ index, document }, line) => ({
  open: document,
  in: index ?? "",
  line: String(line ?? ""),
});

/** The line of a hit's first match, if that is known. @param {Hit} hit */
export const firstMatchOf = ({ snippets, lines }) =>
  (snippets?.[0] ?? lines?.find(({ parts }) => parts))?.line;

/** @param {Found} found @param {unknown} content @param {number} [line] @param {string} [kind] */
export const documentLink = (found, content, line, kind) =>
  html`<a class=${kind ?? nothing} href=${linkTo(placeOf(found, line))}>${content}</a>`;

/** @param {unknown} title @param {number} share @param {string} figure @param {unknown} [below] */
export const row = (title, share, figure, below) =>
  html`<li class="result">
    ${title}<meter value=${share || 0} aria-hidden="true"></meter><span class="figure">${figure}</span>${below}
  </li>`;

/** @param {Hit[]} hits @param {(hit: Hit) => number} sizeOf @param {(size: number) => string} inWords */
export function hitRows(hits, sizeOf, inWords) {
  const largest = Math.max(...hits.map(sizeOf));
  return html`<ol>${hits.map((hit) => {
    const fields = Object.entries(hit.fields ?? {}).map(
      ([field, value]) =>
        html`<p class="snippet muted"><bdi>${field}</bdi><bdi>${[value].flat().join(", ")}</bdi></p>`,
    );
    // A hit that only a filter or a condition has chosen has no snippet.
    const text = hit.snippets?.length
      ? hit.snippets.map((snippet) =>
          documentLink(hit, numbered(snippet.line, snippetText(snippet)), snippet.line, "snippet"),
        )
      : hit.lines?.map((line) =>
          documentLink(hit, numbered(line.line, marked(line)), line.line, "snippet opening"),
        );
    const title = documentLink(hit, nameOf(hit), firstMatchOf(hit));
    return row(title, sizeOf(hit) / largest, inWords(sizeOf(hit)), [fields, text]);
  })}</ol>`;
}

/** A file's name heads its run of matches. @param {Match[]} matches */
export const matchRows = (matches) =>
  html`<ol>${matches.map((match, place) => {
    const file = fileOf(match.document);
    const earlier = matches[place - 1];
    const startsFile =
      !earlier || fileOf(earlier.document) !== file || earlier.index !== match.index;
    const text = marked({ text: "", parts: [match.before, match.match, match.after] });
    return html`<li class="match ${match.linesBefore ? "spaced" : ""}">
      ${startsFile ? html`<h3>${nameOf({ ...match, document: file })}</h3>` : nothing} ${match.linesBefore?.map(contextLine)}
      ${documentLink(match, numbered(match.line, text), match.line, "snippet")} ${match.linesAfter?.map(contextLine)}
    </li>`;
  })}</ol>`;

/** @param {Found} found */
const nameOf = ({ index, document }) =>
  html`${name(document)}${index ? html` <span class="muted">in ${index}</span>` : nothing}`;

/** @param {string} id */
export const fileOf = (id) => id.replace(/#[LR]\d+$/, "");

/** The label has a direction of its own, so that it stays apart from Arabic text. @param {number} line @param {unknown} text */
export const numbered = (line, text) =>
  html`<span class="line" dir="ltr">line ${number(line)}</span><p dir="auto">${text}</p>`;

/** Every second part is a match. @param {{text: string, parts?: string[]}} line */
export const marked = ({ text, parts = [text] }) =>
  parts.map((part, place) =>
    place % 2 === 1 && part ? html`<mark>${plain(part)}</mark>` : plain(part),
  );

/** Drops a terminal's colour codes, and sets a record's values apart. @param {string} text */
const plain = (text) => text.replace(/\p{Cc}\[[0-?]*m/gu, "").replace(/\r\n?|\n/g, " · ");

/** @param {Line} line */
const contextLine = (line) =>
  html`<div class="snippet muted">${numbered(line.line, marked(line))}</div>`;

/** Shows the match's own line, and marks where it is cut. @param {Snippet} snippet */
export function snippetText({ before, match, after, cutBefore, cutAfter }) {
  const start = cutBefore && lastLine(before) === before ? `…${before}` : lastLine(before);
  const end = cutAfter && firstLine(after) === after ? `${after}…` : firstLine(after);
  return marked({ text: "", parts: [start, match, end] });
}

/** @param {string} text */
const firstLine = (text) => text.replace(/[\r\n].*/s, "");

/** @param {string} text */
const lastLine = (text) => text.replace(/.*[\r\n]/s, "");
