// The view for logs and tables: events or rows, newest first, with their text and chosen columns.
import { go } from "../core/address.js";
import { html, nothing, repeat } from "../core/draw.js";
import { button, plural, tick, toggled } from "../core/parts.js";
import { service } from "../core/service.js";
import { plainWords, sortPicker } from "../ask/controls.js";
import { Downloads } from "../ask/download.js";
import { documentLink, firstMatchOf, marked, snippetText } from "../ask/rows.js";
import { chosenColumns, millisOf, textColumn, timeField } from "../ask/schema.js";
import { scope } from "../ask/scope.js";
import { selection } from "../ask/selection.js";
import { statistics, statisticsPickers } from "./statistics.js";

/** @import {Question} from "../core/address.js" @import {Hit} from "../core/types.js" */

const LINES_OF_AN_EVENT = 12;

const shownColumns = () => [...new Set([timeField() ?? [], chosenColumns()].flat())];

/** The list and its downloads agree on an order only if they are given one. @param {Question} asked */
const sorted = (asked) => ({
  ...selection(asked),
  sortBy: asked.sort || (timeField() ? `-${timeField()}` : "file.name"),
});

const asFile = new Downloads("events", (asked, format) => [
  "rows",
  {
    ...sorted(asked),
    field: format !== "text" && [...shownColumns(), scope()?.storeText ? textColumn() : "_id"],
  },
]);

/** @type {import("../ask/views.js").View} */
export const events = {
  tab: "Events",
  label: "Words or conditions",
  placeholder: 'All events, or such as: timeout level:error "connection reset"',
  button: "Find",
  isCharted: true,
  controls: (asked) =>
    html`${tick("Follow new lines", asked.follow, (follow) => go({ follow }))} ${plainWords(asked)}
      ${sortPicker(asked, timeField() ? "Newest first" : "File by file")} ${statisticsPickers(asked)}
      ${asFile.buttons(scope()?.storeText ? ["text", "csv", "jsonl"] : ["csv", "jsonl"])}
      ${asked.follow && asked.also.length === 0 ? whatIsFollowed() : nothing}`,
  request: (asked) => [
    "search",
    {
      ...sorted(asked),
      field: shownColumns(),
      snippets: Boolean(asked.q),
      lines: LINES_OF_AN_EVENT,
      limit: 50,
    },
  ],
  summary: ({ total, parsed }, { q, plain }) =>
    html`${plural(total, timeField() ? "event" : "row")}${q && parsed !== q ? html`, for <code dir="ltr">${parsed}</code>` : nothing}${plain ? nothing : insideWords(q)}`,
  aboveRows: statistics,
  rows: (pages) => table(pages.flatMap((page) => page.hits)),
};

/** Only whole words match, so `exception` does not find `IOException`. @param {string} query */
function insideWords(query) {
  const words = query.split(/\s+/);
  if (!words.every((word) => /^[\p{L}\p{N}]+$/u.test(word) && !/^(AND|OR|NOT)$/.test(word)))
    return nothing;
  const widened = words.map((word) => `*${word}*`).join(" ");
  return html`<span class="offer">${button("Also inside longer words", () => go({ q: widened }), "link")}</span>`;
}

/** The page can only show what reaches the index, and nothing but a mirror reads a file again. */
function whatIsFollowed() {
  const pauses = service.mirrors.map(({ every }) => every).join(" or ");
  return html`<p id="following" class="muted">${
    pauses
      ? `Files are looked at every ${pauses}.`
      : "This index has no mirror, so lines that its files gain do not reach it. Make one with a pause of a few seconds."
  }</p>`;
}

/** A long event's match may lie below its first lines. @param {Hit} hit */
function laterMatch({ lines = [], snippets = [] }) {
  const later = snippets.find(({ line }) => line > (lines.at(-1)?.line ?? 0));
  return later ? html`<p>…</p><p dir="auto">${snippetText(later)}</p>` : nothing;
}

/** @param {Hit[]} hits */
function table(hits) {
  if (hits.length === 0) return nothing;
  const columns = shownColumns();
  /** @param {string} column */
  const heading = (column) =>
    html`<th scope="col"><bdi>${column}</bdi> ${
      chosenColumns().includes(column)
        ? button(
            "×",
            () => go({ column: toggled(chosenColumns(), column, false) }),
            "link",
            `Remove the column ${column}`,
          )
        : nothing
    }</th>`;
  return html`<table id="events" class="grid">
    <thead><tr>${columns.map(heading)}<th scope="col">text</th><th scope="col">from</th></tr></thead>
    <tbody>${repeat(
      hits,
      (hit) => `${hit.index} ${hit.document}`,
      (hit) => event(hit, columns),
    )}</tbody>
  </table>`;
}

/** Nobody can read a time that is a number since 1970. @param {unknown} value @param {string} column */
const readable = (value, column) =>
  column === timeField() && Number(value) && millisOf(value)
    ? new Date(millisOf(value)).toISOString()
    : value;

/** @param {Hit} hit @param {string[]} columns */
function event(hit, columns) {
  const place = [hit.index ?? [], hit.document.split("/").slice(-2).join("/")].flat().join(": ");
  return html`<tr class="event">
    ${columns.map(
      (column) =>
        html`<td class="value"><bdi>${[hit.fields?.[column]]
          .flat()
          .map((value) => readable(value, column))
          .join(", ")}</bdi></td>`,
    )}
    <td class="lines">${hit.lines?.map((line) => html`<p dir="auto">${marked(line)}</p>`)}${
      hit.hasMoreLines
        ? html`${laterMatch(hit)}${documentLink(hit, "More lines…", firstMatchOf(hit))}`
        : nothing
    }</td>
    <td class="origin" title=${hit.document}>${documentLink(hit, html`<bdi>${place}</bdi>`, firstMatchOf(hit))}</td>
  </tr>`;
}
