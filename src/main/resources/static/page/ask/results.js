// The answer to the question, a page at a time.
import { CLOSED, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { button, loading, plural } from "../core/parts.js";
import { poll } from "../core/service.js";
import { Pages } from "../core/work.js";
import { chart } from "../events/chart.js";
import { failure } from "./remedies.js";
import { read, refresh } from "./scope.js";

/** @import {Hit} from "../core/types.js" @import {Scope} from "./scope.js" @import {View} from "./views.js" */

/** @type {Pages<any>} */
const list = new Pages();

/** The documents on show, in their order, if they are the hits of a lookup or a search. @returns {Hit[]} */
export const listedHits = () => list.pages.flatMap((page) => page.hits ?? page.postings ?? []);

/** Loads the next page if a document is the last on show, so that the viewer can step on. @param {string} id */
export function listBeyond(id) {
  const { isLoading, error } = list.answer;
  if (list.hasMore && !isLoading && !error && listedHits().at(-1)?.document === id) list.more();
}

/** @param {View} view @param {Scope} from */
export function results(view, from) {
  const asked = { ...question(), ...CLOSED };
  const [path, parameters] = view.request(asked, from);
  list.want([from.identity, path, parameters], from.version, (cursor, signal) =>
    read(from, path, { ...parameters, cursor }, signal),
  );
  const { pages, hasMore, answer } = list;
  const [first] = pages;
  // The index may have changed since it was last looked at, and the next page must agree with it.
  const more = () => poll().then(() => list.more());
  return html`<div class="row">
      <p id="summary" role="status">${first && view.summary(first, asked)}${first?.leftOut ? `, without ${plural(first.leftOut, "unreadable value")}` : ""}</p>
      ${from.isBehind ? button("The index has changed. Show what is new", refresh, "link") : nothing}
    </div>
    ${view.isCharted && (first || !answer.error) ? chart(from) : nothing}
    ${first && view.aboveRows?.(from)}
    <div id="results" aria-busy=${answer.isLoading}>${first && view.rows(pages, asked)}</div>
    ${loading(answer.isLoading)} ${failure(answer, "query-error")}
    ${hasMore ? html`<div id="more">${button("Show more", more)}</div>` : nothing}`;
}
