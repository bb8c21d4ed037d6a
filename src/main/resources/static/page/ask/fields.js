// The panel of fields, each with its commonest values. A click on a value narrows the question.
import { go, question } from "../core/address.js";
import { html, nothing, redraw, repeat } from "../core/draw.js";
import { button, loading, number, tick, toggled } from "../core/parts.js";
import { Pages } from "../core/work.js";
import { failure } from "./remedies.js";
import { chosenColumns, fields, timeField, viewName } from "./schema.js";
import { read, scope } from "./scope.js";
import { addFilter, equality, selection } from "./selection.js";

/** @import {Field, Group} from "../core/types.js" @import {Scope} from "./scope.js" */

const FIRST_VALUES = 5;
const FURTHER_VALUES = 20;

/** The values of each field that is unfolded. @type {Map<string, Pages<{groups: Group[], next: string | null}>>} */
const unfolded = new Map();

export function fieldsPanel() {
  const from = scope();
  if (!from || fields().length === 0) return nothing;
  return html`<section aria-labelledby="fields-heading" tabindex="-1">
    <h2 id="fields-heading">Fields</h2>
    <div id="fields">${repeat(
      fields(),
      (field) => field.name,
      (field) => entry(field, from),
    )}</div>
  </section>`;
}

/** @param {Field} field @param {Scope} from */
function entry({ name, type }, from) {
  /** @param {Event} event */
  const onToggle = (event) => {
    if (!(/** @type {HTMLDetailsElement} */ (event.target).open)) unfolded.delete(name);
    else if (!unfolded.has(name)) unfolded.set(name, new Pages());
    redraw();
  };
  return html`<details class="field" ?open=${unfolded.has(name)} @toggle=${onToggle}>
    <summary><bdi>${name}</bdi> <small>${type}</small></summary>
    ${valuesOf(name, from)}
  </details>`;
}

/** @param {string} field @param {Scope} from */
function valuesOf(field, from) {
  const values = unfolded.get(field);
  if (!values) return nothing;
  const asked = question();
  const chosen = selection(asked);
  values.want(from.identity, JSON.stringify([chosen, from.version]), (cursor, signal) =>
    read(
      from,
      "counts",
      { ...chosen, by: field, cursor, limit: cursor ? FURTHER_VALUES : FIRST_VALUES },
      signal,
    ),
  );
  const groups = values.answer.error ? [] : values.pages.flatMap((page) => page.groups);
  return html`<ul>${repeat(
    groups,
    (group) => group.value,
    (group) => valueRow(field, group),
  )}</ul>
    ${values.hasMore ? button("More values…", () => values.more(), "link", `More values of ${field}`) : nothing}
    ${
      viewName() === "events" && field !== timeField()
        ? tick(
            html`<span>Show <bdi>${field}</bdi> as a column</span>`,
            chosenColumns().includes(field),
            (isIn) => go({ column: toggled(chosenColumns(), field, isIn) }),
          )
        : nothing
    }
    ${loading(values.answer.isLoading)} ${failure(values.answer)}`;
}

/** @param {string} field @param {Group} group */
function valueRow(field, { value, documentCount }) {
  const condition = equality(field, value);
  return html`<li class="row">
    ${button(html`<bdi>${value}</bdi>`, () => addFilter(condition), "link")}
    <span class="figure muted">${number(documentCount)}</span>
    ${button("−", () => addFilter(`NOT ${condition}`), "link", `Leave out ${value}`)}
  </li>`;
}
