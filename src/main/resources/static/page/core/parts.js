// Small pieces of markup that many parts of the page use.
import { html, live, nothing } from "./draw.js";

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Users' text, kept from reordering its neighbours when it runs right to left. @param {string} text */
export const name = (text) => html`<bdi class="name">${text}</bdi>`;

/** @param {string} message @param {string} [id] */
export const problem = (message, id) =>
  message ? html`<p id=${id ?? nothing} class="error" role="alert">${message}</p>` : nothing;

/** @param {boolean} isLoading */
export const loading = (isLoading) =>
  isLoading ? html`<progress class="loading" aria-label="Loading"></progress>` : nothing;

/** @param {string} instant */
export function moment(instant) {
  const date = new Date(instant);
  const isToday = date.toDateString() === new Date().toDateString();
  const shown = date.toLocaleString([], {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
  return html`<time class="muted" datetime=${instant} title=${date.toLocaleString()}>${shown}</time>`;
}

/**
 * A button that ignores the second click of a double click.
 *
 * @param {unknown} label @param {() => unknown} action @param {string} [kind] @param {string} [description]
 */
export const button = (label, action, kind, description) =>
  html`<button type="button" class=${kind ?? nothing} aria-label=${description ?? nothing} title=${description ?? nothing}
    @click=${(/** @type {MouseEvent} */ event) => event.detail > 1 || action()}>${label}</button>`;

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * A listener for a form's `submit`.
 *
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} action
 */
export const submitting = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  action(valuesOf(form), form);
};

/**
 * A listener for a control's `change` or `input`.
 *
 * @param {(control: HTMLInputElement) => unknown} action
 */
export const changing = (action) => (/** @type {Event} */ event) =>
  action(/** @type {HTMLInputElement} */ (event.target));

/** @param {unknown} label @param {boolean} isChecked @param {(isChecked: boolean) => unknown} action */
export const tick = (label, isChecked, action) =>
  html`<label class="tick"><input type="checkbox" .checked=${live(isChecked)} @change=${changing(({ checked }) => action(checked))} />${label}</label>`;

/** @param {string} label @param {string[][]} choices @param {string} chosen @param {(value: string) => unknown} action */
export const picker = (label, choices, chosen, action) =>
  html`<select aria-label=${label} @change=${changing(({ value }) => action(value))}>${options(choices, chosen)}</select>`;

/** A list with an item in it or out of it. @param {string[]} items @param {string} item @param {boolean} isIn */
export const toggled = (items, item, isIn) => [
  ...items.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];

/** @param {string[][]} choices each a value and its label @param {string} chosen */
export const options = (choices, chosen = "") =>
  choices.map(
    ([value, label = value]) =>
      html`<option value=${value} .selected=${value === chosen}>${label}</option>`,
  );
