// The question's documents grouped by a field, with statistics of another.
import { go, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { button, loading, number, picker, plural } from "../core/parts.js";
import { Pages } from "../core/work.js";
import { Downloads } from "../ask/download.js";
import { failure } from "../ask/remedies.js";
import { fields } from "../ask/schema.js";
import { read } from "../ask/scope.js";
import { addFilter, equality, selection } from "../ask/selection.js";

/**
 * @import {Scope} from "../ask/scope.js"
 * @import {Question} from "../core/address.js"
 * @import {Group} from "../core/types.js"
 */

const KINDS = ["min", "p50", "mean", "p95", "max", "sum"];

/** @type {Pages<{groups: Group[], leftOut?: number, next: string | null}>} */
const groups = new Pages();

/** @param {Question} asked */
const statsOf = ({ of }) => (of ? KINDS.map((kind) => `${kind}:${of}`) : []);

/** @param {Question} asked */
const counting = (asked) => ({ ...selection(asked), by: asked.by, stat: statsOf(asked) });

const asFile = new Downloads("statistics", (asked) => ["counts", counting(asked)]);

/** @param {Question} asked */
export function statisticsPickers(asked) {
  const any = fields().map(({ name }) => [name, `By ${name}`]);
  const numbers = fields().flatMap(({ name, type }) =>
    type === "number" ? [[name, `Of ${name}`]] : [],
  );
  return html`${picker("Statistics by", [["", "No statistics"], ...any], asked.by, (by) => go({ by }))}
    ${asked.by && numbers.length > 0 ? picker("Statistics of", [["", "Counts only"], ...numbers], asked.of, (of) => go({ of })) : nothing}`;
}

/** @param {Scope} from */
export function statistics(from) {
  const asked = question();
  if (!asked.by) return nothing;
  const parameters = counting(asked);
  groups.want([from.identity, parameters], from.version, (cursor, signal) =>
    read(from, "counts", { ...parameters, cursor, limit: 10 }, signal),
  );
  const [first] = groups.pages;
  return html`<div id="statistics">
    ${
      first &&
      table(
        groups.pages.flatMap((page) => page.groups),
        asked,
      )
    }
    ${loading(groups.answer.isLoading)} ${failure(groups.answer)}
    <div class="row">
      ${groups.hasMore ? button("More groups", () => groups.more(), "link") : nothing}
      ${first?.leftOut ? html`<span class="muted">Without ${plural(first.leftOut, "unreadable value")}</span>` : nothing}
      ${asFile.buttons(["csv"])}
    </div>
  </div>`;
}

/** @param {Group[]} shown @param {Question} asked */
const table = (shown, asked) =>
  html`<div class="scrolling"><table class="grid">
    <thead><tr>
      <th scope="col"><bdi>${asked.by}</bdi></th><th scope="col" class="figure">count</th><td></td>
      ${statsOf(asked).map((stat) => html`<th scope="col" class="figure">${stat.split(":")[0]}</th>`)}
    </tr></thead>
    <tbody>${shown.map(
      ({ value, documentCount, stats }) =>
        html`<tr>
          <th scope="row">${button(html`<bdi>${value}</bdi>`, () => addFilter(equality(asked.by, value)), "link")}</th>
          <td class="figure">${number(documentCount)}</td>
          <td class="share"><meter value=${documentCount / shown[0].documentCount} aria-hidden="true"></meter></td>
          ${statsOf(asked).map((stat) => html`<td class="figure">${figure(stats?.[stat], stat)}</td>`)}
        </tr>`,
    )}</tbody>
  </table></div>`;

/** Only a mean has digits that no value had. @param {number | null | undefined} value @param {string} stat */
const figure = (value, stat) =>
  value?.toLocaleString("en", { maximumSignificantDigits: stat.startsWith("mean:") ? 6 : 17 });
