// The box that a question is typed in, and its completions.
import { CLOSED, go, question } from "../core/address.js";
import { html, nothing, redraw } from "../core/draw.js";
import { submitting } from "../core/parts.js";
import { Answer } from "../core/work.js";
import { read, refresh, scope } from "./scope.js";

/** @import {View} from "./views.js" */

const COMPLETION_DELAY_MS = 120;

/** @type {Answer<{terms: {term: string}[]}>} */
const completions = new Answer();

// The box shows what is being typed, until the address changes under it.
let typed = "";
let typedAt = "";

function text() {
  const { view, q } = question();
  const place = JSON.stringify([view, q]);
  if (place !== typedAt) [typed, typedAt] = [q, place];
  return typed;
}

/** The box's text, as changes to the question. */
export const typedQuestion = () => ({
  q: text().trim(),
  asListed: question().asListed && text() === question().q,
});

/** Asks what is in the box, and returns the question that this makes. */
export function submitTyped() {
  go({ ...CLOSED, ...typedQuestion() });
  refresh();
  return question();
}

/** @param {View} view */
export function box(view) {
  /** @param {InputEvent} event */
  const onInput = (event) => {
    typed = /** @type {HTMLInputElement} */ (event.target).value;
    // Picking a completion is not typing: browsers give it no input type, or this one.
    const isPicked = (event.inputType ?? "insertReplacementText") === "insertReplacementText";
    if (isPicked && view.completes) go({ q: typed, asListed: true });
    else redraw();
  };
  return html`<form id="query-form" class="row" role="search" @submit=${submitting(submitTyped)}>
      <input id="query" dir="auto" autocomplete="off" autocapitalize="off" spellcheck="false" aria-label=${view.label}
        placeholder=${view.placeholder} list=${view.completes ? "completions" : nothing} .value=${text()} @input=${onInput} />
      <button id="ask" class="primary">${view.button}</button>
    </form>
    <datalist id="completions">${view.completes ? completed() : nothing}</datalist>`;
}

function completed() {
  const from = scope();
  const prefix = typed.trim();
  if (!from || !prefix || prefix === question().q) return nothing;
  completions.want([from.identity, prefix], 0, async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, COMPLETION_DELAY_MS));
    return read(from, "terms", { prefix, sort: "count", limit: 8 }, signal);
  });
  return completions.value?.terms.map(({ term }) => html`<option value=${term}></option>`);
}
