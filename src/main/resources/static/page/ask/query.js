// The panel for asking: its tabs, the box, what narrows the question, and the answer.
import { go, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { button, changing, loading, name, toggled } from "../core/parts.js";
import { canWrite, isKnown, service } from "../core/service.js";
import { timeRange } from "../events/range.js";
import { addSamples } from "../manage/add.js";
import { box, typedQuestion } from "./box.js";
import { lesson } from "./lesson.js";
import { failure } from "./remedies.js";
import { results } from "./results.js";
import { schema, viewName } from "./schema.js";
import { holdStill, scope } from "./scope.js";
import { views } from "./views.js";

/** @import {View} from "./views.js" */

const TABS = [
  ...Object.entries(views).map(([key, view]) => [key, view.tab]),
  ["lesson", "How it works"],
];

export function queryPanel() {
  const key = TABS.some(([known]) => known === viewName()) ? viewName() : "lookup";
  holdStill(key === "events" && !question().follow);
  return html`<section class="query" aria-label="Query the index" tabindex="-1">
    <fieldset id="views" aria-label="View" @change=${changing(({ value }) => switchTo(value))}>
      ${TABS.map(([value, tab]) => html`<label><input type="radio" name="view" value=${value} .checked=${value === key} />${tab}</label>`)}
    </fieldset>
    ${key === "lesson" ? lesson() : asking(views[key])}
  </section>`;
}

/** @param {string} view */
function switchTo(view) {
  const { q, asListed } = typedQuestion();
  go({
    view,
    q: view === "terms" || view === "documents" ? "" : q,
    asListed: asListed && view !== "search" && view !== "events",
  });
}

/** @param {View} view */
const asking = (view) =>
  html`${box(view)} ${timeRange()}
    <div class="row controls">${scope()?.documentCount ? view.controls?.(question()) : nothing}</div>
    ${chips()} ${answer(view)}`;

function chips() {
  const { filter, lenient } = question();
  /** @param {string} text @param {() => unknown} remove */
  const chip = (text, remove) =>
    html`<p class="chip"><bdi dir="ltr">${text}</bdi> ${button("×", remove, "link", `Remove: ${text}`)}</p>`;
  return html`<div id="filters" class="row">
    ${filter.map((condition) => chip(condition, () => go({ filter: toggled(filter, condition, false) })))}
    ${lenient ? chip("without unreadable values", () => go({ lenient: false })) : nothing}
  </div>`;
}

/** @param {View} view */
function answer(view) {
  const from = scope();
  if (!isKnown()) return loading(!service.error);
  if (!from && question().index !== "default") {
    return html`<p id="summary" role="status">There is no index named ${name(question().index)}.${canWrite() ? " Adding documents makes it." : ""}</p>`;
  }
  if (!from?.documentCount) return welcome();
  // The fields decide which view is shown, and what the time range is about.
  if (!schema().value) return html`${loading(schema().isLoading)} ${failure(schema())}`;
  return !question().q && view.hint
    ? html`<p id="summary" role="status">${view.hint}</p>`
    : results(view, from);
}

const welcome = () =>
  html`<div class="welcome">
    <p id="summary" role="status">Nothing to look up yet.${canWrite() ? " Add your own files, or start with three small ones." : ""}</p>
    ${canWrite() ? button("Try the sample files", addSamples, "primary") : nothing}
  </div>`;
