// Dialogs that ask for something. One can open above another, as when an action needs a key.
import { html, nothing, redraw, ref, repeat } from "./draw.js";
import { button, problem, submitting } from "./parts.js";
import { Action } from "./work.js";

/**
 * @typedef {{title: string, button: string, body: () => unknown, isDangerous?: boolean,
 *   action?: (values: Record<string, string>) => unknown}} Prompt A dialog whose controls take
 *   effect at once has no action, and nothing to cancel.
 */

/** @type {Set<() => unknown>} */
const open = new Set();

/** For `ref`: shows a dialog as soon as it is on the page. @param {Element} [dialog] */
export function showModal(dialog) {
  queueMicrotask(
    () =>
      dialog instanceof HTMLDialogElement &&
      dialog.isConnected &&
      !dialog.open &&
      dialog.showModal(),
  );
}

/**
 * Resolves to whether the action was done. If it fails, the dialog stays and says why.
 *
 * @param {Prompt} wanted @returns {Promise<boolean>}
 */
export function prompt({ title, button: label, body, isDangerous, action }) {
  return new Promise((resolve) => {
    const doing = new Action();
    /** @type {HTMLDialogElement | undefined} */
    let dialog;
    /** @param {Element} [element] */
    const show = (element) => {
      dialog ??= /** @type {HTMLDialogElement} */ (element);
      showModal(element);
    };
    const closed = () => {
      open.delete(markup);
      redraw();
      resolve(dialog?.returnValue === "done");
    };
    const submit = submitting(
      async (values) => (await doing.run(() => action?.(values))) && dialog?.close("done"),
    );
    const forgetError = () => {
      if (doing.error) redraw();
      doing.error = "";
    };
    const markup = () =>
      html`<dialog aria-label=${title} ${ref(show)} @close=${closed}>
        <form class="fields" @submit=${submit} @input=${forgetError}>
          <h2>${title}</h2>
          ${body()} ${problem(doing.error)}
          <div class="row">
            ${action ? button("Cancel", () => dialog?.close()) : nothing}
            <button class=${isDangerous ? "danger" : "primary"}>${label}</button>
          </div>
        </form>
      </dialog>`;
    open.add(markup);
    redraw();
  });
}

export const dialogs = () =>
  repeat(
    [...open],
    (markup) => markup,
    (markup) => markup(),
  );
