// Drawing, with lit-html. It makes text nodes of all values, so nothing from a document is markup.
// @ts-expect-error The service serves this from a WebJar.
import * as lit from "../../webjars/lit-html/lit-html.js";
// @ts-expect-error The service serves this from a WebJar.
import * as keyed from "../../webjars/lit-html/directives/repeat.js";
// @ts-expect-error The service serves this from a WebJar.
import * as refs from "../../webjars/lit-html/directives/ref.js";
// @ts-expect-error The service serves this from a WebJar.
import * as lively from "../../webjars/lit-html/directives/live.js";

export const { live } = /** @type {typeof import("lit-html/directives/live.js")} */ (lively);
export const { html, nothing, render } = /** @type {typeof import("lit-html")} */ (lit);
export const { repeat } = /** @type {typeof import("lit-html/directives/repeat.js")} */ (keyed);
export const { ref } = /** @type {typeof import("lit-html/directives/ref.js")} */ (refs);

/** @type {() => unknown} */
let page = () => nothing;
let isDue = false;

/** @param {() => unknown} layout */
export function startDrawing(layout) {
  page = layout;
  redraw();
}

/** Call this after any change of state. Changes that come together are drawn once. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const focused = document.activeElement;
    const around = focused?.closest("section");
    render(page(), document.body);
    // Otherwise the keyboard would start from the top after pressing a button that then goes.
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      around?.focus({ preventScroll: true });
    }
  });
}
